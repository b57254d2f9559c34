#include "render/formula/passes/derivative.hpp"

namespace hadal {
namespace {

// Builds derivatives, and leaves out the terms that are plainly 0 or 1. Otherwise 0 times an infinite factor would
// spoil a finite result.
class Differentiator {
public:
    explicit Differentiator(Graph& graph) : graph_(graph) {}

    // `slopes` has those of the node's operands.
    NodeId slope_of(NodeId id, const std::vector<NodeId>& slopes) {
        const auto [op, operands] = graph_.nodes()[id];
        if (operand_count(op) == 0) return zero_;
        const auto [a, b, c] = operands;
        if (op == Op::select) return graph_.add(op, a, slopes[b], slopes[c]);
        if (operand_count(op) == 2) return of_two(op, id, a, b, slopes[a], slopes[b]);
        return slopes[a] == zero_ ? zero_ : of_one(op, id, a, slopes[a]);
    }

private:
    NodeId sum(NodeId a, NodeId b) { return a == zero_ ? b : (b == zero_ ? a : graph_.add(Op::add, a, b)); }
    NodeId difference(NodeId a, NodeId b) {
        return a == zero_ || b == zero_ ? sum(a, minus(b)) : graph_.add(Op::subtract, a, b);
    }
    NodeId minus(NodeId a) { return graph_.add(Op::negate, a); }
    NodeId product(NodeId a, NodeId b) {
        if (a == zero_ || b == zero_) return zero_;
        return a == one_ ? b : (b == one_ ? a : graph_.add(Op::multiply, a, b));
    }
    NodeId quotient(NodeId a, NodeId b) { return a == zero_ ? zero_ : graph_.add(Op::divide, a, b); }
    NodeId mirrored(NodeId a, NodeId side) { return a == zero_ ? zero_ : graph_.add(Op::mirror, a, side); }

    // The slope of the part of `a` that `part` takes, negated where that part is negative.
    NodeId folded_part(Op part, NodeId a, NodeId da) {
        const NodeId slope = graph_.add(part, da);
        return graph_.add(Op::select, graph_.add(Op::less, graph_.add(part, a), zero_), minus(slope), slope);
    }

    NodeId of_one(Op op, NodeId value, NodeId a, NodeId da) {
        const auto along = [&] { return graph_.add(Op::re, product(graph_.add(Op::conj, a), da)); };
        switch (op) {
            case Op::square: return product(sum(a, a), da);
            case Op::sqrt: return quotient(da, sum(value, value));
            case Op::exp: return product(value, da);
            case Op::log: return quotient(da, a);
            case Op::sin: return product(graph_.add(Op::cos, a), da);
            case Op::cos: return minus(product(graph_.add(Op::sin, a), da));
            case Op::norm: return sum(along(), along());
            case Op::modulus: return quotient(along(), value);
            case Op::fold: return sum(folded_part(Op::re, a, da), graph_.add(Op::flip, folded_part(Op::im, a, da)));
            case Op::fold_real: return mirrored(da, graph_.add(Op::re, a));
            case Op::floor: return zero_;
            case Op::exp_rest: return product(sum(a, value), da);
            case Op::log_one_plus: return quotient(da, sum(one_, a));
            case Op::within_doubles: return da;
            case Op::log_rest: return minus(product(quotient(a, sum(one_, a)), da));
            default: return graph_.add(op, da);  // the others are linear over the reals
        }
    }

    NodeId of_two(Op op, NodeId value, NodeId a, NodeId b, NodeId da, NodeId db) {
        switch (op) {
            case Op::add: return sum(da, db);
            case Op::subtract: return difference(da, db);
            case Op::multiply: return sum(product(a, db), product(b, da));
            case Op::divide: return quotient(difference(da, product(value, db)), b);
            case Op::power:
                return product(value, sum(quotient(product(b, da), a), product(graph_.add(Op::log, a), db)));
            case Op::unless_overflow: return da;
            case Op::mirror: return mirrored(da, b);
            case Op::fold_offset: return mirrored(da, sum(a, b));  // b is the reference's, and does not move
            default: return zero_;
        }
    }

    Graph& graph_;
    NodeId zero_ = graph_.number("0");
    NodeId one_ = graph_.number("1");
};

}  // namespace

NodeId derivative(Graph& graph, NodeId node) { return derivative(graph, node, graph.variable(0), graph.number("1")); }

NodeId derivative(Graph& graph, NodeId node, NodeId input, NodeId direction) {
    return derivative(graph, node, {{input, direction}});
}

NodeId derivative(Graph& graph, NodeId node, const std::map<NodeId, NodeId>& directions) {
    Differentiator differentiator(graph);
    const std::vector<bool> read = graph.read_by({node});
    std::vector<NodeId> slopes(node + 1);
    for (NodeId id = 0; id <= node; ++id) {
        if (read[id]) slopes[id] = directions.contains(id) ? directions.at(id) : differentiator.slope_of(id, slopes);
    }
    return slopes[node];
}

}  // namespace hadal
