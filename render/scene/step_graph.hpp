// The front end from the built-in fold-and-power steps to a formula's graph.
#pragma once

#include "render/formula/graph.hpp"
#include "render/scene/step.hpp"

namespace hadal {

// z starts at 0, takes the steps in a cycle from `first_phase` on, and goes on while |z| <= 256. A factor is the exact
// value of its doubles. If the steps differ, a second variable holds the next one's index; it reads nothing else.
Graph graph_of(const std::vector<Step>& steps, size_t first_phase = 0);
// One step, with no test.
Graph endless_graph_of(const Step& step);

}  // namespace hadal
