// The logarithm, the square root and the power, on the side of the negative real axis that Fractint takes.
//
// In Fractint the sign of a zero imaginary part picks the side, so (-z)^p for a real z is the conjugate of what a graph
// gives. Many published pictures depend on it: they begin at a critical point such as (-a*b/d/f)^(1/(f - b)). A graph's
// operations ignore that sign, so it is worked out from the expression, by the rules of IEEE 754.
#pragma once

#include "render/formula/graph.hpp"

namespace hadal {

// `op` is Op::log or Op::sqrt.
NodeId on_fractint_side(Graph& graph, Op op, NodeId a);
NodeId fractint_power(Graph& graph, NodeId base, NodeId exponent);

}  // namespace hadal
