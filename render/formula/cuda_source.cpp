#include "render/formula/cuda_source.hpp"

#include <fmt/format.h>

#include <functional>

namespace hadal {
namespace {

using LeafSource = std::function<std::string(Op, int index)>;

std::string reference_source(Op op, int index) {
    return fmt::format("{}[{}].mantissa", op == Op::view ? "constants" : "row", index);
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
    // The compiler can fold the text's own numbers, above all the 0 and 1 of its logic.
    const auto leaf = [&](Op op, int index) {
        const Vec2 value = constants[index];
        return op == Op::constant && taxicab(value) < 1e30
                   ? fmt::format("Complex<Real>{{Real({:a}), Real({:a})}}", value.x, value.y)
                   : fmt::format("this->constants[{}]", index);
    };
    const auto source_of = [&](const Routine& routine) {
        return routine_source(instructions, routine, "compute", leaf);
    };
    return fmt::format(
        R"(template <class Real>
struct Compiled : Interpreter<Real> {{
static constexpr bool is_compiled = true;
HADAL_HD static constexpr FormulaLayout layout() {{
return {{{{}}, {{}}, {{}}, {{}}, {}, {}, {{{}}}, StartKind({}), {}, {}, {}, {}, {}}};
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
        source_of(layout.start), source_of(layout.slopes), source_of(layout.setup), source_of(layout.step));
}

std::string compiled_source(std::span<const Instruction> instructions, const OffsetLayout& layout) {
    return fmt::format(R"(struct CompiledOffsets : OffsetInterpreter {{
static constexpr bool is_compiled = true;
HADAL_HD static constexpr OffsetLayout layout() {{ return {{{{}}, {{}}, {}, {}, {}, {}, {{{}}}}}; }}
HADAL_HD void step_plainly(Vec2* v, const WideValue* row) const {{
{}}}
}};
)",
                       layout.variables, layout.criteria, layout.columns, layout.may_fall_to_start,
                       fmt::join(layout.feeds, ", "),
                       routine_source(instructions, layout.step, "compute_offset", reference_source));
}

}  // namespace hadal
