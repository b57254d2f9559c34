// What one orbit of a typed formula does: its start, and its step with the test. For host and device.
#pragma once

#include "render/formula/critical_point.hpp"
#include "render/formula/interpreter.hpp"

namespace hadal {

// `variables` points to as many as the layout has. Code is an Interpreter, or what was compiled in its place.
template <class Real, class Code>
struct FormulaMachine {
    Code code;
    Complex<Real> fixed_start;
    Complex<Real> spacings{};  // for its tangents: the derivatives of c and of a Julia set's first z, which are real

    // Leaves the starts in the variables' registers. `z` is the start in a Julia set, and null in the parameter plane.
    HADAL_HD void begin(Registers<Real>& registers, Complex<Real> c, const Complex<Real>* z) const {
        set_inputs(registers, c);
        if (z != nullptr) {
            registers[0] = *z;
        } else if (code.layout().start_kind == StartKind::given) {
            registers[0] = {};
            code.template run<&FormulaLayout::start>(registers);
            registers[0] = registers[code.layout().next(0)];
        } else {
            registers[0] = code.layout().start_kind == StartKind::fixed ? fixed_start : critical_point(registers);
        }
        if (code.layout().variables == 1) return;
        code.template run<&FormulaLayout::start>(registers);
        for (int i = 1; i < code.layout().variables; ++i) registers[i] = registers[code.layout().next(i)];
    }

    // Readies the registers for steps, but for the variables.
    HADAL_HD void prepare(Registers<Real>& registers, Complex<Real> c) const {
        set_inputs(registers, c);
        code.template run<&FormulaLayout::setup>(registers);
    }

    // False if the orbit ends with this step: by the formula's test, or because z has overflowed or is not a number.
    HADAL_HD bool step(Registers<Real>& registers) const {
        code.template run<&FormulaLayout::step>(registers);
        const Real low = registers[code.layout().test_low].x;
        const Real high = registers[code.layout().test_high].x;
        for (int i = 0; i < code.layout().variables; ++i) registers[i] = registers[code.layout().next(i)];
        return code.layout().test_allows_equal ? low <= high : low < high;
    }

    // For the c in its register.
    HADAL_HD Complex<Real> critical_point(Registers<Real>& registers) const {
        for (int i = 1; i < code.layout().variables; ++i) registers[i] = {};
        CriticalPointSearch<Real> search;
        do {
            registers[0] = search.z;
            code.template run<&FormulaLayout::slopes>(registers);
        } while (search.take(registers[code.layout().next(0)], registers[code.layout().measure(0)]));
        return search.best;
    }

    HADAL_HD void set_inputs(Registers<Real>& registers, Complex<Real> c) const {
        registers[code.layout().c()] = c;
        if (code.layout().has_tangents()) registers[code.layout().spacings()] = spacings;
    }
};

}  // namespace hadal
