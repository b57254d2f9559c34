#pragma once

#include "render/deep/orbit.hpp"

namespace hadal {

using WideMat2 = Matrix<WideDouble>;

inline WideMat2 wide_identity() { return {WideDouble(1), {}, {}, WideDouble(1)}; }

// A Step's derivative at a point. Folds only mirror, so it lengthens every vector alike.
struct Linearized {
    WideMat2 slope;
    WideDouble gain;
    // For an offset z with weight |z| <= 1, the step is linear to within the jumps' error and crosses no fold.
    WideDouble weight;
};

Linearized linearized(const Step& step, WideVec2 at);

// The most by which `m` lengthens a vector.
WideDouble largest_gain(const WideMat2& m);
// `m` divided by the power of two that brings it within the range of double; `exponent` gets that power.
Mat2 mantissas(const WideMat2& m, int& exponent);

}  // namespace hadal
