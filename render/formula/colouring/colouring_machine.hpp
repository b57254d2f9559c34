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
struct ColouringMachine {
    const Instruction* instructions = nullptr;
    const Complex<float>* constants = nullptr;
    ColouringLayout layout;

    HADAL_HD void start(Registers<float>& registers, Complex<float>* variables) const {
        advance(layout.start, registers, variables);
    }
    HADAL_HD void step(Registers<float>& registers, Complex<float>* variables) const {
        advance(layout.step, registers, variables);
    }
    [[nodiscard]] HADAL_HD float value(Registers<float>& registers, const Complex<float>* variables) const {
        run(layout.value, registers, variables);
        return registers[layout.next(0)].x;
    }

private:
    HADAL_HD void run(Routine routine, Registers<float>& registers, const Complex<float>* variables) const {
        for (int i = 0; i < layout.variables; ++i) registers[ColouringLayout::variable(i)] = variables[i];
        Interpreter<float> interpreter{instructions, constants, {}};
        interpreter.shape.step = routine;
        interpreter.run<&FormulaLayout::step>(registers);
    }
    HADAL_HD void advance(Routine routine, Registers<float>& registers, Complex<float>* variables) const {
        run(routine, registers, variables);
        for (int i = 0; i < layout.variables; ++i) variables[i] = registers[layout.next(i)];
    }
};

}  // namespace hadal
