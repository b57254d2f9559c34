// What a segment of an orbit of z^d + c does to a small offset. docs/deep-zoom-maths.md derives it.
#pragma once

#include <vector>

#include "render/deep/bend.hpp"

namespace hadal {

class Orbit;
struct BuildControl;
struct SegmentTree;

// The jumps' errors, relative to the offset, are held to about 2^this.
constexpr int jump_error_log2 = -24;

// What a segment does after its first step's u = z (2Z + z). With w = u + beta c and t = inverse_radius w, the offset
// at its end is slope w (1 + coefficients[0] t + coefficients[1] t^2 + ...).
//
// Below, z_k is the offset after k steps for c = 0, as a function of z_1 = w. A_k is its derivative at 0.
struct Series : Bend {
    WideComplex<double> slope{{1, 0}, 0};  // the last A_k
    // The sum of 1 / A_k. To first order, the c that step k adds does what adding c / A_k to w would.
    WideComplex<double> beta{{1, 0}, 0};
    // Moving c into w shifts w by at most this times |c| |w|, to first order in both: the true derivative of z_k
    // differs from A_k by a share of up to 2 |w| times the inverse_radius of the first k steps.
    WideDouble c_error;

    // The largest exponents of a part of u, and of c, with which a jump is exact enough.
    [[nodiscard]] int max_u_exponent() const;
    [[nodiscard]] int max_c_exponent() const;
};

// A segment that begins at Z = 0, which may be a period of a minibrot.
struct PeriodCandidate {
    Series series;
    WideComplex<double> end;  // Z there
    uint32_t steps = 0;
    uint32_t node = 0;      // its jump, for z^2 + c
    double repetition = 1;  // its steps for each point that it has
};

// Segment x, then a step without folds from the point `middle`, then the rest of segment y.
Series joined_series(const Series& x, const Series& y, WideComplex<double> middle, const Step& step);

// The tree over the points of an orbit of z^2 + c, up to `last`. Throws Cancelled.
SegmentTree quadratic_tree(const Orbit& orbit, size_t last, const BuildControl& control);
// One for each segment. Throws Cancelled.
std::vector<Series> series_of(const SegmentTree& tree, const Orbit& orbit, const BuildControl& control);

}  // namespace hadal
