#include "render/formula/cuda_source.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

#include "render/formula/colouring/colouring_program.hpp"

namespace hadal {
namespace {

constexpr size_t most_compiled_wide_instructions = 100;

using LeafSource = std::function<std::string(Op, int index)>;

std::string reference_source(Op op, int index) {
    return fmt::format("loaded<Value>({}[{}])", op == Op::parameter ? "row" : "fixed", index);
}

// The compiler can fold the text's own numbers, above all the 0 and 1 of its logic. The others are read from `table`.
LeafSource constant_source(std::span<const Vec2> constants, const std::string& table) {
    return [=](Op op, int index) {
        const Vec2 value = constants[index];
        return op == Op::constant && taxicab(value) < 1e30
                   ? fmt::format("Complex<Real>{{Real({:a}), Real({:a})}}", value.x, value.y)
                   : fmt::format("{}[{}]", table, index);
    };
}

std::string routine_source(std::span<const Instruction> instructions, const Routine& routine, const char* function,
                           const LeafSource& leaf) {
    std::string text;
    for (const auto [op, result, a, b, c, index] : instructions.subspan(routine.first, routine.end - routine.first)) {
        const std::string value = operand_count(op) == 0 ? leaf(op, index)
                                                         : fmt::format("{}<Op({})>(v[{}], v[{}], v[{}])", function,
                                                                       static_cast<int>(op), a, b, c);
        text += fmt::format("v[{}] = {};\n", result, value);
    }
    return text;
}

}  // namespace

std::string compiled_source(std::span<const Instruction> instructions, const FormulaLayout& layout,
                            std::span<const Vec2> constants) {
    const LeafSource leaf = constant_source(constants, "this->constants");
    const auto source_of = [&](const Routine& routine) {
        return routine_source(instructions, routine, "compute", leaf);
    };
    return fmt::format(
        R"(template <class Real>
struct Compiled : Interpreter<Real> {{
static constexpr bool is_compiled = true;
HADAL_HD static constexpr FormulaLayout layout() {{
return {{{{}}, {{}}, {{}}, {{}}, {}, {}, {{{}}}, StartKind({}), {}, {}, {}, {}, {}, {}}};
}}
template <Routine FormulaLayout::* Which>
HADAL_HD void run(Registers<Real>& v) const {{
if constexpr (Which == &FormulaLayout::start) {{
{}}} else if constexpr (Which == &FormulaLayout::slopes) {{
{}}} else if constexpr (Which == &FormulaLayout::setup) {{
{}}} else {{
{}}}
}}
}};
)",
        layout.variables, layout.criteria, fmt::join(layout.measures_size, ", "), static_cast<int>(layout.start_kind),
        layout.test_low, layout.test_high, layout.test_allows_equal, layout.is_quick, layout.has_wide_limit,
        layout.orbit_variables, source_of(layout.start), source_of(layout.slopes), source_of(layout.setup),
        source_of(layout.step));
}

std::string compiled_source(std::span<const Instruction> instructions, const OffsetLayout& layout) {
    std::map<uint32_t, std::string> labels;  // by the routine's first instruction
    const std::span steps(&layout.steps[0], layout.phases);
    for (size_t phase = 1; phase < steps.size(); ++phase) labels[steps[phase].first] += fmt::format("case {}: ", phase);
    labels[steps[0].first] = "default: ";
    std::string cases;
    for (const auto& [first, label] : labels) {
        const Routine routine = *std::ranges::find(steps, first, &Routine::first);
        cases += label + routine_source(instructions, routine, "compute_offset", reference_source) + "break;\n";
    }
    // Wide steps are slow to compile. A typed formula in doubles seldom needs them before a zoom of 1e150.
    const bool is_short = instructions.size() <= most_compiled_wide_instructions;
    return fmt::format(R"(template <class Real, class Shape, bool FindsPeriods>
struct CompiledOffsets : OffsetInterpreter<Real, Shape> {{
static constexpr bool finds_periods = FindsPeriods;
HADAL_HD static constexpr OffsetLayout layout() {{ return {{{{}}, {{}}, {}, {}, {}, {}, {}, {}, {}, {{{}}}, {}, {}}}; }}
template <class Value>
HADAL_HD void step(int phase, Value* v, const WideComplex<Real>* row) const {{
if constexpr (({} && (Shape::is_cycle || !std::is_same_v<Real, double>)) || std::is_same_v<Value, Complex<Real>>) {{
[[maybe_unused]] const WideComplex<Real>* fixed = this->constants + phase * layout().constants;
switch (phase) {{
{}}}
}} else {{
OffsetInterpreter<Real, Shape>::step(phase, v, row);
}}
}}
}};
)",
                       layout.phases, layout.variables, layout.criteria, layout.columns, layout.constants,
                       layout.may_fall_to_start, layout.may_overflow_within, fmt::join(layout.feeds, ", "),
                       layout.has_tangents, layout.has_crosses, is_short, cases);
}

std::string compiled_source(std::span<const TypedColouring> colourings) {
    std::array<std::string, 4> cases;  // of the traits and of each routine
    int first_variable = 0;
    for (size_t k = 0; k < colourings.size(); ++k) {
        const ColouringProgram& program = colourings[k].program();
        const ColouringLayout& layout = program.layout();
        std::vector<Vec2> constants;
        for (const auto [x, y] : program.constants(colourings[k].parameters())) constants.push_back({x, y});
        const LeafSource leaf = constant_source(constants, fmt::format("all[{}].machine.constants()", k));
        const auto source_of = [&](const Routine& routine) {
            return routine_source(program.code(), routine, "compute", leaf);
        };
        std::string enter;
        std::string keep;
        for (int i = 0; i < layout.variables; ++i, ++first_variable) {
            enter += fmt::format("v[{}] = variables[{}];\n", ColouringLayout::variable(i), first_variable);
            keep += fmt::format("variables[{}] = v[{}];\n", first_variable, layout.next(i));
        }
        const auto [steps, outside, inside, kind] = layout.traits;
        cases[0] += fmt::format("case {}: return {{{}U, {}, {}}};\n", k, steps, outside, inside);
        cases[1] += fmt::format("case {}:\n{}{}break;\n", k, source_of(layout.start), keep);
        cases[2] += fmt::format("case {}:\n{}{}{}break;\n", k, enter, source_of(layout.step), keep);
        cases[3] += fmt::format("case {}:\n{}{}return v[{}].x;\n", k, enter, source_of(layout.value), layout.next(0));
    }
    return fmt::format(R"(struct CompiledColourings : InterpretedColourings {{
using Real = float;
HADAL_HD static constexpr int count() {{ return {}; }}
HADAL_HD static constexpr ColouringTraits traits(int k) {{
switch (k) {{
default: {}}}
}}
HADAL_HD void start(int k, Registers<Real>& v, Complex<Real>* variables) const {{
switch (k) {{
default: {}}}
}}
HADAL_HD void step(int k, Registers<Real>& v, Complex<Real>* variables) const {{
switch (k) {{
default: {}}}
}}
HADAL_HD Real value(int k, Registers<Real>& v, const Complex<Real>* variables) const {{
switch (k) {{
default: {}}}
}}
}};
)",
                       colourings.size(), cases[0], cases[1], cases[2], cases[3]);
}

}  // namespace hadal
