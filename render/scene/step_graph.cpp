#include "render/scene/step_graph.hpp"

#include <algorithm>
#include <limits>

#include "render/formula/functions.hpp"

namespace hadal {
namespace {

// A binary fraction of n places is a decimal one of n places.
Decimal exact_decimal(double value) {
    if (value == 0) return {};
    const WideDouble wide(value);
    constexpr int digits = std::numeric_limits<double>::digits;
    const int places = std::max(0, digits - wide.exponent);
    BigFloat big(digits + 3 * places);  // holds its product with 5^places
    big.assign(wide);
    return Decimal::rounded(big, places);
}

NodeId fold_node(Graph& graph, NodeId z, Fold how) {
    if (how.abs_x) z = graph.add(Op::fold_real, z);
    if (how.abs_y) z = graph.add(Op::flip, graph.add(Op::fold_real, graph.add(Op::flip, z)));
    if (how.negate_x != how.negate_y) z = graph.add(Op::conj, z);
    return how.negate_x ? graph.add(Op::negate, z) : z;
}

// The step, before c is added.
NodeId step_node(Graph& graph, const Step& step) {
    const NodeId base = fold_node(graph, graph.variable(0), step.before);
    const NodeId z = fold_node(graph, raise_to(graph, base, graph.number(std::to_string(step.power))), step.after);
    if (step.factor == Vec2{1, 0}) return z;
    return graph.add(Op::multiply, z, graph.constant({exact_decimal(step.factor.x), exact_decimal(step.factor.y)}));
}

}  // namespace

Graph endless_graph_of(const Step& step) {
    Graph graph;
    graph.variables = {{graph.number("0"), graph.add(Op::add, step_node(graph, step), graph.add(Op::c))}};
    graph.goes_on = graph.number("1");
    return graph;
}

Graph graph_of(const std::vector<Step>& steps, size_t first_phase) {
    Graph graph;
    const auto whole = [&](size_t number) { return graph.number(std::to_string(number)); };
    const NodeId phase = graph.variable(1);
    const auto is_before = [&](size_t index) { return graph.add(Op::less, phase, whole(index)); };

    NodeId chosen = step_node(graph, steps.back());
    for (size_t index = steps.size() - 1; index > 0; --index) {
        if (steps[index - 1] != steps[index])
            chosen = graph.add(Op::select, is_before(index), step_node(graph, steps[index - 1]), chosen);
    }
    const NodeId next = graph.add(Op::add, chosen, graph.add(Op::c));
    const NodeId next_phase =
        graph.add(Op::select, is_before(steps.size() - 1), graph.add(Op::add, phase, whole(1)), whole(0));
    graph.variables = {{whole(0), next}, {whole(first_phase), next_phase}};
    graph.goes_on = graph.add(Op::less_equal, graph.add(Op::norm, next), whole(65536));
    graph.drop_unused_variables();
    return graph;
}

}  // namespace hadal
