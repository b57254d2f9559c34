// Plans for a typed formula that the built-in stages cannot express.
#pragma once

#include "render/plan/field.hpp"
#include "render/plan/plan.hpp"

namespace hadal {

// A typed formula's instructions and constants, on the back end. For float and double.
template <class Real>
class UploadedProgram {
public:
    UploadedProgram(Backend& backend, const TypedFormula& formula, const ViewInputs& view);

    // A `roomy` stage has room for all the variables that a formula may have, however few this one has.
    [[nodiscard]] StageCall stage(const Patch& patch, bool roomy = false) const;
    [[nodiscard]] const FormulaMachine<Real, Interpreter<Real>>& machine() const { return machine_; }

private:
    Array<Instruction> code_;
    Array<Complex<Real>> constants_;
    FormulaMachine<Real, Interpreter<Real>> machine_;
};

// `precision` is resolved. Floats are used only under Precision::fp32, and only while they are fine enough.
Plan interpreted_plan(Backend& backend, const Patch& patch, Precision precision);

}  // namespace hadal
