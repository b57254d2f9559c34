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

// A root or a power is 0 at 0 by a selection, so that its derivative is a number there. An exponential overflows as it
// does in doubles, but for a fixed power's, since that may be a pole that only a deep zoom comes so close to.
NodeId normal_node(Graph& graph, const Node& node, bool a_is_real, bool b_varies) {
    const Op op = node.op;
    const auto [a, b, c] = node.operands;
    const NodeId zero = graph.number("0");
    const auto unless_zero = [&](NodeId value) {
        return graph.add(Op::select, norm_in_normal_form(graph, a), value, zero);
    };
    const auto fold_and_flip = [&](NodeId value) { return graph.add(Op::flip, graph.add(Op::fold_real, value)); };
    switch (op) {
        case Op::norm: return norm_in_normal_form(graph, a);
        case Op::modulus:
            return a_is_real ? graph.add(Op::fold_real, a)
                             : unless_zero(graph.add(Op::sqrt, norm_in_normal_form(graph, a)));
        case Op::sqrt: return unless_zero(graph.add(op, a));
        case Op::power: {
            const NodeId power = graph.add(Op::exp, graph.add(Op::multiply, b, graph.add(Op::log, a)));
            return unless_zero(b_varies ? graph.add(Op::within_doubles, power) : power);
        }
        case Op::exp:
        case Op::sin:
        case Op::cos: return graph.add(Op::within_doubles, graph.add(op, a));
        case Op::fold: return a_is_real ? graph.add(Op::fold_real, a) : fold_and_flip(fold_and_flip(a));
        default: return graph.add(op, a, b, c);
    }
}

using Replacements = std::map<NodeId, NodeId>;

// `root` in normal form, with some of its leaves replaced.
NodeId rewritten(Graph& graph, NodeId root, const Replacements& leaves) {
    const std::vector<bool> read = graph.read_by({root});
    const std::vector<bool> real = real_nodes(graph);
    const std::vector<bool> varies = varying_nodes(graph);
    std::vector<NodeId> copies(root + 1);
    for (NodeId id = 0; id <= root; ++id) {
        if (!read[id]) continue;
        const auto [op, operands] = graph.nodes()[id];
        Node node{op};
        for (int i = 0; i < operand_count(op); ++i) node.operands[i] = copies[operands[i]];
        if (operand_count(op) == 0) {
            copies[id] = leaves.contains(id) ? leaves.at(id) : id;
        } else {
            copies[id] = normal_node(graph, node, real[operands[0]], varies[operands[1]]);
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

// Far from the reference an exponential's value may cancel to any degree. That error is bounded in sums and products.
bool has_function_of_exponential(const Graph& graph, const std::vector<bool>& read) {
    const std::vector<bool> varies = varying_nodes(graph);
    std::vector<bool> follows(read.size());
    for (NodeId id = 0; id < read.size(); ++id) {
        const auto [op, operands] = graph.nodes()[id];
        for (int i = 0; i < operand_count(op); ++i) follows[id] = follows[id] || follows[operands[i]];
        const bool is_function = op == Op::sqrt || op == Op::log || op == Op::exp || op == Op::sin || op == Op::cos;
        if (read[id] && (op == Op::divide ? follows[operands[1]] : is_function && follows[id])) return true;
        follows[id] = follows[id] || (op == Op::within_doubles && varies[id]);
    }
    return false;
}

// How a node depends on the variables and the point, as far as its derivative goes.
struct Dependence {
    int degree = 0;  // in the variables
    bool moves = false;
    bool is_holomorphic = true;
    bool is_monomial = false;  // in the variables, with folds and constant factors
};

bool is_monomial(Op op, const Dependence& a, const Dependence& b) {
    if (op == Op::multiply) return (a.is_monomial || !a.moves) && (b.is_monomial || !b.moves) && (a.moves || b.moves);
    return a.is_monomial &&
           (op == Op::square || op == Op::negate || op == Op::conj || op == Op::flip || op == Op::fold_real);
}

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
        if (op == Op::conj || op == Op::re || op == Op::im || op == Op::flip || op == Op::fold_real)
            own.is_holomorphic = !own.moves;
        own.degree = std::min(own.degree, highest_degree);
        own.is_monomial =
            operand_count(op) == 0 ? op == Op::variable : is_monomial(op, all[operands[0]], all[operands[1]]);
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
    const EndingTest test = ending_test(graph);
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
    const std::vector<bool> read = graph.read_by(in_step);
    steps_read_point = read[point];
    suits_direct_floats = test.radius.has_value();
    for (NodeId id = 0; id < read.size(); ++id)
        suits_direct_floats &= !read[id] || graph.nodes()[id].op != Op::within_doubles;
    may_fall_to_start = !julia && nexts.size() == 1 && has_exponential(formula);
    suits_float_offsets = !may_fall_to_start && !has_function_of_exponential(graph, read);
    follows_point = variables_following_point(*this);
    feeds = variables_fed(*this);
    const std::vector<Dependence> all = dependences(graph);
    for (const NodeId start : starts) start_is_holomorphic &= all[start].is_holomorphic;
    for (const NodeId next : nexts) {
        is_holomorphic &= all[next].is_holomorphic;
        degree = std::max(degree, all[next].degree);
    }
    const auto [op, terms] = graph.nodes()[nexts[0]];
    const std::vector<bool> varies = varying_nodes(graph);
    for (int i = 0; i < 2 && nexts.size() == 1 && (op == Op::add || op == Op::subtract); ++i) {
        if (all[terms[i]].is_monomial && !varies[terms[1 - i]]) term_beside_monomial = terms[1 - i];
    }
}

}  // namespace hadal
