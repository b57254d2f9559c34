#include "render/formula/program.hpp"

#include <algorithm>
#include <numbers>

#include "render/formula/passes/assembler.hpp"
#include "render/formula/passes/derivative.hpp"
#include "render/formula/passes/ending_test.hpp"
#include "render/formula/passes/lowering.hpp"
#include "render/formula/passes/tangents.hpp"

namespace hadal {
namespace {

// The table of constants has pi, the view's inputs, the parameters, and then the graph's own.
constexpr size_t first_parameter = 1 + view_input_count;
constexpr size_t most_kept_values = 16;
constexpr uint32_t most_quick_instructions = 12;

size_t constant_index(const Graph& graph, const Node& leaf) {
    if (leaf.op == Op::pi) return 0;
    const size_t own = leaf.op == Op::constant ? graph.parameters().size() : 0;
    return leaf.operands[0] + (leaf.op == Op::view ? 1 : first_parameter + own);
}

Vec2 rounded_value(const ComplexDecimal& value) { return {value.re.to_double(), value.im.to_double()}; }

bool is_quick_op(Op op) {
    return std::ranges::count(std::array{Op::sqrt, Op::exp, Op::log, Op::sin, Op::cos, Op::modulus, Op::divide,
                                         Op::power, Op::divide_by_real},
                              op) == 0;
}

// The values that the step reads and that are the same in every step, each with a register from `first` on.
std::vector<Placed> kept_values(const Graph& graph, const std::vector<Placed>& outputs, int first, size_t most) {
    const std::vector<bool> varies = varying_nodes(graph);
    std::vector<bool> wanted(varies.size());
    for (const Placed& output : outputs) wanted[output.node] = true;
    std::vector<Placed> kept;
    for (auto id = static_cast<NodeId>(varies.size()); id-- > 0;) {
        const auto [op, operands] = graph.nodes()[id];
        if (!wanted[id] || op == Op::c) continue;
        if (!varies[id] && kept.size() < most) {
            kept.push_back({id, first++});
        } else {
            for (int i = 0; i < operand_count(op); ++i) wanted[operands[i]] = true;
        }
    }
    return kept;
}

// What each routine computes, and where it leaves it.
struct RoutineOutputs {
    std::vector<Placed> start;
    std::vector<Placed> slopes;
    std::vector<Placed> setup;
    std::vector<Placed> step;  // the last two are the sides of the test

    RoutineOutputs(Graph& graph, const FormulaLayout& layout, const EndingTest& test) {
        for (int i = 0; i < layout.variables; ++i) {
            start.push_back({graph.variables[i].start.value_or(graph.number("0")), layout.next(i)});
            step.push_back({graph.variables[i].next, layout.next(i)});
        }
        for (int k = 0; k < layout.criteria; ++k) {
            setup.push_back({test.criteria[k].threshold, layout.threshold(k)});
            step.push_back({test.criteria[k].measure, layout.measure(k)});
        }
        step.insert(step.end(), {{test.low}, {test.high}});
        if (layout.start_kind != StartKind::given) {
            const NodeId slope = derivative(graph, graph.variables.front().next);
            slopes = {{slope, layout.next(0)},
                      {graph.add(Op::divide, slope, derivative(graph, slope)), layout.measure(0)}};
        }
        for (std::vector<Placed>* outputs : {&start, &slopes, &setup, &step}) lower(graph, *outputs);
    }
};

// Fills in the layout's routines too.
std::vector<Instruction> assembled(Graph& graph, RoutineOutputs outputs, size_t most_kept, FormulaLayout& layout) {
    std::vector<Placed> inputs{{graph.add(Op::c), layout.c()}};
    for (int i = 0; i < layout.variables; ++i) inputs.push_back({graph.variable(i), i});
    if (layout.has_tangents()) inputs.push_back({spacings_leaf(graph), layout.spacings()});
    const std::vector<Placed> kept = kept_values(graph, outputs.step, layout.first_free(), most_kept);
    const int first_free = layout.first_free() + static_cast<int>(kept.size());
    outputs.setup.insert(outputs.setup.end(), kept.begin(), kept.end());

    std::vector<Instruction> code;
    Assembler assembler(graph, code, formula_registers, constant_index);
    layout.start = assembler.assemble(inputs, outputs.start, layout.first_free());
    layout.slopes = assembler.assemble(inputs, outputs.slopes, layout.first_free());
    layout.setup = assembler.assemble(inputs, outputs.setup, first_free);
    inputs.insert(inputs.end(), kept.begin(), kept.end());
    layout.step = assembler.assemble(inputs, outputs.step, first_free);
    layout.test_low = static_cast<uint8_t>(*outputs.step.rbegin()[1].at);
    layout.test_high = static_cast<uint8_t>(*outputs.step.back().at);
    layout.is_quick = layout.step.end - layout.step.first <= most_quick_instructions &&
                      std::ranges::all_of(std::span(code).subspan(layout.step.first), is_quick_op, &Instruction::op);
    return code;
}

}  // namespace

FormulaProgram::FormulaProgram(Graph graph, const FormulaProgram* plain) {
    graph.allow_derived_nodes();
    const EndingTest test = ending_test(graph);
    layout_.orbit_variables = static_cast<int>(graph.variables.size());
    if (plain != nullptr) add_tangents(graph, test.criteria);
    layout_.variables = static_cast<int>(graph.variables.size());
    layout_.criteria = static_cast<int>(test.criteria.size());
    for (int k = 0; k < layout_.criteria; ++k) layout_.measures_size[k] = test.criteria[k].is_size;
    layout_.start_kind = graph.variables.front().start ? StartKind::given : StartKind::critical_point;
    layout_.test_allows_equal = test.allows_equal;
    layout_.has_wide_limit = test.radius > 128 * std::numbers::sqrt2;

    const RoutineOutputs outputs(graph, layout_, test);
    try {
        code_ = assembled(graph, outputs, most_kept_values, layout_);
    } catch (const InputError&) {  // kept values take registers from the step
        code_ = assembled(graph, outputs, 0, layout_);
    }
    if (plain != nullptr) layout_.is_quick = plain->layout_.is_quick;  // which decides where rounds end

    constants_.push_back({std::numbers::pi, 0});
    constants_.resize(first_parameter + graph.parameters().size());
    std::ranges::transform(graph.constants(), std::back_inserter(constants_), rounded_value);
}

std::vector<Vec2> FormulaProgram::constants(const std::vector<Parameter>& parameters, const ViewInputs& view) const {
    std::vector<Vec2> values = constants_;
    std::ranges::copy(view, values.begin() + 1);
    for (size_t i = 0; i < parameters.size(); ++i) values[first_parameter + i] = rounded_value(parameters[i].value);
    return values;
}

std::vector<double> FormulaProgram::thresholds(const std::vector<Parameter>& parameters) const {
    const std::vector<Vec2> values = constants(parameters);
    Registers<double> registers;
    HostMachine{{code_.data(), values.data(), layout_}, {}}.prepare(registers, {1, 0});
    std::vector<double> result(layout_.criteria);
    for (int k = 0; k < layout_.criteria; ++k) result[k] = registers[layout_.threshold(k)].x;
    return result;
}

bool FormulaProgram::suits_floats(const std::vector<Parameter>& parameters) const {
    const auto is_within = [](double size, double least) { return size == 0 || (size > least && size < 1e30); };
    return std::ranges::all_of(constants(parameters), [&](Vec2 value) { return is_within(taxicab(value), 1e-30); }) &&
           std::ranges::all_of(thresholds(parameters), [&](double value) { return is_within(std::abs(value), 1e-13); });
}

// A critical point that three unrelated values of c share is taken to be that of all, and is then found only once.
HostMachine FormulaProgram::machine(const std::vector<Vec2>& values) const {
    HostMachine machine{{code_.data(), values.data(), layout_}, {}};
    if (layout_.start_kind == StartKind::given) return machine;
    const auto start_for = [&](Vec2 c) {
        Registers<double> registers;
        registers[layout_.c()] = c;
        return machine.critical_point(registers);
    };
    machine.fixed_start = start_for({0.318, 0.271});
    const auto agrees = [&](Vec2 c) { return length(start_for(c) - machine.fixed_start) < 1e-7; };
    if (agrees({-1.234, 0.577}) && agrees({1.414, -1.618})) machine.code.shape.start_kind = StartKind::fixed;
    return machine;
}

}  // namespace hadal
