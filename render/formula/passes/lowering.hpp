// Passes over a graph that prepare it for the assembler.
#pragma once

#include <span>

#include "render/formula/passes/assembler.hpp"

namespace hadal {

// For each node, whether its imaginary part is always 0.
std::vector<bool> real_nodes(const Graph& graph);

// For each node, whether it reads a variable. One that does not is the same in every step of an orbit.
std::vector<bool> varying_nodes(const Graph& graph);
// Adds the same for the nodes that `varies` lacks.
void extend_varying_nodes(const Graph& graph, std::vector<bool>& varies);

// Replaces each of `outputs` by a node that computes it in fewer or cheaper instructions, such as fused ones.
void lower(Graph& graph, std::span<Placed> outputs);

}  // namespace hadal
