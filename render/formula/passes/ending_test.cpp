#include "render/formula/passes/ending_test.hpp"

#include "render/formula/functions.hpp"
#include "render/formula/interpreter.hpp"
#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

bool is_comparison(Op op) { return op == Op::less || op == Op::less_equal; }

// The value of a constant whose square every number type holds.
std::optional<double> moderate_constant(const Graph& graph, NodeId id, double most) {
    const ComplexDecimal* value = graph.value_of(id);
    if (value == nullptr || value->im != Decimal()) return std::nullopt;
    const double size = value->re.to_double();
    return size >= 1 / most && size <= most ? std::optional(size) : std::nullopt;
}

// |a| < r as a comparison of squares, which needs no root.
NodeId without_root(Graph& graph, NodeId comparison) {
    auto [op, sides] = graph.nodes()[comparison];
    for (int side = 0; side < 2; ++side) {
        const Node size = graph.nodes()[sides[side]];
        if (size.op != Op::modulus || !moderate_constant(graph, sides[1 - side], 1e15)) continue;
        sides[side] = graph.add(Op::norm, size.operands[0]);
        sides[1 - side] = graph.add(Op::square, sides[1 - side]);
    }
    return graph.add(op, sides[0], sides[1]);
}

// For each node up to the test, whether it is a part of that: reached through `and`, `or` and `not`.
std::vector<bool> parts_of_test(const Graph& graph, NodeId goes_on) {
    std::vector<bool> in_test(goes_on + 1);
    in_test[goes_on] = true;
    for (NodeId id = goes_on + 1; id-- > 0;) {
        const auto [op, operands] = graph.nodes()[id];
        for (int i = 0; in_test[id] && op == Op::select && i < 3; ++i) in_test[operands[i]] = true;
    }
    return in_test;
}

// The same truth in fewer steps. `not` turns a comparison round.
NodeId plainer_test(Graph& graph) {
    const std::vector<bool> in_test = parts_of_test(graph, graph.goes_on);
    std::vector<NodeId> plainer(in_test.size());
    for (NodeId id = 0; id < in_test.size(); ++id) {
        const auto [op, operands] = graph.nodes()[id];
        plainer[id] = in_test[id] && is_comparison(op) ? without_root(graph, id) : id;
        if (!in_test[id] || op != Op::select) continue;
        const auto [inner, sides] = graph.nodes()[plainer[operands[0]]];
        plainer[id] = is_comparison(inner) && id == logical_not(graph, operands[0])
                          ? graph.add(inner == Op::less ? Op::less_equal : Op::less, sides[1], sides[0])
                          : graph.add(op, plainer[operands[0]], plainer[operands[1]], plainer[operands[2]]);
    }
    return plainer.back();
}

std::vector<Criterion> criteria_of(Graph& graph, NodeId goes_on) {
    const std::vector<bool> varies = varying_nodes(graph);
    const std::vector<bool> in_test = parts_of_test(graph, goes_on);
    std::vector<Criterion> criteria;
    for (NodeId id = goes_on + 1; id-- > 0 && criteria.size() < most_criteria;) {
        const auto [op, operands] = graph.nodes()[id];
        if (!in_test[id] || !is_comparison(op)) continue;
        Criterion criterion{operands[varies[operands[0]] ? 0 : 1], operands[varies[operands[0]] ? 1 : 0]};
        const auto is_size = [&](NodeId side) {
            return graph.nodes()[side].op == Op::norm || graph.nodes()[side].op == Op::modulus;
        };
        criterion.is_size = is_size(criterion.measure);
        if (varies[criterion.threshold]) {
            const bool by_ratio = criterion.is_size && is_size(criterion.threshold);
            criterion = {graph.add(by_ratio ? Op::divide : Op::subtract, criterion.measure, criterion.threshold),
                         graph.number(by_ratio ? "1" : "0"), by_ratio};
        }
        criteria.push_back(criterion);
    }
    return criteria;
}

}  // namespace

EndingTest ending_test(Graph& graph) {
    const NodeId z = graph.variables.front().next;
    const NodeId goes_on = plainer_test(graph);
    const auto [op, sides] = graph.nodes()[goes_on];
    EndingTest test{sides[0], sides[1], op == Op::less_equal, goes_on};
    test.criteria = criteria_of(graph, goes_on);
    if (is_comparison(op) && test.low == graph.add(Op::norm, z)) {
        const Node high = graph.nodes()[test.high];
        if (const auto norm = moderate_constant(graph, test.high, 1e30)) test.radius = std::sqrt(*norm);
        if (high.op == Op::square) test.radius = moderate_constant(graph, high.operands[0], 1e15);
    }
    if (test.radius) return test;
    test.low = graph.number("0");
    test.high = graph.add(Op::select, goes_on, graph.add(Op::is_finite, z), test.low);
    test.allows_equal = false;
    return test;
}

}  // namespace hadal
