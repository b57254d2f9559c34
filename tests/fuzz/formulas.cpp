// Feeds both parsers of formulas, and that of colourings. Each must refuse with a mistake that lies within the text,
// or give a program.
#include <cstdlib>

#include "render/formula/colouring/typed_colouring.hpp"
#include "render/formula/program.hpp"
#include "render/formula/typed_formula.hpp"

namespace hadal {
namespace {

void run_a_few_steps(const TypedFormula& formula) {
    const std::vector<Vec2> constants = formula.program().constants(formula.parameters());
    const HostMachine machine = formula.program().machine(constants);
    for (const Vec2 c : {Vec2{}, Vec2{-0.6, 0.4}}) {
        Registers<double> registers;
        machine.begin(registers, c, nullptr);
        machine.prepare(registers, c);
        for (int steps = 0; steps < 4 && machine.step(registers);) ++steps;
    }
}

}  // namespace
}  // namespace hadal

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace hadal;
    const auto attempt = [&](const auto& read) {
        try {
            read();
        } catch (const FormulaError& error) {
            if (error.first > error.end || error.end > size) std::abort();
        }
    };
    for (const Language language : {Language::hadal, Language::fractint})
        attempt([&] { run_a_few_steps(TypedFormula({data, size}, language)); });
    attempt([&] { return TypedColouring({data, size}); });
    return 0;
}
