// The path of one point, for drawing.
#pragma once

#include "render/deep/orbit.hpp"
#include "render/scene/formula.hpp"

namespace hadal {

struct OrbitPath {
    static constexpr size_t kept = 250;

    std::vector<Vec2> head;  // z_0 and on, at most `kept`
    std::vector<Vec2> tail;  // the last of the others, at most `kept`
    uint64_t steps = 0;
    bool escaped = false;  // the formula's test ended the orbit at the last point
    uint64_t period = 0;   // of the cycle that it has settled on, if it is seen to have
};

// Iterates `point` of a picture whose pixels are `spacing` apart, in the precision that tells it from its neighbours,
// until it escapes or has taken `limit` steps. Throws Cancelled.
OrbitPath trace_orbit(const Formula& formula, const Point& point, WideDouble spacing, uint64_t limit,
                      BuildControl& control, const ViewInputs& view = {});

}  // namespace hadal
