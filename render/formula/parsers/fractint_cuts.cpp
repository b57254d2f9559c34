#include "render/formula/parsers/fractint_cuts.hpp"

#include "render/formula/functions.hpp"
#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

NodeId pick_side(Graph& graph, NodeId condition, NodeId if_true, NodeId if_false) {
    if (const ComplexDecimal* known = graph.value_of(condition)) return known->re != Decimal() ? if_true : if_false;
    return graph.add(Op::select, condition, if_true, if_false);
}

// Truth values that say whether a real value's imaginary part is -0.
class ZeroSigns {
public:
    explicit ZeroSigns(Graph& graph) : graph_(graph) {}

    // A product that changes from step to step is hardly ever real, and is not worth the steps' time.
    NodeId is_negative_zero(NodeId node, int depth = 0) {
        constexpr int most_depth = 6;
        const auto [op, operands] = graph_.nodes()[node];
        const NodeId a = operands[0];
        const NodeId b = operands[1];
        const auto sign_of = [&](NodeId operand) { return is_negative_zero(operand, depth + 1); };
        // That of Re x times Im y.
        const auto cross_term = [&](NodeId x, NodeId y) { return differ(sign_of(y), graph_.add(Op::less, x, no_)); };
        const bool is_product = op == Op::square || op == Op::multiply || op == Op::divide;
        if (depth == most_depth || (is_product && varies_[node])) return no_;
        // A sum of two zeros is -0 only if both are.
        switch (op) {
            case Op::negate:
            case Op::conj: return opposite(sign_of(a));
            case Op::add: return and_also(sign_of(a), [&] { return sign_of(b); });
            case Op::subtract: return and_also(sign_of(a), [&] { return opposite(sign_of(b)); });
            case Op::square: return cross_term(a, a);
            case Op::multiply: return and_also(cross_term(a, b), [&] { return cross_term(b, a); });
            case Op::divide: return and_also(cross_term(b, a), [&] { return opposite(cross_term(a, b)); });
            default: return no_;
        }
    }

private:
    NodeId opposite(NodeId a) { return pick_side(graph_, a, no_, yes_); }
    NodeId differ(NodeId a, NodeId b) { return pick_side(graph_, a, opposite(b), b); }
    template <class Second>
    NodeId and_also(NodeId first, const Second& second) {
        return first == no_ ? no_ : pick_side(graph_, first, second(), no_);
    }

    Graph& graph_;
    std::vector<bool> varies_ = varying_nodes(graph_);
    NodeId no_ = graph_.number("0");
    NodeId yes_ = graph_.number("1");
};

// Mirroring the operands and the result changes nothing off the cut, and on it gives the lower side.
NodeId mirrored_where(Graph& graph, NodeId condition, NodeId a) {
    return pick_side(graph, condition, graph.add(Op::conj, a), a);
}

}  // namespace

NodeId on_fractint_side(Graph& graph, Op op, NodeId a) {
    const NodeId is_below = ZeroSigns(graph).is_negative_zero(a);
    return mirrored_where(graph, is_below, graph.add(op, mirrored_where(graph, is_below, a)));
}

NodeId fractint_power(Graph& graph, NodeId base, NodeId exponent) {
    const ComplexDecimal* known = graph.value_of(exponent);
    if (known != nullptr && known->im == Decimal() && known->re == known->re.rounded(0))
        return raise_to(graph, base, exponent);
    const NodeId is_below = ZeroSigns(graph).is_negative_zero(base);
    const NodeId mirrored_base = mirrored_where(graph, is_below, base);
    return mirrored_where(graph, is_below,
                          graph.add(Op::power, mirrored_base, mirrored_where(graph, is_below, exponent)));
}

}  // namespace hadal
