#include "render/plan/derived/derived_form.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "render/deep/derived/orbit_start.hpp"
#include "render/formula/cuda_source.hpp"
#include "render/formula/program.hpp"
#include "render/plan/deep_plan.hpp"
#include "render/plan/derived/power_minibrots.hpp"
#include "render/plan/typed/needs_offsets.hpp"
#include "render/scene/step_graph.hpp"

namespace hadal {
namespace {

static_assert(max_variables == most_deep_variables && max_steps == most_phases);

WideValue oblique_step(WideDouble spacing) {
    return WideValue{spacing_direction<double>() * spacing.mantissa, spacing.exponent}.normalized();
}

OffsetCycle cycle_of(const Formula& formula, const ViewInputs& view) {
    if (is_interpreted(formula)) {
        const FormulaProgram& program = formula.typed->program();
        const std::vector<Vec2> constants = program.constants(formula.typed->parameters(), view);
        return {std::span(&formula.typed->graph(), 1), formula.julia.has_value(),
                program.machine(constants).code.layout().start_kind};
    }
    std::vector<Graph> steps;
    std::ranges::transform(formula.steps, std::back_inserter(steps), endless_graph_of);
    return {steps, formula.julia.has_value(), StartKind::given};
}

// Those of the normal form.
std::vector<ComplexDecimal> parameters_at(const Formula& formula, const ViewInputs& view, Vec2 point) {
    if (!is_interpreted(formula))
        return {formula.julia ? ComplexDecimal{formula.julia->re, formula.julia->im} : ComplexDecimal{}};
    const TypedFormula& typed = *formula.typed;
    const std::vector<Vec2> constants = typed.program().constants(typed.parameters(), view);
    return normal_form_parameters(typed.parameters(), formula.julia, typed.program().machine(constants), point);
}

// A cycle's critical point is 0 in every phase. In a parameter plane the first orbit is that of phase 0. In a Julia set
// samples come to 0 with about the spacing that the first orbit ends with, and leave it with a power of that.
std::vector<DerivedOrbit> cycle_orbits(const DerivedOrbitSpec& first, const Formula& formula,
                                       const CriticalOrbits& seed, BuildControl& control) {
    constexpr int headroom = 10;  // for zooming further on the same orbits
    const size_t own = formula.julia ? 1 : 0;
    std::vector<DerivedOrbit> orbits(own + formula.steps.size());
    if (formula.julia) orbits[0] = compute_derived_orbit(first, control);
    const int spacing =
        std::clamp(orbits[0].last_spacing, first.spacing.exponent - 100, keeps_offsets(seed) ? -30 : -10) - headroom;
    tbb::parallel_for(size_t{0}, formula.steps.size(), [&](size_t phase) {
        DerivedOrbitSpec spec = first;
        spec.phase = phase;
        if (formula.julia) {
            spec.point = {};
            spec.spacing = {{1, 0}, spacing};
            spec.second_spacing = {{1, 0}, spacing * formula.steps[phase].power};
        }
        orbits[own + phase] = compute_derived_orbit(spec, control);
    });
    return orbits;
}

// Only for a cycle that folds along the real axis, and keeps that axis to itself.
std::optional<WideDouble> axis_distance(const Formula& formula, const Point& point) {
    const auto folds_y = [](const Step& step) { return step.before.abs_y || step.after.abs_y; };
    const auto is_real = [](const Step& step) { return step.factor.y == 0; };
    if (is_interpreted(formula) || std::ranges::none_of(formula.steps, folds_y) ||
        !std::ranges::all_of(formula.steps, is_real))
        return std::nullopt;
    const WideDouble distance = abs(formula.julia.value_or(point).im.wide());
    return distance.exponent < -20 ? std::optional(distance) : std::nullopt;
}

template <class Shape>
std::string shape_name() {
    return Shape::is_cycle ? "CycleShape" : fmt::format("TypedShape<{}>", Shape::capacity);
}

}  // namespace

DerivedForm::DerivedForm(Backend& backend, Formula formula, const CriticalOrbits& seed, uint64_t limit)
    : backend_(backend),
      formula_(std::move(formula)),
      seed_(seed),
      view_(limit_alone(limit)),
      cycle_(cycle_of(formula_, view_)) {}

const OffsetCode& DerivedForm::code_for(const Patch& patch) const {
    return patch.channels.gradient ? cycle_.tangent.value() : cycle_.plain;
}

DerivedForm::Uploaded& DerivedForm::uploaded(const Patch& patch) const {
    std::optional<Uploaded>& known = uploaded_[patch.channels.gradient ? 1 : 0];
    if (known) return *known;
    const auto& [instructions, layout] = code_for(patch);
    return known.emplace(
        Uploaded{backend_.upload<Instruction>(instructions), compiled_source(instructions, layout), {}, {}});
}

template <class Real>
const UploadedProgram<Real>& DerivedForm::direct_program(const Patch& patch) const {
    Uploaded& all = uploaded(patch);
    auto& program = std::get<std::optional<UploadedProgram<Real>>&>(std::tie(all.in_floats, all.in_doubles));
    if (!program) program.emplace(backend_, *formula_.typed, view_, patch.channels.gradient);
    return *program;
}

// A view is often centred on an axis, a pole or a critical point, where the orbit would be like none of its samples'.
std::shared_ptr<const UploadedOrbits> DerivedForm::orbits_near(const Point& point, WideDouble spacing, uint64_t limit,
                                                               NumberType type, BuildControl& control) const {
    const auto aside = [&](double share) {
        return Decimal::rounded(spacing * share, 12 - static_cast<int>(log10_of(spacing)));
    };
    const Point beside{point.re + aside(3.7e-3), point.im + aside(2.1e-3)};
    // A row and its share of the jumps. The host has them twice, and each step's Jacobian.
    const size_t partials =
        sizeof(WidePartials<double>) * cycle_.plain.layout.variables * (cycle_.plain.layout.variables + 1);
    const size_t step_bytes = sizeof(WideValue) * (cycle_.plain.layout.columns + 2) + partials * 3 / 4;
    control.most_steps = std::min(control.most_steps * bytes_per_orbit_step / (2 * step_bytes + partials),
                                  backend_.available_bytes() / step_bytes);
    DerivedOrbitSpec spec{cycle_,
                          parameters_at(formula_, view_, plain(beside)),
                          {view_.begin(), view_.end()},
                          beside,
                          oblique_step(spacing),
                          limit,
                          !is_interpreted(formula_)};
    spec.axis_distance = axis_distance(formula_, beside);
    std::vector<DerivedOrbit> orbits;
    if (is_interpreted(formula_)) {
        orbits.push_back(compute_derived_orbit(spec, control));
    } else {
        orbits = cycle_orbits(spec, formula_, seed_, control);
    }
    std::vector<PeriodCandidate> periods;
    if (is_multibrot(formula_) && formula_.steps.size() == 1)
        periods = periods_of(orbits[0], cycle_.plain.layout.columns, formula_.steps[0], control);
    const auto uploaded = std::make_shared<UploadedOrbits>(backend_, spec, std::move(orbits), type, control);
    uploaded->periods = std::move(periods);
    return uploaded;
}

template <class Real>
StageCall DerivedForm::direct(const Patch& patch) const {
    if (!is_interpreted(formula_)) return direct_stage<Real>(patch, seed_);
    return direct_program<Real>(patch).stage(patch, cycle_.phases[0].is_small() ? few_variables : max_variables);
}

StageCall DerivedForm::direct_stage_alone(const Patch& patch) const { return direct<double>(patch); }

bool DerivedForm::doubles_suffice(const Patch& patch) const {
    return is_interpreted(formula_) ? !needs_offsets(patch)
                                    : direct_type(patch, Precision::fp64, seed_) != DirectType::none;
}

// The planner asks for floats only where a shape has them.
template <class Real, class Visit>
auto DerivedForm::with_shape(const Visit& visit) const {
    if constexpr (std::is_same_v<Real, double>) {
        if (is_interpreted(formula_) && !cycle_.phases[0].is_small()) return visit(TypedShape<max_variables>{});
    }
    if constexpr (std::is_floating_point_v<Real>) {
        if (is_interpreted(formula_)) return visit(TypedShape<few_variables>{});
    }
    return visit(CycleShape{});
}

template <class Real, class Shape>
StageSource DerivedForm::source_of(const Patch& patch) const {
    const std::string arguments = fmt::format("{}, {}", source_name<Real>, shape_name<Shape>());
    return stage_source(sizeof(Perturbed<Real, Shape>), uploaded(patch).definitions,
                        fmt::format("Perturbed<{0}, CompiledOffsets<{0}, {1}>>", arguments, patch.channels.cycles()));
}

std::array<StageSource, 2> DerivedForm::sources(const Patch& patch, NumberType type) const {
    const auto in = [&]<class Real>(Real) {
        return std::array{with_shape<Real>([&]<class Shape>(Shape) { return source_of<Real, Shape>(patch); }),
                          *direct<typename Narrow<Real>::Type>(patch).source};
    };
    return type == NumberType::fp64 ? in(double{}) : (type == NumberType::fp32 ? in(float{}) : in(FloatPair{}));
}

template <class Real, class Shape>
StageCall DerivedForm::offsets(const Patch& patch, const UploadedOrbits& orbits, Suspects suspects) const {
    // Floats round c itself too coarsely for any sample that is still near its neighbours.
    constexpr int least_direct_in_floats = -2;
    using Stage = Perturbed<Real, Shape>;
    const auto& table = std::get<UploadedTable<Real>>(orbits.table);
    const OffsetFrame frame(patch, orbits.point);
    const WideValue spacing = oblique_step(sample_spacing(patch.view, patch.picture));
    Stage stage;
    stage.code = {uploaded(patch).code.get(), table.constants.get(), code_for(patch).layout};
    stage.table = table.view();
    stage.grid = make_grid<Real>(patch, frame.origin, frame.axes);
    stage.grid_exponent = frame.exponent;
    stage.point_spacing = {narrowed<Real>(spacing.mantissa), spacing.exponent};
    for (const OffsetProgram& phase : cycle_.phases) stage.degree = std::max(stage.degree, phase.form.degree);
    stage.least_direct = std::is_same_v<Real, double> ? least_direct_exponent(1, stage.degree) : least_direct_in_floats;
    if (keeps_offsets(seed_)) stage.least_direct = greatest_wide_exponent;
    stage.limit = patch.limit;
    stage.suspects = suspects;
    stage.steps_read_point = cycle_.phases[0].form.steps_read_point;
    if constexpr (Shape::is_cycle) {
        for (size_t i = 0; i < formula_.steps.size(); ++i)
            stage.escaping[i] = escaping_exponent(formula_.steps[i].power);
    } else {
        const FormulaProgram& program = formula_.typed->program();
        std::ranges::copy(program.thresholds(formula_.typed->parameters()), std::begin(stage.thresholds));
        std::ranges::copy(program.layout().measures_size, std::begin(stage.measures_size));
        stage.look_ahead = {direct_program<double>(patch).machine(), plain(formula_.julia.value_or(orbits.point)),
                            orbits.starts_at_zero};
        std::ranges::copy(cycle_.phases[0].measures_norm, std::begin(stage.measures_norm));
        // Floats overflow sooner, and blur a test for convergence.
        stage.may_leave = std::is_same_v<Real, double> || cycle_.phases[0].form.suits_direct_floats;
        // Rounding the point must not take it across a cut or another branch.
        const bool is_beside_branch = orbits.point_branch_weight > RealTraits<Real>::digits - 20;
        if (!stage.may_leave || is_beside_branch) stage.least_direct = greatest_wide_exponent;
    }
    StageCall call = stage;
    call.source = source_of<Real, Shape>(patch);
    return call;
}

std::vector<StageCall> DerivedForm::stages(const Patch& patch, const UploadedOrbits& orbits, Suspects suspects) const {
    const auto in = [&]<class Real>(const UploadedTable<Real>&) {
        return std::vector{
            with_shape<Real>([&]<class Shape>(Shape) { return offsets<Real, Shape>(patch, orbits, suspects); }),
            direct<typename Narrow<Real>::Type>(patch)};
    };
    return std::visit(in, orbits.table);
}

}  // namespace hadal
