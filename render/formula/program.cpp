#include "render/formula/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "render/formula/derivative.hpp"

namespace hadal {
namespace {

static_assert(max_variables + 1 + 2 * most_criteria <= most_routine_outputs);

constexpr size_t first_own_constant = 1 + view_input_count;

Vec2 rounded_value(const ComplexDecimal& value) { return {value.re.to_double(), value.im.to_double()}; }

bool reads_a_variable(const Graph& graph, NodeId node) {
    const std::vector<bool> read = graph.read_by({node});
    for (NodeId id = 0; id <= node; ++id) {
        if (read[id] && graph.nodes()[id].op == Op::variable) return true;
    }
    return false;
}

// The first comparisons of the test, found through its `and`, `or` and `not`: each as its measure, then its threshold.
std::vector<NodeId> criteria_of(const Graph& graph) {
    std::vector<bool> in_test(graph.nodes().size());
    in_test[graph.goes_on] = true;
    std::vector<NodeId> sides;
    for (NodeId id = graph.goes_on + 1; id-- > 0 && sides.size() < 2 * most_criteria;) {
        if (!in_test[id]) continue;
        auto [op, operands] = graph.nodes()[id];
        if (op == Op::select) {
            for (const NodeId operand : operands) in_test[operand] = true;
        } else if (op == Op::less || op == Op::less_equal) {
            if (!reads_a_variable(graph, operands[0])) std::swap(operands[0], operands[1]);
            sides.insert(sides.end(), {operands[0], operands[1]});
        }
    }
    return sides;
}

}  // namespace

FormulaProgram::FormulaProgram(Graph graph) {
    std::vector<NodeId> starts;
    std::vector<NodeId> results;
    for (const Variable& variable : graph.variables) {
        starts.push_back(variable.start.value_or(graph.number("0")));
        results.push_back(variable.next);
    }
    results.push_back(graph.goes_on);
    const std::vector<NodeId> criteria = criteria_of(graph);
    results.insert(results.end(), criteria.begin(), criteria.end());
    std::vector<NodeId> slopes;
    if (!graph.variables.front().start) {
        layout_.start_kind = StartKind::critical_point;
        slopes.push_back(derivative(graph, results.front()));
        slopes.push_back(derivative(graph, slopes.front()));
    }

    constants_.push_back({std::numbers::pi, 0});
    constants_.resize(first_own_constant);
    std::ranges::transform(graph.constants(), std::back_inserter(constants_), rounded_value);
    layout_.variables = static_cast<int>(graph.variables.size());
    layout_.criteria = static_cast<int>(criteria.size() / 2);
    for (int i = 0; i < layout_.criteria; ++i) {
        const Op op = graph.nodes()[criteria[2 * i]].op;
        layout_.measures_size[i] = op == Op::norm || op == Op::modulus;
    }
    layout_.start = compile(graph, starts);
    layout_.step = compile(graph, results);
    layout_.slopes = compile(graph, slopes);
}

// The nodes go in their own order. A register is free again once its node's last reader has run.
Routine FormulaProgram::compile(const Graph& graph, const std::vector<NodeId>& outputs) {
    const std::vector<Node>& nodes = graph.nodes();
    const std::vector<bool> read = graph.read_by(outputs);
    std::vector<size_t> last_reader(nodes.size());
    for (size_t id = 0; id < nodes.size(); ++id) {
        for (int i = 0; read[id] && i < operand_count(nodes[id].op); ++i) last_reader[nodes[id].operands[i]] = id;
    }
    for (const NodeId output : outputs) last_reader[output] = nodes.size();

    Routine routine{.first = static_cast<uint32_t>(code_.size())};
    std::vector<uint8_t> register_of(nodes.size());
    std::array<size_t, formula_registers> busy_until{};
    for (size_t id = 0; id < nodes.size(); ++id) {
        if (!read[id]) continue;
        const auto [op, operands] = nodes[id];
        auto* free = std::ranges::find_if(busy_until, [&](size_t until) { return until <= id; });
        if (free == busy_until.end())
            throw InputError(fmt::format("a formula may hold at most {} values at once", formula_registers));
        *free = last_reader[id];
        Instruction instruction{op, register_of[id] = static_cast<uint8_t>(free - busy_until.begin())};
        // An operand that is not used repeats the first, so that reading it is harmless.
        const auto operand = [&, count = operand_count(op), from = operands](int i) -> uint8_t {
            return count == 0 ? 0 : register_of[from[i < count ? i : 0]];
        };
        instruction.a = operand(0);
        instruction.b = operand(1);
        instruction.c = operand(2);
        const size_t first = op == Op::constant ? first_own_constant
                                                : (op == Op::parameter ? constants_.size() : (op == Op::view ? 1 : 0));
        if (op < Op::c) instruction.index = static_cast<uint16_t>(first + operands[0]);
        code_.push_back(instruction);
    }
    routine.end = static_cast<uint32_t>(code_.size());
    std::ranges::transform(outputs, std::begin(routine.outputs), [&](NodeId id) { return register_of[id]; });
    return routine;
}

std::vector<Vec2> FormulaProgram::constants(const std::vector<Parameter>& parameters, const ViewInputs& view) const {
    std::vector<Vec2> values = constants_;
    std::ranges::copy(view, values.begin() + 1);
    for (const Parameter& parameter : parameters) values.push_back(rounded_value(parameter.value));
    return values;
}

// A critical point that three unrelated values of c share is taken to be that of all, and is then found only once.
HostMachine FormulaProgram::machine(const std::vector<Vec2>& values) const {
    HostMachine machine{{code_.data(), values.data(), layout_}, {}};
    if (layout_.start_kind == StartKind::given) return machine;
    std::array<Vec2, max_variables> variables{};
    const auto start_for = [&](Vec2 c) { return machine.critical_point(variables.data(), c); };
    machine.fixed_start = start_for({0.318, 0.271});
    const auto agrees = [&](Vec2 c) { return length(start_for(c) - machine.fixed_start) < 1e-7; };
    if (agrees({-1.234, 0.577}) && agrees({1.414, -1.618})) machine.code.shape.start_kind = StartKind::fixed;
    return machine;
}

}  // namespace hadal
