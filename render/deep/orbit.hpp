// A reference orbit of z^2 + c: one point iterated in high precision, and stored in low.
#pragma once

#include <atomic>
#include <stop_token>
#include <vector>

#include "render/math/wide_complex.hpp"
#include "render/scene/view.hpp"

namespace hadal {

// Z_0 to Z_last, none but perhaps the first two outside the escape radius.
class Orbit {
public:
    void push(const WideVec2& z) {
        if (is_tiny(z.x) || is_tiny(z.y)) tiny_.emplace_back(points_.size(), z);
        points_.push_back({z.x.plain(), z.y.plain()});
    }
    // For a point with no part that is tiny but not zero.
    void push(Vec2 z) { points_.push_back(z); }
    void reserve(size_t points) { points_.reserve(points); }
    void truncate(size_t last);

    [[nodiscard]] size_t last() const { return points_.size() - 1; }
    // Parts below the range of double come out as zero.
    [[nodiscard]] Vec2 plain(size_t index) const { return points_[index]; }
    [[nodiscard]] WideVec2 wide(size_t index) const;

    uint32_t cycle = 0;         // the period of the cycle that it fell into, if it did
    bool cut_by_limit = false;  // a higher limit would make it longer

private:
    static bool is_tiny(WideDouble a) { return a.exponent < -1000 && a.mantissa != 0; }

    std::vector<Vec2> points_;
    std::vector<std::pair<size_t, WideVec2>> tiny_;  // by index
};

// Shared between the thread that builds a reference and the one that waits for it.
struct BuildControl {
    std::stop_token stop;
    std::atomic<uint64_t> steps = 0;
    uint64_t most_steps = uint64_t{1} << 30U;  // of all the orbits together, for them and their tables to fit in memory

    // Throws Cancelled if it is time to stop.
    void check() const;
    // The same, after so many more steps; and std::length_error if they are too many.
    void count(uint64_t more);
};

struct OrbitSpec {
    const Point& start;  // Z_0
    const Point& c;
    bool critical = true;  // Z_0 is 0, and samples rebase onto this orbit
    // The orbit serves the samples round it whose Z_0 and c differ from neighbour to neighbour by these.
    WideDouble z_spacing;
    WideDouble c_spacing;
    uint64_t limit = 0;
};

struct ComputedOrbit {
    Orbit orbit;
    WideDouble least_spacing;  // between neighbouring samples, anywhere along the orbit
};

// The orbit ends as soon as going on would gain nothing: when samples this many apart from the centre may pass
// through 0, when it escapes, or when it has fallen into a cycle. Samples rebase at its end, which is exact.
constexpr int orbit_reach_log2 = 11;

// Throws Cancelled, or std::length_error if the orbit would not fit in memory.
ComputedOrbit compute_orbit(const OrbitSpec& spec, BuildControl& control);

}  // namespace hadal
