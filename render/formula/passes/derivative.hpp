#pragma once

#include "render/formula/graph.hpp"

namespace hadal {

// Adds the derivative of `node` by z, with the other variables held. It is taken along the real axis, which makes it
// the complex derivative where there is one, and defines it for folds and conjugates too.
NodeId derivative(Graph& graph, NodeId node);
// The same by any node, along the `direction`, which is a constant.
NodeId derivative(Graph& graph, NodeId node, NodeId input, NodeId direction);
// The same by several nodes at once, each along the node that it maps to.
NodeId derivative(Graph& graph, NodeId node, const std::map<NodeId, NodeId>& directions);

}  // namespace hadal
