// Passes over a graph that prepare it for the assembler.
#pragma once

#include <span>

#include "render/formula/graph.hpp"

namespace hadal {

// For each node, whether it reads a variable. One that does not is the same in every step of an orbit.
std::vector<bool> varying_nodes(const Graph& graph);

// Replaces each of `roots` by a node that computes it in fewer or cheaper instructions, such as fused ones.
void lower(Graph& graph, std::span<NodeId* const> roots);

}  // namespace hadal
