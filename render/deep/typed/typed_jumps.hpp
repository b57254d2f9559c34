// The linear jumps along a typed formula's reference orbit: Zhuoran's bilinear approximation (BLA), with the Jacobian
// of all its variables.
#pragma once

#include "render/deep/typed/typed_orbit.hpp"

namespace hadal {

// In the order that OrbitTable describes.
struct TypedJumps {
    std::vector<JumpWeights> weights;
    std::vector<WidePartials> slopes;
};

// It also notes in the orbit's rows where jumps begin. Throws Cancelled.
TypedJumps compute_typed_jumps(TypedOrbit& orbit, size_t variables, const BuildControl& control);

}  // namespace hadal
