#include "render/plan/typed/interpreted_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/formula/cuda_source.hpp"
#include "render/formula/program.hpp"
#include "render/plan/direct_plan.hpp"
#include "render/plan/typed/view_inputs.hpp"

namespace hadal {
namespace {

template <class Stage>
StageCall interpreted_stage(const Patch& patch, const FormulaProgram& program, decltype(Stage::machine) machine) {
    using Real = typename Stage::Real;
    const auto& julia = patch.formula.julia;
    // A test for convergence must be left to end such orbits itself.
    const TypedFormula& typed = *patch.formula.typed;
    const bool only_escapes = std::ranges::all_of(typed.program().thresholds(typed.parameters()),
                                                  [](double threshold) { return std::abs(threshold) >= 1; });
    const Real vanishing = only_escapes ? 0x1p-60 : 0;
    const GradientScale<Real> scale = gradient_scale<Real>(patch);
    machine.spacings = {scale.dc, static_cast<Real>(julia ? sample_spacing(patch.view, patch.picture).plain() : 0)};
    StageCall call = Stage{machine,
                           direct_grid<Real>(patch),
                           julia ? narrowed<Real>(plain(*julia)) : Complex<Real>{},
                           patch.limit,
                           vanishing,
                           julia.has_value(),
                           scale};
    call.source = stage_source(
        sizeof(Stage), compiled_source(program.code(), machine.code.layout(), program.constants(typed.parameters())),
        fmt::format("Interpreted<{0}, {1}, {2}, Compiled<{0}>>", source_name<Real>, Stage::capacity,
                    Stage::has_derivative));
    return call;
}

template <class Real>
Plan plan_in(Backend& backend, const Patch& patch, const char* method) {
    const auto program = std::make_shared<UploadedProgram<Real>>(backend, *patch.formula.typed, view_inputs(patch),
                                                                 patch.channels.gradient);
    return {{program->stage(patch)}, method, program};
}

}  // namespace

template <class Real>
UploadedProgram<Real>::UploadedProgram(Backend& backend, const TypedFormula& formula, const ViewInputs& view,
                                       bool with_tangents)
    : program_(with_tangents ? formula.tangent_program() : &formula.program()),
      code_(backend.upload<Instruction>(program_->code())) {
    const std::vector<Vec2> values = program_->constants(formula.parameters(), view);
    std::vector<Complex<Real>> constants;
    constants.reserve(values.size());
    for (const Vec2 value : values) constants.push_back(narrowed<Real>(value));
    constants_ = backend.upload<Complex<Real>>(constants);
    const HostMachine on_host = program_->machine(values);
    machine_ = {{code_.get(), constants_.get(), on_host.code.layout()}, narrowed<Real>(on_host.fixed_start)};
}

template <class Real>
StageCall UploadedProgram<Real>::stage(const Patch& patch, size_t handed_over) const {
    const FormulaLayout& layout = machine_.code.layout();
    if (layout.orbit_variables > few_variables || handed_over > few_variables)
        return interpreted_stage<Interpreted<Real, max_variables, true>>(patch, *program_, machine_);
    if (layout.has_tangents() || handed_over != 0)
        return interpreted_stage<Interpreted<Real, few_variables, true>>(patch, *program_, machine_);
    return interpreted_stage<Interpreted<Real, few_variables>>(patch, *program_, machine_);
}

template class UploadedProgram<float>;
template class UploadedProgram<double>;

Plan interpreted_plan(Backend& backend, const Patch& patch, Precision precision) {
    const bool floats = precision == Precision::fp32 && resolves_samples(patch, RealTraits<float>::digits) &&
                        patch.formula.typed->program().suits_floats(patch.formula.typed->parameters());
    return floats ? plan_in<float>(backend, patch, "typed, fp32") : plan_in<double>(backend, patch, "typed, fp64");
}

}  // namespace hadal
