// Runs the instructions that step a sample's offsets, on doubles or on wide ones. For host and device.
#pragma once

#include "render/formula/interpreter.hpp"
#include "render/math/offset_functions.hpp"

namespace hadal {

// For a stage with room for so many variables. A GPU sets aside this memory for every thread that it could run.
template <int Capacity>
constexpr int offset_registers = Capacity <= 2 ? 96 : 256;
constexpr int most_deep_variables = 8;

// All of an offset program but its instructions. Its registers begin with the inputs and then the results.
struct OffsetLayout {
    Routine start;  // gives the first offsets and spacings as the next ones
    Routine step;
    int variables = 1;
    int criteria = 0;
    int columns = 0;                 // of the reference's table
    bool may_fall_to_start = false;  // see LookAhead
    // For each variable, a bit for itself and for each that its value reaches in time.
    uint8_t feeds[most_deep_variables]{};  // NOLINT(*-avoid-c-arrays): std::array is not for device code

    [[nodiscard]] HADAL_HD static constexpr int point_offset() { return 0; }
    [[nodiscard]] HADAL_HD static constexpr int point_spacing() { return 1; }
    [[nodiscard]] HADAL_HD static constexpr int offset(int variable) { return 2 + 2 * variable; }
    [[nodiscard]] HADAL_HD static constexpr int spacing(int variable) { return 3 + 2 * variable; }
    [[nodiscard]] HADAL_HD constexpr int next_offset(int variable) const { return offset(variables) + 3 * variable; }
    [[nodiscard]] HADAL_HD constexpr int next_spacing(int variable) const { return next_offset(variable) + 1; }
    // The sum of the sizes of the next offset's terms.
    [[nodiscard]] HADAL_HD constexpr int terms(int variable) const { return next_offset(variable) + 2; }
    [[nodiscard]] HADAL_HD constexpr int goes_on() const { return next_offset(variables); }
    [[nodiscard]] HADAL_HD constexpr int measure(int criterion) const { return goes_on() + 1 + criterion; }
    [[nodiscard]] HADAL_HD constexpr int first_free() const { return measure(criteria); }

    // The table's first columns: the variables, their distances from where a sample would rebase, and the measures.
    [[nodiscard]] HADAL_HD static constexpr int value_column(int variable) { return variable; }
    [[nodiscard]] HADAL_HD constexpr int gap_column(int variable) const { return variables + variable; }
    [[nodiscard]] HADAL_HD constexpr int measure_column(int criterion) const { return 2 * variables + criterion; }
};

template <class Value, int Capacity>
struct OffsetRegisters {
    union {
        Value values[offset_registers<Capacity>];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    };

    HADAL_HD OffsetRegisters() {}  // NOLINT: clearing them would cost more than most steps
    [[nodiscard]] HADAL_HD Value at(int index) const { return values[index]; }
    HADAL_HD void set(int index, Value value) { values[index] = value; }
};

template <Op op>
HADAL_HD Vec2 compute_offset(Vec2 a, Vec2 b, Vec2 c) {
    if constexpr (op == Op::exp_rest) {
        return a * a * exp_curvature(a);
    } else if constexpr (op == Op::log_rest) {
        return a * a * log_curvature(a);
    } else {
        return compute<op>(a, b, c);
    }
}

template <Op op>
HADAL_HD WideValue compute_offset(WideValue a, WideValue b, WideValue c) {
    [[maybe_unused]] constexpr Vec2 none;
    [[maybe_unused]] constexpr WideValue one{{1, 0}, 0};
    if constexpr (op == Op::square) return settled(a * a);
    if constexpr (op == Op::sqrt) return settled(wide_sqrt(a));
    if constexpr (op == Op::floor) return a.exponent > 60 ? a : widened(compute<op>(clamped(a), none, none));
    if constexpr (op == Op::add) return settled(a + b);
    if constexpr (op == Op::subtract) return settled(a - b);
    if constexpr (op == Op::multiply || op == Op::multiply_by_real) return settled(a * b);
    if constexpr (op == Op::divide || op == Op::divide_by_real) return settled(wide_quotient(a, b));
    if constexpr (op == Op::less || op == Op::less_equal) return widened(compute<op>((a - b).mantissa, none, none));
    if constexpr (op == Op::square_add) return settled(a * a + b);
    if constexpr (op == Op::select) return a.mantissa.x != 0 ? b : c;
    if constexpr (op == Op::multiply_add) return settled(a * b + c);
    if constexpr (op == Op::exp_rest) {
        if (a.exponent < 4) return settled(a * a * WideValue{exp_curvature(clamped(a)), 0});
        return settled(wide_exp(clamped(a)) - a - one);
    }
    if constexpr (op == Op::log_rest) {
        if (a.exponent < 4) return settled(a * a * WideValue{log_curvature(clamped(a)), 0});
        const WideValue sum = a + one;
        return settled(WideValue{complex_log(sum.mantissa) + Vec2{sum.exponent * Ln2::high, 0}, 0} - a);
    }
    // These commute with a change of scale.
    if constexpr (op == Op::negate || op == Op::copy || (op >= Op::conj && op <= Op::flip))
        return WideValue{compute<op>(a.mantissa, none, none), a.exponent}.normalized();
}

// clang-format off
#define HADAL_OFFSET_OPS(X)                                                                                           \
    X(negate) X(square) X(sqrt) X(conj) X(re) X(im) X(fold) X(flip) X(floor) X(copy) X(exp_rest) X(log_rest) X(add)   \
    X(subtract) X(multiply) X(divide) X(less) X(less_equal) X(square_add) X(select) X(multiply_add)              \
    X(multiply_by_real) X(divide_by_real)
// clang-format on

// The reference's values are leaves: Op::parameter is a column of the present row, and Op::view is the same in all.
// Those of moderate size are stored with an exponent of 0, so that the mantissa is the plain number.
struct OffsetInterpreter {
    static constexpr bool is_compiled = false;

    const Instruction* instructions = nullptr;
    const WideValue* constants = nullptr;
    OffsetLayout shape;

    [[nodiscard]] HADAL_HD const OffsetLayout& layout() const { return shape; }

    HADAL_HD void step_plainly(Vec2* registers, const WideValue* row) const { interpret(shape.step, registers, row); }

    template <class Value>
    HADAL_HD_CALLED void interpret(Routine routine, Value* registers, const WideValue* row) const {
        for (uint32_t at = routine.first; at != routine.end; ++at) {
            const auto [op, result, a, b, c, index] = instructions[at];
            switch (op) {
#define HADAL_CASE(name) \
    case Op::name: registers[result] = compute_offset<Op::name>(registers[a], registers[b], registers[c]); break;
                HADAL_OFFSET_OPS(HADAL_CASE)
#undef HADAL_CASE
                default: load(registers[result], (op == Op::view ? constants : row)[index]);
            }
        }
    }

private:
    HADAL_HD static void load(Vec2& to, const WideValue& from) { to = from.mantissa; }
    HADAL_HD static void load(WideValue& to, const WideValue& from) { to = from.normalized(); }
};

}  // namespace hadal
