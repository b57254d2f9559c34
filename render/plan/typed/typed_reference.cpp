#include "render/plan/typed/typed_reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "render/deep/typed/orbit_start.hpp"
#include "render/deep/typed/typed_jumps.hpp"
#include "render/formula/cuda_source.hpp"
#include "render/formula/program.hpp"
#include "render/plan/deep_plan.hpp"
#include "render/plan/typed/interpreted_plan.hpp"
#include "render/plan/typed/suspect_redo.hpp"
#include "render/plan/typed/view_inputs.hpp"

namespace hadal {
namespace {

static_assert(max_variables == most_deep_variables);

// Along no axis, so that no fold or symmetry favours it.
constexpr Vec2 oblique{0.8, 0.6};

ViewInputs limit_alone(uint64_t limit) {
    ViewInputs inputs{};
    inputs[static_cast<size_t>(ViewInput::limit)] = {static_cast<double>(limit), 0};
    return inputs;
}

StartKind start_kind_of(const TypedFormula& formula, const ViewInputs& view) {
    return formula.program().machine(formula.program().constants(formula.parameters(), view)).code.layout().start_kind;
}

// Those of the normal form.
std::vector<ComplexDecimal> parameters_at(const Formula& formula, const ViewInputs& view, Vec2 point) {
    const TypedFormula& typed = *formula.typed;
    const std::vector<Vec2> constants = typed.program().constants(typed.parameters(), view);
    return normal_form_parameters(typed.parameters(), formula.julia, typed.program().machine(constants), point);
}

}  // namespace

TypedReference::TypedReference(Backend& backend, const ReferenceSpec& made_for, BuildControl& control)
    : Reference(made_for),
      backend_(backend),
      view_(limit_alone(spec.limit)),
      program_(formula_.graph(), spec.formula.julia.has_value(), start_kind_of(formula_, view_)),
      code_(backend.upload<Instruction>(program_.code)),
      direct_code_(backend.upload<Instruction>(formula_.program().code())),
      direct_constants_(backend.upload<Vec2>(formula_.program().constants(formula_.parameters(), view_))),
      first_orbit_(orbit_near(spec.center, spec.spacing, spec.limit, control)) {
    steps = first_orbit_->table.last_row;
    if (!formula_.reads_limit()) spec.limit = first_orbit_->limit;
}

// A view is often centred on an axis, a pole or a critical point, where the orbit would be like none of its samples'.
std::shared_ptr<const UploadedOrbit> TypedReference::orbit_near(const Point& point, WideDouble spacing, uint64_t limit,
                                                                BuildControl& control) const {
    const auto aside = [&](double share) {
        return Decimal::rounded(spacing * share, 12 - static_cast<int>(log10_of(spacing)));
    };
    const Point beside{point.re + aside(3.7e-3), point.im + aside(2.1e-3)};
    const size_t variables = program_.form.nexts.size();
    const size_t step_bytes = 3 * sizeof(WideValue) * (program_.layout.columns + 4 * variables * (variables + 1));
    control.most_steps = control.most_steps * bytes_per_orbit_step / step_bytes;
    TypedOrbit orbit = compute_typed_orbit({program_,
                                            parameters_at(spec.formula, view_, plain(beside)),
                                            {view_.begin(), view_.end()},
                                            beside,
                                            WideValue{oblique * spacing.mantissa, spacing.exponent}.normalized(),
                                            limit},
                                           control);
    const TypedJumps jumps = compute_typed_jumps(orbit, variables, control);

    auto uploaded = std::make_shared<UploadedOrbit>(
        beside, spacing, orbit.cut_by_limit ? limit : max_iterations, orbit.shape,
        backend_.upload<WideValue>(orbit.constants), backend_.upload<OrbitRow>(orbit.rows),
        backend_.upload<WideValue>(orbit.values), backend_.upload<JumpWeights>(jumps.weights),
        backend_.upload<WidePartials>(jumps.slopes));
    uploaded->starts_at_zero = orbit.values[0].mantissa == Vec2{} && orbit.shape.base_row == 0;
    uploaded->table.rows = uploaded->rows.get();
    uploaded->table.values = uploaded->values.get();
    uploaded->table.jump_weights = uploaded->jump_weights.get();
    uploaded->table.jump_slopes = uploaded->jump_slopes.get();
    return uploaded;
}

template <int Capacity>
StageCall TypedReference::stage_of(const Patch& patch, const UploadedOrbit& orbit, Suspects suspects,
                                   int least_direct) const {
    const OffsetFrame frame(patch, orbit.point);
    PerturbedTyped<Capacity> stage;
    stage.code = {code_.get(), orbit.constants.get(), program_.layout};
    stage.table = orbit.table;
    stage.grid = make_grid<double>(patch, frame.origin, frame.axes);
    stage.grid_exponent = frame.exponent;
    stage.point_spacing = WideValue{frame.axes * oblique, frame.exponent}.normalized();
    stage.least_direct = least_direct;
    std::ranges::copy(formula_.program().thresholds(formula_.parameters()), std::begin(stage.thresholds));
    std::ranges::copy(formula_.program().layout().measures_size, std::begin(stage.measures_size));
    stage.limit = patch.limit;
    stage.suspects = suspects;
    stage.steps_read_point = program_.form.steps_read_point;
    stage.look_ahead = {{{direct_code_.get(), direct_constants_.get(), formula_.program().layout()}, {}},
                        plain(orbit.point),
                        orbit.starts_at_zero && least_direct != -greatest_wide_exponent};
    StageCall call = stage;
    call.source = source_like(call, compiled_source(program_.code, program_.layout),
                              fmt::format("PerturbedTyped<{}, CompiledOffsets>", Capacity));
    return call;
}

bool TypedReference::is_small() const {
    return program_.layout.variables <= few_variables && program_.registers <= offset_registers<few_variables>;
}

StageCall TypedReference::stage(const Patch& patch, const UploadedOrbit& orbit, Suspects suspects) const {
    return stage_for(patch, orbit, suspects, least_direct_exponent(1, program_.form.degree));
}

StageCall TypedReference::stage_to_skip(const Patch& patch, Suspects suspects) const {
    return stage_for(patch, *first_orbit_, suspects, -greatest_wide_exponent);
}

StageCall TypedReference::stage_for(const Patch& patch, const UploadedOrbit& orbit, Suspects suspects,
                                    int least_direct) const {
    return is_small() ? stage_of<few_variables>(patch, orbit, suspects, least_direct)
                      : stage_of<max_variables>(patch, orbit, suspects, least_direct);
}

Plan TypedReference::plan(const Patch& patch, double /*reach*/) const {
    Plan plan = interpreted_plan(backend_, patch, Precision::fp64, !is_small());
    const auto redo = std::make_shared<SuspectRedo>(backend_, *this, patch, std::move(plan.tables));
    plan.stages.insert(plan.stages.begin(), stage(patch, *first_orbit_, {redo->marks()}));
    plan.method = "typed perturbation, fp64";
    plan.redo = redo;
    return plan;
}

// Passing a critical point narrows the spacing, and so may the formula's own scale. So this follows the picture's
// middle and its corners until they have spread, and looks at how close they come on the way.
bool needs_offsets(const Patch& patch) {
    constexpr int most_steps = 512;
    constexpr int last_steps = 8;  // in which an orbit that converges comes close to the others at no loss
    const TypedFormula& typed = *patch.formula.typed;
    const double spacing = sample_spacing(patch.view, patch.picture).plain();
    if (spacing > 0x1p-10) return false;
    if (!resolves_samples(patch, RealTraits<double>::digits)) return !typed.why_not_deep();

    const std::vector<Vec2> constants = typed.program().constants(typed.parameters(), view_inputs(patch));
    const HostMachine machine = typed.program().machine(constants);
    const double reach = radius_in_samples(patch.view, patch.picture);
    const std::array<Vec2, 5> directions{{{}, oblique, {-0.6, 0.8}, {-0.8, -0.6}, {0.6, -0.8}}};
    std::array<Registers<double>, directions.size()> orbits;
    for (size_t i = 0; i < orbits.size(); ++i) {
        const Vec2 point = plain(patch.view.center) + directions[i] * (reach * spacing);
        const Vec2 c = patch.formula.julia ? plain(*patch.formula.julia) : point;
        machine.begin(orbits[i], c, patch.formula.julia ? &point : nullptr);
        machine.prepare(orbits[i], c);
    }
    double last_spread = taxicab(orbits[1][0] - orbits[0][0]);
    for (int n = 0, close_steps = 0; n < most_steps; ++n) {
        double spread = 0;
        for (Registers<double>& orbit : orbits) {
            if (!machine.step(orbit)) return false;
            spread = std::max(spread, taxicab(orbit[0] - orbits[0][0]));
        }
        const double size = taxicab(orbits[0][0]);
        if (spread > 0x1p-4 * std::max(size, 1.0)) return false;
        const bool is_narrow = spacing < 0x1p-20 && spread < 0x1p-43 * reach * size;
        const bool has_collapsed = spread < 0x1p-12 * std::exchange(last_spread, spread) && spread < 0x1p-22 * size;
        if ((close_steps != 0 || is_narrow || has_collapsed) && ++close_steps > last_steps)
            return !typed.why_not_deep();
    }
    return false;
}

}  // namespace hadal
