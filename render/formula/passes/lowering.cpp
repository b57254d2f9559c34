#include "render/formula/passes/lowering.hpp"

namespace hadal {

std::vector<bool> real_nodes(const Graph& graph) {
    std::vector<bool> real;
    for (const auto& [op, operands] : graph.nodes()) {
        const auto [a, b, c] = operands;
        switch (op) {
            case Op::constant: real.push_back(graph.constants()[a].im == Decimal()); break;
            case Op::pi:
            case Op::re:
            case Op::im:
            case Op::norm:
            case Op::modulus:
            case Op::less:
            case Op::less_equal: real.push_back(true); break;
            case Op::negate:
            case Op::square:
            case Op::exp:
            case Op::sin:
            case Op::cos:
            case Op::conj:
            case Op::fold:
            case Op::fold_real:
            case Op::within_doubles:
            case Op::floor: real.push_back(real[a]); break;
            case Op::add:
            case Op::subtract:
            case Op::multiply:
            case Op::divide: real.push_back(real[a] && real[b]); break;
            case Op::select: real.push_back(real[b] && real[c]); break;
            default: real.push_back(false);
        }
    }
    return real;
}

namespace {

class Lowering {
public:
    Lowering(Graph& graph, const std::vector<NodeId>& roots)
        : graph_(graph), read_(graph.read_by(roots)), readers_(read_.size()), lowered_(read_.size()) {
        for (const NodeId root : roots) ++readers_[root];
        for (NodeId id = 0; id < read_.size(); ++id) {
            const auto [op, operands] = graph.nodes()[id];
            for (int i = 0; read_[id] && i < operand_count(op); ++i) ++readers_[operands[i]];
        }
        for (NodeId id = 0; id < read_.size(); ++id) {
            if (read_[id]) lowered_[id] = replacement(id);
        }
    }

    NodeId operator()(NodeId id) const { return lowered_[id]; }

private:
    NodeId replacement(NodeId id) {
        auto [op, operands] = graph_.nodes()[id];
        if (operand_count(op) == 0) return id;
        const auto [a, b, c] = operands;
        if (op == Op::add && is_fusible(a)) return fused(a, lowered_[b]);
        if (op == Op::add && is_fusible(b)) return fused(b, lowered_[a]);
        if (op == Op::subtract && is_fusible(a) && !varies_[b]) return fused(a, graph_.add(Op::negate, lowered_[b]));
        if (op == Op::multiply && real_[a]) return graph_.add(Op::multiply_by_real, lowered_[b], lowered_[a]);
        if (op == Op::multiply && real_[b]) op = Op::multiply_by_real;
        if (op == Op::divide && real_[b]) op = Op::divide_by_real;
        for (int i = 0; i < operand_count(op); ++i) operands[i] = lowered_[operands[i]];
        return graph_.add(op, operands[0], operands[1], operands[2]);
    }

    // A product that is the same in every step stays apart, to be computed once.
    [[nodiscard]] bool is_fusible(NodeId id) const {
        const Op op = graph_.nodes()[lowered_[id]].op;
        return (op == Op::square || op == Op::multiply) && readers_[id] == 1 && varies_[id];
    }

    NodeId fused(NodeId product, NodeId term) {
        const auto [op, factors] = graph_.nodes()[lowered_[product]];
        return op == Op::square ? graph_.add(Op::square_add, factors[0], term)
                                : graph_.add(Op::multiply_add, factors[0], factors[1], term);
    }

    Graph& graph_;
    std::vector<bool> read_;
    std::vector<bool> real_ = real_nodes(graph_);
    std::vector<bool> varies_ = varying_nodes(graph_);
    std::vector<int> readers_;
    std::vector<NodeId> lowered_;
};

}  // namespace

std::vector<bool> varying_nodes(const Graph& graph) {
    std::vector<bool> varies;
    extend_varying_nodes(graph, varies);
    return varies;
}

void extend_varying_nodes(const Graph& graph, std::vector<bool>& varies) {
    for (const auto& [op, operands] : std::span(graph.nodes()).subspan(varies.size())) {
        bool any = op == Op::variable;
        for (int i = 0; i < operand_count(op); ++i) any = any || varies[operands[i]];
        varies.push_back(any);
    }
}

void lower(Graph& graph, std::span<Placed> outputs) {
    std::vector<NodeId> roots;
    for (const Placed& output : outputs) roots.push_back(output.node);
    const Lowering lowered(graph, roots);
    for (Placed& output : outputs) output.node = lowered(output.node);
}

}  // namespace hadal
