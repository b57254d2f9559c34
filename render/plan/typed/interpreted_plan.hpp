// Plans for a typed formula that the built-in stages cannot express.
#pragma once

#include "render/plan/field.hpp"
#include "render/plan/plan.hpp"

namespace hadal {

// A typed formula's instructions and constants, on the back end. For float and double.
template <class Real>
class UploadedProgram {
public:
    UploadedProgram(Backend& backend, const TypedFormula& formula, const ViewInputs& view, bool with_tangents);

    // With room for at least this many variables and their tangents, if it follows a stage that hands those over.
    [[nodiscard]] StageCall stage(const Patch& patch, size_t handed_over = 0) const;
    [[nodiscard]] const FormulaMachine<Real, Interpreter<Real>>& machine() const { return machine_; }

private:
    const FormulaProgram* program_;
    Array<Instruction> code_;
    Array<Complex<Real>> constants_;
    FormulaMachine<Real, Interpreter<Real>> machine_;
};

// `precision` is resolved. Floats are used only under Precision::fp32, and only while they are fine enough.
Plan interpreted_plan(Backend& backend, const Patch& patch, Precision precision);

}  // namespace hadal
