// The linear jumps along a derived reference orbit: Zhuoran's bilinear approximation (BLA), with the Jacobian of all
// its variables.
#pragma once

#include "render/deep/derived/derived_orbit.hpp"

namespace hadal {

// In the order that LinearJump describes.
struct LinearJumps {
    std::vector<LinearJump> jumps;
    std::vector<WidePartials<double>> slopes;
    // These have one for each jump, or none.
    std::vector<JumpBend<double>> bends;
    std::vector<AxisMargin> axis_margins;
};

// It also notes in the orbit's rows where jumps begin. Throws Cancelled.
LinearJumps compute_linear_jumps(DerivedOrbit& orbit, size_t variables, const BuildControl& control);

}  // namespace hadal
