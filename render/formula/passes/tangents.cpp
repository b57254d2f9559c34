#include "render/formula/passes/tangents.hpp"

#include <algorithm>

#include "render/formula/passes/derivative.hpp"

namespace hadal {
namespace {

using Directions = std::map<NodeId, NodeId>;

// Away from its branches.
bool is_holomorphic_in_inputs(const Graph& graph, const std::vector<NodeId>& roots) {
    std::vector<bool> moves;
    std::vector<bool> mirrors;
    for (const auto& [op, operands] : graph.nodes()) {
        const bool is_flat = op == Op::floor || op == Op::less || op == Op::less_equal;
        bool moving = op == Op::variable || op == Op::c;
        bool mirroring = false;
        for (int i = op == Op::select ? 1 : 0; !is_flat && i < operand_count(op); ++i) {
            moving = moving || moves[operands[i]];
            mirroring = mirroring || mirrors[operands[i]];
        }
        constexpr std::array planar{Op::conj, Op::re, Op::im, Op::norm, Op::modulus, Op::fold, Op::flip, Op::fold_real};
        moves.push_back(moving);
        mirrors.push_back(mirroring || (moving && std::ranges::count(planar, op) != 0));
    }
    return std::ranges::none_of(roots, [&](NodeId root) { return mirrors[root]; });
}

NodeId turned(Graph& graph, NodeId node) { return graph.add(Op::flip, graph.add(Op::conj, node)); }

// Half of a measure's gradient. That of the usual one, |w|^2 for a holomorphic w, is w times its conjugate derivative.
NodeId half_gradient(Graph& graph, NodeId measure, const Directions& along_x, const Directions& along_y,
                     bool is_holomorphic) {
    const auto [op, operands] = graph.nodes()[measure];
    const NodeId base = operands[0];
    if (op == Op::norm && is_holomorphic && is_holomorphic_in_inputs(graph, {base}))
        return graph.add(Op::multiply, base, graph.add(Op::conj, derivative(graph, base, along_x)));
    const auto half = [&](const Directions& directions) {
        const NodeId factor = op == Op::norm ? graph.add(Op::conj, base) : graph.number("0.5");
        return graph.add(
            Op::re, graph.add(Op::multiply, factor, derivative(graph, op == Op::norm ? base : measure, directions)));
    };
    return graph.add(Op::add, half(along_x), graph.add(Op::flip, half(along_y)));
}

// The tangents of all variables along one axis. A start of z's own counts only in a parameter plane, and a critical
// point may move without moving the next value.
void add_along(Graph& graph, size_t count, Directions directions, NodeId z_spacing) {
    const NodeId c = graph.add(Op::c);
    NodeId z_start = z_spacing;
    if (const std::optional<NodeId> start = graph.variables[0].start) {
        const NodeId is_julia = graph.add(Op::im, spacings_leaf(graph));
        z_start = graph.add(Op::select, is_julia, z_spacing, derivative(graph, *start, {{c, directions[c]}}));
    }
    for (size_t i = 0; i < count; ++i) {
        const Variable variable = graph.variables[i];
        std::optional<NodeId> start = z_start;
        if (i != 0)
            start = derivative(graph, variable.start.value_or(graph.number("0")),
                               {{c, directions[c]}, {graph.variable(0), z_start}});
        NodeId next = derivative(graph, variable.next, directions);
        // As GradientScale::dc does, this keeps a tangent that dies away from becoming subnormal.
        if (i == 0 && !graph.read_by({variable.next})[c]) next = graph.add(Op::add, next, graph.number("1e-33"));
        graph.variables.push_back({start, next});
    }
}

}  // namespace

void add_tangents(Graph& graph, const std::vector<Criterion>& criteria) {
    const size_t count = graph.variables.size();
    std::vector<NodeId> values;
    for (const Variable& variable : graph.variables)
        values.insert(values.end(), {variable.next, variable.start.value_or(variable.next)});
    const bool is_holomorphic = is_holomorphic_in_inputs(graph, values);

    const NodeId c_spacing = graph.add(Op::re, spacings_leaf(graph));
    Directions along_x{{graph.add(Op::c), c_spacing}};
    Directions along_y{{graph.add(Op::c), graph.add(Op::flip, c_spacing)}};
    const size_t first_tangent = count + 2 * criteria.size();
    for (size_t i = 0; i < count; ++i) {
        const NodeId tangent = graph.variable(first_tangent + i);
        along_x[graph.variable(i)] = tangent;
        along_y[graph.variable(i)] =
            is_holomorphic ? turned(graph, tangent) : graph.variable(first_tangent + count + i);
    }
    for (const Criterion& criterion : criteria)
        graph.variables.push_back({{}, half_gradient(graph, criterion.measure, along_x, along_y, is_holomorphic)});
    for (size_t k = 0; k < criteria.size(); ++k) graph.variables.push_back({{}, graph.variable(count + k)});
    const NodeId z_spacing = graph.add(Op::im, spacings_leaf(graph));
    add_along(graph, count, along_x, z_spacing);
    if (!is_holomorphic) add_along(graph, count, along_y, graph.add(Op::flip, z_spacing));
}

}  // namespace hadal
