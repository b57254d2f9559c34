#include "render/deep/finder/planar_form.hpp"

#include <algorithm>
#include <set>

#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

using Substitutes = std::map<NodeId, NodeId>;
using VariableList = std::vector<size_t>;

NodeId substituted(Graph& graph, NodeId root, Substitutes copies) {
    const std::vector<bool> read = graph.read_by({root});
    for (NodeId id = 0; id <= root; ++id) {
        if (!read[id] || copies.contains(id)) continue;
        Node node = graph.nodes()[id];
        for (NodeId& operand : std::span(node.operands).first(operand_count(node.op))) operand = copies.at(operand);
        copies[id] = graph.add(node.op, node.operands[0], node.operands[1], node.operands[2]);
    }
    return copies.at(root);
}

// The real or the imaginary part of a variable.
struct Coordinate {
    size_t variable = 0;
    Op part = Op::re;
    auto operator<=>(const Coordinate&) const = default;
};

// Those that some orbits make other than 0. Whether x*x - y*y + p1 stays real depends on values, so this tries points,
// in an ellipse that is `height` times as high as wide.
std::set<Coordinate> used_coordinates(const HostMachine& machine, size_t variables, const std::optional<Vec2>& seed,
                                      double height) {
    constexpr int points = 48;
    constexpr int steps = 8;
    std::set<Coordinate> used;
    for (int k = 1; k <= points; ++k) {
        const Vec2 point = Vec2{std::cos(2.4 * k), height * std::sin(2.4 * k)} * (3.0 * k * k / (points * points));
        Registers<double> registers;
        machine.begin(registers, seed.value_or(point), seed ? &point : nullptr);
        machine.prepare(registers, seed.value_or(point));
        for (int n = 0; n < steps && machine.step(registers); ++n) {
            for (size_t i = 0; i < variables; ++i) {
                const Vec2 value = registers[static_cast<int>(i)];
                if (std::abs(value.x) > 1e-9 * length(value)) used.insert({i, Op::re});
                if (std::abs(value.y) > 1e-9 * length(value)) used.insert({i, Op::im});
            }
        }
    }
    return used;
}

class PlanarRewriter {
public:
    explicit PlanarRewriter(NormalForm& form) : form_(form), graph_(form.graph) {}

    // The variables that change, differ from point to point, and act on `target`. None unless it acts on itself.
    VariableList state_of(size_t target) {
        const std::vector<bool> read = graph_.read_by({form_.nexts[target]});
        VariableList state;
        bool is_recurrent = false;
        for (size_t i = 0; i < form_.nexts.size(); ++i) {
            if (!form_.follows_point[i] || form_.nexts[i] == graph_.variable(i) || !feeds(i, target)) continue;
            state.push_back(i);
            is_recurrent |= read[graph_.variable(i)] && feeds(target, i);
        }
        return is_recurrent ? state : VariableList{};
    }

    // Leaves out each variable that a step computes from the new values of the others alone.
    VariableList independent_part(VariableList state) {
        for (size_t k = state.size(); k-- > 0;) {
            Substitutes cut;
            for (const size_t other : state) {
                if (other != state[k]) cut[form_.nexts[other]] = graph_.number("0");
            }
            const NodeId rest = substituted(graph_, form_.nexts[state[k]], cut);
            if (!varying_nodes(graph_)[rest]) state.erase(state.begin() + static_cast<ptrdiff_t>(k));
        }
        return state;
    }

    // z takes the place of `state`, whose `independent` part has just the coordinates x and y.
    NormalForm rewrite(const VariableList& state, const VariableList& independent, Coordinate x, Coordinate y) {
        Substitutes leaves;
        Substitutes results;
        for (const size_t i : independent) results[form_.nexts[i]] = value_from_z(i, x, y);
        for (const size_t i : state) leaves[graph_.variable(i)] = substituted(graph_, form_.nexts[i], results);

        std::vector<NodeId> nexts{next_z(x, y)};
        Substitutes starts;
        for (size_t i = 0; i < form_.nexts.size(); ++i) {
            starts[graph_.variable(i)] = form_.starts[i];
            if (leaves.try_emplace(graph_.variable(i), graph_.variable(nexts.size())).second)
                nexts.push_back(form_.nexts[i]);
        }
        // The starts need not agree with one another as all later values do, so the first step is taken here.
        graph_.variables.clear();
        for (const NodeId next : nexts)
            graph_.variables.push_back({substituted(graph_, next, starts), substituted(graph_, next, leaves)});
        graph_.goes_on = substituted(graph_, form_.goes_on, leaves);
        NormalForm planar(graph_, false, StartKind::given);
        planar.newton_move = form_.newton_move;
        return planar;
    }

private:
    [[nodiscard]] bool feeds(size_t from, size_t to) const { return (form_.feeds[from] & (1U << to)) != 0; }

    NodeId next_z(Coordinate x, Coordinate y) {
        if (x.variable == y.variable) return form_.nexts[x.variable];
        const auto next = [&](Coordinate of) { return graph_.add(of.part, form_.nexts[of.variable]); };
        return graph_.add(Op::add, next(x), graph_.add(Op::flip, next(y)));
    }

    NodeId value_from_z(size_t variable, Coordinate x, Coordinate y) {
        if (variable != x.variable && variable != y.variable) return graph_.number("0");
        if (x.variable == y.variable) return graph_.variable(0);
        const bool is_x = variable == x.variable;
        const NodeId value = graph_.add(is_x ? Op::re : Op::im, graph_.variable(0));
        return (is_x ? x : y).part == Op::re ? value : graph_.add(Op::flip, value);
    }

    NormalForm& form_;
    Graph& graph_;
};

}  // namespace

NormalForm planar_form(NormalForm form, const HostMachine& machine, const std::optional<Vec2>& seed) {
    PlanarRewriter rewriter(form);
    const VariableList state_of_z = rewriter.state_of(0);
    if (state_of_z.size() == 1) return form;
    const std::set<Coordinate> used = used_coordinates(machine, form.nexts.size(), seed, 1);
    // If z acts on itself, any other such variable is only a parameter that changes.
    for (size_t target = 0; target < (state_of_z.empty() ? form.nexts.size() : 1); ++target) {
        const VariableList state = rewriter.state_of(target);
        const VariableList independent = rewriter.independent_part(state);
        std::vector<Coordinate> plane;
        std::ranges::copy_if(used, std::back_inserter(plane),
                             [&](Coordinate each) { return std::ranges::count(independent, each.variable) != 0; });
        if (plane.size() != 2) continue;
        // Which is x decides how a folded copy stands upright. It is the one that the real axis moves.
        if (plane[0].variable != plane[1].variable &&
            !used_coordinates(machine, form.nexts.size(), seed, 0).contains(plane[0]))
            std::swap(plane[0], plane[1]);
        return rewriter.rewrite(state, independent, plane[0], plane[1]);
    }
    return form;
}

}  // namespace hadal
