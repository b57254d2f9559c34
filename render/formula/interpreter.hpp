// Runs a formula's graph, compiled to instructions on a small file of registers. For host and device.
#pragma once

#include "render/formula/op.hpp"
#include "render/math/complex_functions.hpp"

// Inlined at every use, the interpreter would be most of the program's code. In the CPU's loops the tag gives each
// instruction set a copy under a name of its own.
#ifdef __CUDACC__
#define HADAL_HD_CALLED __host__ __device__ __noinline__
#elif defined(HADAL_ISA_TAG)
#define HADAL_HD_CALLED [[gnu::noinline, gnu::abi_tag(HADAL_ISA_TAG)]]
#else
#define HADAL_HD_CALLED HADAL_HD
#endif

namespace hadal {

constexpr int formula_registers = 64;
// Most formulas have no more, and their samples then take less room in the queues.
constexpr int few_variables = 2;

// One whose operation is a leaf loads a constant.
struct alignas(8) Instruction {
    Op op = Op::constant;
    uint8_t result = 0;  // these four are registers
    uint8_t a = 0;
    uint8_t b = 0;
    uint8_t c = 0;
    uint16_t index = 0;  // of the constant
    bool operator==(const Instruction&) const = default;
};

// Some instructions of a program.
struct Routine {
    uint32_t first = 0;
    uint32_t end = 0;
};

// A comparison in the formula's test, between what it measures and a threshold. The smooth count comes from these.
constexpr int most_criteria = 2;

enum class StartKind : uint8_t {
    given,           // by the formula
    fixed,           // at a critical point that is the same for every c
    critical_point,  // at one that moves with c
};

// All of a compiled formula but its instructions and constants. Register i holds variable i, and the others with a
// fixed meaning follow.
struct FormulaLayout {
    Routine start;   // gives each variable's start as its next value
    Routine slopes;  // gives the derivative of z's next value, as that, and Newton's move to its root as measure 0
    Routine setup;   // gives the thresholds, and other values that every step of an orbit reads
    Routine step;    // gives the next values, the measures, and the two sides of the test
    int variables = 1;
    int criteria = 0;
    bool measures_size[most_criteria]{};  // NOLINT(*-avoid-c-arrays): a modulus or its square, so never negative
    StartKind start_kind = StartKind::given;
    // The orbit goes on while the real part of one register is below that of another, or also while they are equal.
    uint8_t test_low = 0;
    uint8_t test_high = 0;
    bool test_allows_equal = false;
    bool is_quick = false;        // a step costs little beside the work between two rounds
    bool has_wide_limit = false;  // the test passes wherever both parts of z are under 128
    // The formula's own variables. If it carries its derivative, those are followed by the measures' half gradients,
    // the same from the step before, and the variables' tangents along the real axis and perhaps the imaginary one.
    int orbit_variables = 1;

    [[nodiscard]] HADAL_HD constexpr bool has_tangents() const { return variables > orbit_variables; }
    [[nodiscard]] HADAL_HD constexpr bool has_crosses() const { return variables > cross(0); }
    [[nodiscard]] HADAL_HD constexpr int slope(int criterion) const { return orbit_variables + criterion; }
    [[nodiscard]] HADAL_HD constexpr int slope_before(int criterion) const { return slope(criteria) + criterion; }
    [[nodiscard]] HADAL_HD constexpr int tangent(int variable) const { return slope_before(criteria) + variable; }
    [[nodiscard]] HADAL_HD constexpr int cross(int variable) const { return tangent(orbit_variables) + variable; }

    [[nodiscard]] HADAL_HD constexpr int c() const { return variables; }
    [[nodiscard]] HADAL_HD constexpr int next(int variable) const { return c() + 1 + variable; }
    [[nodiscard]] HADAL_HD constexpr int measure(int criterion) const { return next(variables) + criterion; }
    [[nodiscard]] HADAL_HD constexpr int threshold(int criterion) const { return measure(most_criteria) + criterion; }
    [[nodiscard]] HADAL_HD constexpr int spacings() const { return threshold(most_criteria); }
    [[nodiscard]] HADAL_HD constexpr int first_free() const { return spacings() + (has_tangents() ? 1 : 0); }
};

template <class Real>
struct Registers {
    union {
        Complex<Real> values[formula_registers];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    };

    HADAL_HD Registers() {}  // NOLINT: clearing them would cost more than most steps
    HADAL_HD Complex<Real>& operator[](int index) { return values[index]; }
};

// What an operation does. It ignores the operands that it lacks.
template <Op op, class Real>
HADAL_HD Complex<Real> compute(Complex<Real> a, Complex<Real> b, Complex<Real> c) {
    [[maybe_unused]] constexpr Real yes(1.0F);
    if constexpr (op == Op::negate) return {-a.x, -a.y};
    if constexpr (op == Op::square) return {mul_add(a.x, a.x, -(a.y * a.y)), (a.x + a.x) * a.y};
    if constexpr (op == Op::sqrt) return complex_sqrt(a);
    if constexpr (op == Op::exp) return complex_exp(a);
    if constexpr (op == Op::log) return complex_log(a);
    if constexpr (op == Op::sin || op == Op::cos) return complex_sin_cos(a, op == Op::cos);
    if constexpr (op == Op::conj) return {a.x, -a.y};
    if constexpr (op == Op::re) return {a.x, 0};
    if constexpr (op == Op::im) return {a.y, 0};
    if constexpr (op == Op::norm) return {norm(a), 0};
    if constexpr (op == Op::modulus) return {complex_modulus(a), 0};
    if constexpr (op == Op::fold) return {abs(a.x), abs(a.y)};
    if constexpr (op == Op::flip) return {a.y, a.x};
    if constexpr (op == Op::floor) return {floor_of(a.x), floor_of(a.y)};
    if constexpr (op == Op::fold_real) return {abs(a.x), a.y};
    if constexpr (op == Op::copy) return a;
    if constexpr (op == Op::is_finite) return {is_finite(a) ? yes : 0, 0};
    if constexpr (op == Op::add) return a + b;
    if constexpr (op == Op::subtract) return a - b;
    if constexpr (op == Op::multiply) return a * b;
    if constexpr (op == Op::divide) return complex_quotient(a, b);
    if constexpr (op == Op::power) return complex_power(a, b);
    if constexpr (op == Op::less) return {a.x < b.x ? yes : 0, 0};
    if constexpr (op == Op::less_equal) return {a.x <= b.x ? yes : 0, 0};
    if constexpr (op == Op::multiply_by_real) return a * b.x;
    if constexpr (op == Op::divide_by_real) return {a.x / b.x, a.y / b.x};
    if constexpr (op == Op::square_add)
        return {mul_add(a.x, a.x, mul_add(-a.y, a.y, b.x)), mul_add(a.x + a.x, a.y, b.y)};
    if constexpr (op == Op::mirror) return {b.x < Real{} ? -a.x : a.x, a.y};
    if constexpr (op == Op::select) return {a.x != 0 ? b.x : c.x, a.x != 0 ? b.y : c.y};
    if constexpr (op == Op::multiply_add) return mul_add(a, b, c);
}

template <class Real>
struct Interpreter {
    static constexpr bool is_compiled = false;

    const Instruction* instructions = nullptr;
    const Complex<Real>* constants = nullptr;  // with the parameters and pi among them
    FormulaLayout shape;

    [[nodiscard]] HADAL_HD const FormulaLayout& layout() const { return shape; }

    template <Routine FormulaLayout::* Which>
    HADAL_HD void run(Registers<Real>& registers) const {
        interpret(shape.*Which, registers);
    }

private:
    HADAL_HD_CALLED void interpret(Routine routine, Registers<Real>& registers) const {
        for (uint32_t at = routine.first; at != routine.end; ++at) {
            const auto [op, result, a, b, c, index] = instructions[at];
            switch (op) {
#define HADAL_CASE(name) \
    case Op::name: registers[result] = compute<Op::name>(registers[a], registers[b], registers[c]); break;
                HADAL_COMPUTED_OPS(HADAL_CASE)
#undef HADAL_CASE
                default: registers[result] = constants[index];
            }
        }
    }
};

}  // namespace hadal
