// Runs the instructions that step a sample's offsets, on plain numbers or on wide ones. For host and device.
#pragma once

#include <type_traits>

#include "render/formula/interpreter.hpp"
#include "render/math/offset_functions.hpp"

namespace hadal {

constexpr int most_deep_variables = 8;
constexpr int most_phases = 16;

// A shape says what formulas a stage has room for. A GPU sets aside its registers for every thread that it could run.
template <int Capacity>
struct TypedShape {
    static constexpr int capacity = Capacity;  // for variables
    static constexpr int registers = Capacity <= few_variables ? 96 : 256;
    static constexpr bool is_cycle = false;
    HADAL_HD static constexpr bool has(Op /*op*/) { return true; }
};

// For the built-in cycles of folds and powers, which have z alone and no test.
struct CycleShape {
    static constexpr int capacity = 1;
    static constexpr int registers = 32;
    static constexpr bool is_cycle = true;
    HADAL_HD static constexpr bool has(Op op) {
        return op == Op::negate || op == Op::square || op == Op::conj || op == Op::flip || op == Op::copy ||
               op == Op::add || op == Op::multiply || op == Op::multiply_by_real || op == Op::square_add ||
               op == Op::multiply_add || op == Op::mirror || op == Op::fold_offset;
    }
};

// All of an offset program but its instructions. Its registers begin with the inputs and then the results.
struct OffsetLayout {
    Routine start;               // gives the first offsets and spacings as the next ones
    Routine steps[most_phases];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    int phases = 1;
    int variables = 1;
    int criteria = 0;
    int columns = 0;                   // of the reference's table
    int constants = 0;                 // for each phase
    bool may_fall_to_start = false;    // see LookAhead
    bool may_overflow_within = false;  // a step has an exponential
    // For each variable, a bit for itself and for each that its value reaches in time.
    uint8_t feeds[most_deep_variables]{};  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    // The spacings also serve for the gradient of the count. A formula that is not holomorphic then needs crosses too,
    // which are the derivatives at a right angle to those. A measure's slope is half its derivatives by the two.
    bool has_tangents = false;
    bool has_crosses = false;

    [[nodiscard]] HADAL_HD static constexpr int point_offset() { return 0; }
    [[nodiscard]] HADAL_HD static constexpr int point_spacing() { return 1; }
    // As an input, the point is the variable -1.
    [[nodiscard]] HADAL_HD static constexpr int offset(int variable) { return 2 + 2 * variable; }
    [[nodiscard]] HADAL_HD static constexpr int spacing(int variable) { return 3 + 2 * variable; }
    [[nodiscard]] HADAL_HD constexpr int next_offset(int variable) const { return offset(variables) + 3 * variable; }
    [[nodiscard]] HADAL_HD constexpr int next_spacing(int variable) const { return next_offset(variable) + 1; }
    // With the next offset itself, it bounds the sizes of that one's terms.
    [[nodiscard]] HADAL_HD constexpr int terms(int variable) const { return next_offset(variable) + 2; }
    [[nodiscard]] HADAL_HD constexpr int goes_on() const { return next_offset(variables); }
    [[nodiscard]] HADAL_HD constexpr int measure(int criterion) const { return goes_on() + 1 + criterion; }
    [[nodiscard]] HADAL_HD constexpr int slope(int criterion) const { return measure(criteria) + criterion; }
    [[nodiscard]] HADAL_HD constexpr int point_cross() const { return slope(has_tangents ? criteria : 0); }
    [[nodiscard]] HADAL_HD constexpr int cross(int variable) const { return point_cross() + 1 + variable; }
    [[nodiscard]] HADAL_HD constexpr int next_cross(int variable) const { return cross(variables) + variable; }
    [[nodiscard]] HADAL_HD constexpr int first_free() const {
        return has_crosses ? next_cross(variables) : point_cross();
    }

    // The table's first columns: the variables, their distances from where a sample would rebase, and the measures.
    [[nodiscard]] HADAL_HD static constexpr int value_column(int variable) { return variable; }
    [[nodiscard]] HADAL_HD constexpr int gap_column(int variable) const { return variables + variable; }
    [[nodiscard]] HADAL_HD constexpr int measure_column(int criterion) const { return 2 * variables + criterion; }
};

template <class Value, class Shape>
struct OffsetRegisters {
    union {
        Value values[Shape::registers];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    };

    HADAL_HD OffsetRegisters() {}  // NOLINT: clearing them would cost more than most steps
    [[nodiscard]] HADAL_HD Value at(int index) const { return values[index]; }
    HADAL_HD void set(int index, Value value) { values[index] = value; }
};

template <Op op, class Real>
HADAL_HD Complex<Real> compute_offset(Complex<Real> a, Complex<Real> b, Complex<Real> c) {
    if constexpr (op == Op::exp_rest) {
        return a * a * exp_curvature(a);
    } else if constexpr (op == Op::log_rest) {
        return a * a * log_curvature(a);
    } else if constexpr (op == Op::log_one_plus) {
        return log_of_one_plus(a);
    } else if constexpr (op == Op::unless_overflow) {
        return a;  // a plain step that overflows is taken again
    } else if constexpr (op == Op::fold_offset) {
        return {change_of_size(b.x, a.x), a.y};
    } else {
        return compute<op>(a, b, c);
    }
}

template <Op op, class Real>
HADAL_HD WideComplex<Real> compute_offset(WideComplex<Real> a, WideComplex<Real> b, WideComplex<Real> c) {
    using Value = WideComplex<Real>;
    [[maybe_unused]] constexpr Complex<Real> none{};
    [[maybe_unused]] constexpr Value one{{Real(1.0F), Real{}}, 0};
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
        if (a.exponent < 4) return settled(a * a * Value{exp_curvature(clamped(a)), 0});
        return settled(wide_exp(clamped(a)) - a - one);
    }
    if constexpr (op == Op::log_rest) {
        if (a.exponent < 4) return settled(a * a * Value{log_curvature(clamped(a)), 0});
        return settled(Value{wide_log(a + one), 0} - a);
    }
    if constexpr (op == Op::log_one_plus) {
        if (a.exponent < -3) return settled(a + a * a * Value{log_curvature(clamped(a)), 0});
        return widened(wide_log((a + one).normalized()));
    }
    if constexpr (op == Op::unless_overflow)
        return b.exponent > RealTraits<double>::max_exponent ? Value{{not_a_number<Real>(), 0}, 0} : a;
    if constexpr (op == Op::fold_offset) {
        const Real reference = scaled(b.mantissa.x, min(b.exponent - a.exponent, 8));
        return Value{{change_of_size(reference, a.mantissa.x), a.mantissa.y}, a.exponent}.normalized();
    }
    // These commute with a change of scale.
    if constexpr (op == Op::re || op == Op::im)
        return Value{compute<op>(a.mantissa, none, none), a.exponent}.normalized();
    if constexpr (op == Op::negate || op == Op::copy || op == Op::conj || op == Op::fold || op == Op::flip ||
                  op == Op::mirror)
        return {compute<op>(a.mantissa, b.mantissa, none), a.exponent};
}

// clang-format off
#define HADAL_OFFSET_OPS(X)                                                                                           \
    X(negate) X(square) X(sqrt) X(conj) X(re) X(im) X(fold) X(flip) X(floor) X(copy) X(exp_rest) X(log_rest) X(add)   \
    X(subtract) X(multiply) X(divide) X(less) X(less_equal) X(square_add) X(select) X(multiply_add)                   \
    X(multiply_by_real) X(divide_by_real) X(mirror) X(fold_offset) X(log_one_plus) X(unless_overflow)
// clang-format on

// The reference's values are leaves: Op::parameter is a column of the present row, and any other is the same in all
// rows of a phase. Those of moderate size are stored with an exponent of 0, so that the mantissa is the plain number.
template <class Value, class Real>
HADAL_HD Value loaded(const WideComplex<Real>& stored) {
    if constexpr (std::is_same_v<Value, Complex<Real>>) {
        return stored.mantissa;
    } else {
        return stored.normalized();
    }
}

template <class Real, class Shape>
struct OffsetInterpreter {
    using Stored = WideComplex<Real>;

    static constexpr bool finds_periods = true;

    const Instruction* instructions = nullptr;
    const Stored* constants = nullptr;
    OffsetLayout shape;

    [[nodiscard]] HADAL_HD const OffsetLayout& layout() const { return shape; }

    template <class Value>
    HADAL_HD void start(Value* registers, const Stored* row) const {
        interpret(shape.start, registers, row, constants);
    }
    template <class Value>
    HADAL_HD void step(int phase, Value* registers, const Stored* row) const {
        interpret(shape.steps[phase], registers, row, constants + phase * shape.constants);
    }

private:
    template <class Value>
    HADAL_HD_CALLED void interpret(Routine routine, Value* registers, const Stored* row, const Stored* fixed) const {
        for (uint32_t at = routine.first; at != routine.end; ++at) {
            const auto [op, result, a, b, c, index] = instructions[at];
            switch (op) {
#define HADAL_CASE(name)                                                                            \
    case Op::name:                                                                                  \
        if constexpr (Shape::has(Op::name))                                                         \
            registers[result] = compute_offset<Op::name>(registers[a], registers[b], registers[c]); \
        break;
                HADAL_OFFSET_OPS(HADAL_CASE)
#undef HADAL_CASE
                default: registers[result] = loaded<Value>((op == Op::parameter ? row : fixed)[index]);
            }
        }
    }
};

}  // namespace hadal
