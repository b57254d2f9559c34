#include "render/formula/offsets/normal_form.hpp"

#include <algorithm>

#include "render/formula/passes/derivative.hpp"
#include "render/formula/passes/ending_test.hpp"
#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

NodeId norm_in_normal_form(Graph& graph, NodeId a) {
    return graph.add(Op::re, graph.add(Op::multiply, a, graph.add(Op::conj, a)));
}

// A root or a power is 0 at 0 by a selection, so that its derivative is a number there.
NodeId normal_node(Graph& graph, Op op, NodeId a, NodeId b, NodeId c) {
    const NodeId zero = graph.number("0");
    const auto unless_zero = [&](NodeId value) {
        return graph.add(Op::select, norm_in_normal_form(graph, a), value, zero);
    };
    const auto size_of = [&](Op part) {
        const NodeId value = graph.add(part, a);
        return graph.add(Op::select, graph.add(Op::less, value, zero), graph.add(Op::negate, value), value);
    };
    switch (op) {
        case Op::norm: return norm_in_normal_form(graph, a);
        case Op::modulus:
            if (graph.nodes()[a].op == Op::re || graph.nodes()[a].op == Op::im) return size_of(Op::re);
            return unless_zero(graph.add(Op::sqrt, norm_in_normal_form(graph, a)));
        case Op::sqrt: return unless_zero(graph.add(op, a));
        case Op::power: return unless_zero(graph.add(Op::exp, graph.add(Op::multiply, b, graph.add(Op::log, a))));
        case Op::fold: return graph.add(Op::add, size_of(Op::re), graph.add(Op::flip, size_of(Op::im)));
        default: return graph.add(op, a, b, c);
    }
}

using Replacements = std::map<NodeId, NodeId>;

// `root` in normal form, with some of its leaves replaced.
NodeId rewritten(Graph& graph, NodeId root, const Replacements& leaves) {
    const std::vector<bool> read = graph.read_by({root});
    std::vector<NodeId> copies(root + 1);
    for (NodeId id = 0; id <= root; ++id) {
        if (!read[id]) continue;
        auto [op, operands] = graph.nodes()[id];
        for (int i = 0; i < operand_count(op); ++i) operands[i] = copies[operands[i]];
        if (operand_count(op) == 0) {
            copies[id] = leaves.contains(id) ? leaves.at(id) : id;
        } else {
            copies[id] = normal_node(graph, op, operands[0], operands[1], operands[2]);
        }
    }
    return copies[root];
}

std::vector<bool> variables_following_point(NormalForm& form) {
    std::vector<bool> follows(form.nexts.size());
    std::vector<NodeId> sources{form.graph.add(Op::c)};
    for (size_t known = 0; known != sources.size();) {
        known = sources.size();
        for (size_t i = 0; i < follows.size(); ++i) {
            const std::vector<bool> read = form.graph.read_by({form.starts[i], form.nexts[i]});
            if (follows[i] || std::ranges::none_of(sources, [&](NodeId source) { return read[source]; })) continue;
            follows[i] = true;
            sources.push_back(form.graph.variable(i));
        }
    }
    return follows;
}

std::vector<uint8_t> variables_fed(NormalForm& form) {
    const size_t count = form.nexts.size();
    std::vector<uint8_t> feeds(count);
    for (size_t i = 0; i < count; ++i) feeds[i] = static_cast<uint8_t>(1U << i);
    for (size_t round = 0; round < count; ++round) {
        for (size_t to = 0; to < count; ++to) {
            const std::vector<bool> read = form.graph.read_by({form.nexts[to]});
            for (size_t from = 0; from < count; ++from) {
                if (read[form.graph.variable(from)]) feeds[from] |= feeds[to];
            }
        }
    }
    return feeds;
}

bool has_exponential(const Graph& formula) {
    const std::vector<bool> read = formula.read_by({formula.variables[0].next});
    const std::vector<bool> varies = varying_nodes(formula);
    for (NodeId id = 0; id < read.size(); ++id) {
        const auto [op, operands] = formula.nodes()[id];
        if (read[id] && ((op == Op::exp && varies[id]) || (op == Op::power && varies[operands[1]]))) return true;
    }
    return false;
}

// How a node depends on the variables and the point, as far as its derivative goes.
struct Dependence {
    int degree = 0;  // in the variables
    bool moves = false;
    bool is_holomorphic = true;
};

std::vector<Dependence> dependences(const Graph& graph) {
    constexpr int highest_degree = 16;
    std::vector<Dependence> all;
    for (const auto& [op, operands] : graph.nodes()) {
        Dependence own{op == Op::variable ? 1 : 0, op == Op::variable || op == Op::c};
        const bool is_flat = op == Op::less || op == Op::less_equal || op == Op::floor;
        for (int i = op == Op::select ? 1 : 0; !is_flat && i < operand_count(op); ++i) {
            const Dependence& from = all[operands[i]];
            own.degree = op == Op::multiply ? own.degree + from.degree : std::max(own.degree, from.degree);
            own.moves |= from.moves;
            own.is_holomorphic &= from.is_holomorphic;
        }
        if (op == Op::square || op == Op::sin || op == Op::cos || op == Op::exp) own.degree *= 2;
        if (op == Op::conj || op == Op::re || op == Op::im || op == Op::flip) own.is_holomorphic = !own.moves;
        own.degree = std::min(own.degree, highest_degree);
        all.push_back(own);
    }
    return all;
}

}  // namespace

NormalForm::NormalForm(const Graph& formula, bool julia, StartKind start_kind) : graph(formula) {
    graph.allow_derived_nodes();
    const NodeId point = graph.add(Op::c);
    const NodeId zero = graph.number("0");
    Replacements leaves;
    if (julia) leaves[point] = graph.add(Op::parameter, seed_index());
    for (const Variable& variable : formula.variables) nexts.push_back(rewritten(graph, variable.next, leaves));
    const EndingTest test = ending_test(graph, most_criteria);
    goes_on = rewritten(graph, test.goes_on, leaves);
    for (const Criterion& criterion : test.criteria) measures.push_back(rewritten(graph, criterion.measure, leaves));

    for (size_t i = 0; i < nexts.size(); ++i) leaves[graph.variable(i)] = zero;
    NodeId& z = leaves[graph.variable(0)];
    if (julia) {
        z = point;
    } else if (start_kind == StartKind::given) {
        z = rewritten(graph, *formula.variables[0].start, leaves);
    } else {
        // One step of Newton's method from the reference's critical point gives a sample's, to first order.
        z = graph.add(Op::parameter, critical_point_index());
        const NodeId slope = derivative(graph, formula.variables[0].next);
        newton_move = rewritten(graph, graph.add(Op::divide, slope, derivative(graph, slope)), leaves);
        if (start_kind == StartKind::critical_point) z = graph.add(Op::subtract, z, *newton_move);
    }
    starts.push_back(z);
    for (size_t i = 1; i < nexts.size(); ++i)
        starts.push_back(rewritten(graph, formula.variables[i].start.value_or(zero), leaves));

    std::vector<NodeId> in_step = nexts;
    in_step.push_back(goes_on);
    steps_read_point = graph.read_by(in_step)[point];
    may_fall_to_start = !julia && nexts.size() == 1 && has_exponential(formula);
    follows_point = variables_following_point(*this);
    feeds = variables_fed(*this);
    const std::vector<Dependence> all = dependences(graph);
    for (const NodeId start : starts) start_is_holomorphic &= all[start].is_holomorphic;
    for (const NodeId next : nexts) {
        is_holomorphic &= all[next].is_holomorphic;
        degree = std::max(degree, all[next].degree);
    }
}

}  // namespace hadal
