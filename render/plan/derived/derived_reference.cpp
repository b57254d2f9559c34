#include "render/plan/derived/derived_reference.hpp"

#include "render/plan/derived/power_minibrots.hpp"
#include "render/plan/derived/suspect_redo.hpp"

namespace hadal {

DerivedReference::DerivedReference(Backend& backend, const ReferenceSpec& made_for, BuildControl& control)
    : Reference(made_for),
      form(backend, spec.formula, spec.seed, spec.limit),
      backend_(backend),
      first_orbits_(form.orbits_near(spec.center, spec.spacing, spec.limit, spec.type, control)) {
    points = steps = first_orbits_->steps;
    spec.may_repeat = false;
    if (!spec.formula.typed || !spec.formula.typed->reads_limit()) spec.limit = first_orbits_->limit;
}

Plan DerivedReference::plan(const Patch& patch, double /*reach*/) const {
    const auto redo = std::make_shared<SuspectRedo>(backend_, *this, patch);
    Plan plan{form.stages(patch, *first_orbits_, redo->suspects()), perturbation_method(spec.type)};
    plan.redo = redo;
    // No walker gathers typed colourings along that stage.
    if (auto minibrot = power_minibrot_stage(patch, *first_orbits_); minibrot && patch.colourings.empty())
        plan.stages.insert(plan.stages.begin(), std::move(*minibrot));
    return plan;
}

}  // namespace hadal
