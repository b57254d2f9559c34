// Runs a typed colouring's instructions, in floats. For host and device.
#pragma once

#include "render/formula/colouring/colouring_traits.hpp"
#include "render/formula/interpreter.hpp"

namespace hadal {

// The registers hold the inputs, then the variables, then their next values.
struct ColouringLayout {
    Routine start;  // gives each variable's start as its next value
    Routine step;
    Routine value;  // gives that where the first next value would be
    int variables = 0;
    ColouringTraits traits;

    [[nodiscard]] HADAL_HD static constexpr int variable(int i) { return colouring_inputs + i; }
    [[nodiscard]] HADAL_HD constexpr int next(int i) const { return variable(variables) + i; }
    [[nodiscard]] HADAL_HD constexpr int first_free() const { return next(variables) + 1; }
};

// The caller has put the inputs into the registers, and keeps the `variables` between calls.
class ColouringMachine {
public:
    ColouringMachine() = default;
    // The interpreter knows a formula's routines, of which `setup` stands for the value's.
    ColouringMachine(const Instruction* instructions, const Complex<float>* constants, const ColouringLayout& layout)
        : code_{instructions, constants, {layout.start, {}, layout.value, layout.step}}, layout_(layout) {}

    [[nodiscard]] HADAL_HD const Complex<float>* constants() const { return code_.constants; }
    [[nodiscard]] HADAL_HD ColouringTraits traits() const { return layout_.traits; }

    HADAL_HD void start(Registers<float>& registers, Complex<float>* variables) const {
        code_.run<&FormulaLayout::start>(registers);
        keep(registers, variables);
    }
    HADAL_HD void step(Registers<float>& registers, Complex<float>* variables) const {
        enter(registers, variables);
        code_.run<&FormulaLayout::step>(registers);
        keep(registers, variables);
    }
    [[nodiscard]] HADAL_HD float value(Registers<float>& registers, const Complex<float>* variables) const {
        enter(registers, variables);
        code_.run<&FormulaLayout::setup>(registers);
        return registers[layout_.next(0)].x;
    }

private:
    HADAL_HD void enter(Registers<float>& registers, const Complex<float>* variables) const {
        for (int i = 0; i < layout_.variables; ++i) registers[ColouringLayout::variable(i)] = variables[i];
    }
    HADAL_HD void keep(Registers<float>& registers, Complex<float>* variables) const {
        for (int i = 0; i < layout_.variables; ++i) variables[i] = registers[layout_.next(i)];
    }

    Interpreter<float> code_;
    ColouringLayout layout_;
};

}  // namespace hadal
