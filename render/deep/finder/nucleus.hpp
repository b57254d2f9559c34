// Newton's method for the centre of a component, in any formula.
#pragma once

#include <optional>

#include "render/deep/finder/found_minibrot.hpp"
#include "render/deep/finder/orbit_graph.hpp"
#include "render/deep/orbit.hpp"

namespace hadal {

// Finds a point whose orbit meets a critical point after `steps` steps, from `guess`, which is known to `resolution`.
// Gives nothing if the method does not settle, or if the orbit does not then come back to that critical point. Throws
// Cancelled, and counts its steps in `control`.
std::optional<FoundMinibrot> find_nucleus(const OrbitGraph& graph, const Point& guess, WideDouble resolution,
                                          uint64_t steps, BuildControl& control);

}  // namespace hadal
