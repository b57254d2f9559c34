// Makes a formula carry its derivative by the sample's place, as further variables. FormulaLayout has their order.
#pragma once

#include "render/formula/passes/ending_test.hpp"

namespace hadal {

// The leaf that stands for FormulaMachine::spacings.
inline NodeId spacings_leaf(Graph& graph) { return graph.add(Op::view, view_input_count); }

// A holomorphic formula gets its tangents along the real axis alone.
void add_tangents(Graph& graph, const std::vector<Criterion>& criteria);

}  // namespace hadal
