#include "render/formula/graph.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/math/quote.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {

void set_parameter_in(std::vector<Parameter>& parameters, std::string_view owner, std::string_view name,
                      const ComplexDecimal& value) {
    std::vector<std::string_view> names;
    for (Parameter& parameter : parameters) {
        names.push_back(parameter.name);
        if (lower_case(parameter.name) != lower_case(std::string(name))) continue;
        parameter.value = value;
        return;
    }
    throw InputError(fmt::format("{} has no parameter {}{}{}", owner, in_quotes(name), names.empty() ? "" : "; it has ",
                                 fmt::join(names, ", ")));
}

NodeId Graph::add(Op op, NodeId a, NodeId b, NodeId c) {
    if ((op == Op::add || op == Op::multiply) && b < a) std::swap(a, b);
    if (op == Op::multiply && a == b) return add(Op::square, a);
    if (op == Op::select && b == c) return b;
    if (const ComplexDecimal* value = op == Op::negate ? value_of(a) : nullptr)
        return constant({Decimal() - value->re, Decimal() - value->im});

    const Node node{op, {a, b, c}};
    if (const auto found = known_.find(node); found != known_.end()) return found->second;
    if (nodes_.size() == most_nodes_)
        throw InputError(fmt::format("a formula has at most {} operations", max_formula_nodes));
    nodes_.push_back(node);
    return known_[node] = static_cast<NodeId>(nodes_.size() - 1);
}

NodeId Graph::constant(const ComplexDecimal& value) {
    const auto index = static_cast<size_t>(std::ranges::find(constants_, value) - constants_.begin());
    if (index == constants_.size()) constants_.push_back(value);
    return add(Op::constant, static_cast<NodeId>(index));
}

NodeId Graph::parameter(std::string_view name, const ComplexDecimal& usual) {
    const auto index =
        static_cast<size_t>(std::ranges::find(parameters_, name, &Parameter::name) - parameters_.begin());
    if (index == max_parameters) throw InputError(fmt::format("a formula has at most {} parameters", max_parameters));
    if (index == parameters_.size()) parameters_.push_back({std::string(name), usual});
    return add(Op::parameter, static_cast<NodeId>(index));
}

const ComplexDecimal* Graph::value_of(NodeId node) const {
    return nodes_[node].op == Op::constant ? &constants_[nodes_[node].operands[0]] : nullptr;
}

std::vector<bool> Graph::read_by(const std::vector<NodeId>& roots) const {
    std::vector<bool> read(nodes_.size());
    for (const NodeId root : roots) read[root] = true;
    for (size_t id = nodes_.size(); id-- > 0;) {
        for (int i = 0; read[id] && i < operand_count(nodes_[id].op); ++i) read[nodes_[id].operands[i]] = true;
    }
    return read;
}

// A variable that no step changes is replaced by its start, so a formula's constants take no room in a sample.
void Graph::drop_unused_variables() {
    const auto leaf_of = [&](size_t index) { return variable(index); };
    const auto too_many = [] {
        return InputError(
            fmt::format("at most {} variables may keep a value from one step to the next", max_variables));
    };
    size_t changing = 0;  // beside z
    std::vector<bool> used(variables.size());
    std::vector<NodeId> roots{goes_on, leaf_of(0)};
    for (size_t index = 0; index < variables.size(); ++index) leaf_of(index);
    for (size_t known_roots = 0; known_roots != roots.size();) {
        known_roots = roots.size();
        const std::vector<bool> read = read_by(roots);
        for (size_t index = 0; index < variables.size(); ++index) {
            if (used[index] || !read[leaf_of(index)]) continue;
            used[index] = true;
            if (index != 0 && variables[index].next != leaf_of(index) && ++changing == max_variables) throw too_many();
            roots.push_back(variables[index].next);
        }
    }

    Graph kept;
    kept.parameters_ = parameters_;
    std::vector<NodeId> slots(variables.size());
    std::vector<bool> is_fixed(variables.size());
    const NodeId z = leaf_of(0);
    for (size_t index = 0; index < variables.size(); ++index) {
        const Variable& each = variables[index];
        is_fixed[index] = index != 0 && each.next == leaf_of(index) && !(each.start && read_by({*each.start})[z]);
        slots[index] = static_cast<NodeId>(kept.variables.size());
        if (used[index] && !is_fixed[index]) kept.variables.push_back(each);
        if (used[index] && each.start) roots.push_back(*each.start);
    }
    if (kept.variables.size() > max_variables) throw too_many();

    // The fixed variables' starts read no variable, so they can be copied first.
    std::vector<std::optional<NodeId>> copies(nodes_.size());
    const auto copy = [&](const std::vector<NodeId>& from) {
        const std::vector<bool> read = read_by(from);
        for (size_t id = 0; id < nodes_.size(); ++id) {
            if (!read[id] || copies[id]) continue;
            auto [op, operands] = nodes_[id];
            for (int i = 0; i < operand_count(op); ++i) operands[i] = *copies[operands[i]];
            if (op == Op::constant) {
                copies[id] = kept.constant(constants_[operands[0]]);
            } else if (op == Op::variable && is_fixed[operands[0]]) {
                const std::optional<NodeId> start = variables[operands[0]].start;
                copies[id] = start ? *copies[*start] : kept.number("0");
            } else {
                copies[id] = op == Op::variable ? kept.variable(slots[operands[0]])
                                                : kept.add(op, operands[0], operands[1], operands[2]);
            }
        }
    };
    for (size_t index = 0; index < variables.size(); ++index) {
        if (used[index] && is_fixed[index] && variables[index].start) copy({*variables[index].start});
    }
    copy(roots);
    for (Variable& each : kept.variables) each = {each.start ? copies[*each.start] : std::nullopt, *copies[each.next]};
    kept.goes_on = *copies[goes_on];
    *this = std::move(kept);
}

}  // namespace hadal
