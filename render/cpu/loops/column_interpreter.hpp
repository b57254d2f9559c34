// Runs a formula's instructions on many samples at once, so that decoding one is paid once for all, and its arithmetic
// is vectorised. It uses the Interpreter's own operations, and so gives the same bits as one sample at a time.
#pragma once

#include "render/cpu/slice.hpp"
#include "render/formula/machine.hpp"

// A result may be one of its own operands, but only in the same lane.
#ifdef __clang__
#define HADAL_LANES_ARE_APART _Pragma("clang loop vectorize(assume_safety)")
#else
#define HADAL_LANES_ARE_APART _Pragma("GCC ivdep")
#endif

namespace hadal::HADAL_ISA {

constexpr int column_lanes = most_lanes;

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
// One register's value in every lane.
template <class Real>
struct alignas(64) Column {
    Real x[column_lanes];
    Real y[column_lanes];

    [[nodiscard]] HADAL_HD Complex<Real> at(int lane) const { return {x[lane], y[lane]}; }
    HADAL_HD void set(int lane, Complex<Real> value) {
        x[lane] = value.x;
        y[lane] = value.y;
    }
    HADAL_HD void fill(Complex<Real> value) {
        for (int lane = 0; lane < column_lanes; ++lane) set(lane, value);
    }
};

template <class Real>
class ColumnInterpreter {
public:
    static constexpr int spares = most_criteria;  // registers after the formula's, for the caller

    explicit ColumnInterpreter(const FormulaMachine<Real, Interpreter<Real>>& machine) : code_(machine.code) {
        for (int i = 0; i < formula_registers + spares; ++i) registers_[i] = &columns_[i];
        if (code_.layout().has_tangents()) columns_[code_.layout().spacings()].fill(machine.spacings);
    }

    HADAL_HD Column<Real>& operator[](int index) { return *registers_[index]; }

    // Copies nothing.
    HADAL_HD void exchange(int a, int b) {
        Column<Real>* const held = registers_[a];
        registers_[a] = registers_[b];
        registers_[b] = held;
    }

    void run(Routine routine) {
        for (uint32_t at = routine.first; at != routine.end; ++at) {
            const Instruction& instruction = code_.instructions[at];
            switch (instruction.op) {
#define HADAL_CASE(name) \
    case Op::name: on_all_lanes<Op::name>(instruction); break;
                HADAL_COMPUTED_OPS(HADAL_CASE)
#undef HADAL_CASE
                default: registers_[instruction.result]->fill(code_.constants[instruction.index]);
            }
        }
    }

private:
    template <Op op>
    HADAL_HD void on_all_lanes(const Instruction& instruction) {
        Column<Real>& result = *registers_[instruction.result];
        const Column<Real>& a = *registers_[instruction.a];
        const Column<Real>& b = *registers_[instruction.b];
        const Column<Real>& c = *registers_[instruction.c];
        HADAL_LANES_ARE_APART
        for (int lane = 0; lane < column_lanes; ++lane)
            result.set(lane, compute<op>(a.at(lane), b.at(lane), c.at(lane)));
    }

    const Interpreter<Real>& code_;
    Column<Real>* registers_[formula_registers + spares]{};
    Column<Real> columns_[formula_registers + spares]{};
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
