#include "render/plan/planner.hpp"

#include <algorithm>

#include "render/plan/deep_plan.hpp"
#include "render/plan/derived/derived_form.hpp"
#include "render/plan/typed/interpreted_plan.hpp"
#include "render/plan/typed/needs_offsets.hpp"
#include "render/system/memory_limit.hpp"

namespace hadal {
namespace {

// On the back end: a point of an orbit of z^2 + c, and its share of the tables. A DerivedForm reckons its own.
constexpr size_t bytes_per_quadratic_step = 32;
constexpr size_t cached_references = 6;
constexpr uint64_t cached_points = 4'000'000;

constexpr double least_reach = 1 << orbit_reach_log2;

// A sample's error, in samples, is its relative error times its reach: how many samples it lies from the orbit.
// All these are reaches.
struct Allowance {
    NumberType type;
    double renew;    // past this a moving view has a new reference made
    double exact;    // up to this the picture is as right as a fresh one
    double preview;  // and up to this good enough while moving
};

Allowance allowance_for(const Patch& whole, Precision precision) {
    const bool is_typed = is_interpreted(whole.formula);
    if (precision == Precision::fp32 && is_typed && !whole.formula.typed->has_offsets_in_floats())
        precision = Precision::fp64;
    const double own = std::max(radius_in_samples(whole.view, whole.picture), least_reach);
    if (precision == Precision::fp32 && own <= 0x1p12 * 1.25) return {NumberType::fp32, own * 1.5, 0x1p13, 0x1p19};
    const bool pairs_will_do = precision == Precision::fp32 && own <= 0x1p28 && !is_typed;
    return {pairs_will_do ? NumberType::fp32_pair : NumberType::fp64, own * 4, own * 16, own * 1024};
}

// Infinite if the reference cannot serve at all.
double reach_from(const ReferenceSpec& spec, const Patch& whole, uint64_t limit, NumberType type) {
    if (spec.type != type || spec.limit < limit || spec.formula != whole.formula) return INFINITY;
    if (spec.formula.typed && spec.formula.typed->reads_limit() && spec.limit != limit) return INFINITY;
    const WideDouble spacing = sample_spacing(whole.view, whole.picture);
    const double apart = (length(difference(whole.view.center, spec.center)) / spacing).plain();
    // Where the orbit ends, samples rebase with an offset of up to its own reach.
    return apart +
           std::max(radius_in_samples(whole.view, whole.picture), (spec.spacing / spacing).plain() * least_reach);
}

// A derived form sets its own limit on the device, and scales the host's, by the size of its steps.
void limit_steps(BuildControl& control, const RenderContext& context, bool quadratic) {
    const auto find = [&context, quadratic] {
        const size_t host = context.reference_bytes != 0 ? context.reference_bytes : available_memory();
        const size_t device = quadratic ? context.backend.available_bytes() : SIZE_MAX;
        return std::min<uint64_t>(host / bytes_per_orbit_step, device / bytes_per_quadratic_step);
    };
    if (quadratic && context.reference_bytes == 0) {
        control.find_most_steps = find;
    } else {
        control.most_steps = std::min(control.most_steps, find());
    }
}

}  // namespace

Planner::Build::Build(const RenderContext& context, ReferenceSpec wanted)
    : spec(std::move(wanted)),
      task(
          [this, &context](const std::stop_token& stop) {
              control.stop = stop;
              limit_steps(control, context, is_quadratic(spec.formula));
              return build_reference(context.backend, spec, control);
          },
          context.wake) {}

uint64_t Planner::with_headroom(uint64_t limit) { return std::max(limit, uint64_t{1} << 22U); }

std::optional<double> Planner::orbit_steps() const {
    return build_ ? std::optional(static_cast<double>(build_->control.steps)) : std::nullopt;
}

void Planner::follow_formula(const Patch& patch) {
    const Formula& formula = patch.formula;
    if (formula == formula_) return;
    formula_ = formula;
    least_zoom_ = patch.view.zoom;
    seed_ = formula.julia && !is_interpreted(formula) ? follow_critical_orbits(formula.steps, plain(*formula.julia))
                                                      : CriticalOrbits{};
}

// Compiling takes seconds, so it begins as soon as the user zooms in.
void Planner::expect_deep_stages(const Patch& whole) {
    if (!least_zoom_) return;
    least_zoom_ = std::min(*least_zoom_, whole.view.zoom);
    if (whole.view.zoom < *least_zoom_ * 2.0) return;
    least_zoom_.reset();
    const Formula& formula = whole.formula;
    if (is_quadratic(formula) || (formula.typed && formula.typed->why_not_deep())) return;
    const NumberType type = allowance_for(whole, resolved(context_.precision, context_.backend, seed_)).type;
    for (const StageSource& source : DerivedForm(context_.backend, formula, seed_, whole.limit).sources(whole, type))
        context_.backend.expect(source);
}

std::optional<Plan> Planner::plan(const Patch& patch, const Patch& whole) {
    std::optional<Plan> plan = plan_stages(patch, whole);
    if (!plan || patch.channels.typed_count == 0) return plan;
    Patch counts = patch;
    counts.channels = {};
    std::optional<Plan> plain = plan_stages(counts, whole);
    if (!plain) return std::nullopt;
    plan->plain = std::make_shared<const Plan>(std::move(*plain));
    return plan;
}

std::optional<Plan> Planner::plan_stages(const Patch& patch, const Patch& whole) {
    follow_formula(patch);
    if (follows_motion_) expect_deep_stages(whole);
    if (is_interpreted(patch.formula)) return typed_plan(patch, whole);
    const Precision precision = resolved(context_.precision, context_.backend, seed_);
    const DirectType direct = direct_type(patch, precision, seed_);
    if (direct == DirectType::none) return deep_plan(patch, whole, precision);
    if (build_ && direct_type(whole, precision, seed_) != DirectType::none) build_.reset();
    Plan plan = direct == DirectType::fp32 ? Plan{{direct_stage<float>(patch, seed_)}, "direct, fp32"}
                                           : Plan{{direct_stage<double>(patch, seed_)}, "direct, fp64"};
    plan.seed = seed_;
    return plan;
}

// A step of a typed formula's orbit is slow, so that is made only a little longer than the limit in use.
std::optional<Plan> Planner::typed_plan(const Patch& patch, Patch whole) {
    const Precision precision = resolved(context_.precision, context_.backend);
    const auto is_deep = [&](const Patch& part) {
        return needs_offsets(part) ||
               (!resolves_samples(part, RealTraits<float>::digits) && precision == Precision::fp32 &&
                allowance_for(whole, precision).type == NumberType::fp32);
    };
    if (!is_deep(patch)) {
        if (build_ && !is_deep(whole)) build_.reset();
        return interpreted_plan(context_.backend, patch, precision);
    }
    whole.limit = patch.formula.typed->reads_limit() ? patch.limit : std::min(whole.limit, 16 * patch.limit);
    return deep_plan(patch, whole, precision);
}

void Planner::collect_build() {
    if (!build_ || !build_->task.ended()) return;
    auto task = std::move(build_->task);
    build_.reset();
    cache_newest(*context_.references, task.get(), cached_references, &Reference::points, cached_points);
}

std::optional<Plan> Planner::deep_plan(const Patch& patch, const Patch& whole, Precision precision) {
    const Allowance allowance = allowance_for(whole, precision);
    const bool may_repeat = patch.colourings.empty();
    const auto reach_of = [&](const ReferenceSpec& spec) {
        return spec.may_repeat && !may_repeat ? INFINITY : reach_from(spec, whole, patch.limit, allowance.type);
    };
    if (build_ && reach_of(build_->spec) > allowance.preview) build_.reset();
    collect_build();

    // A job keeps its reference while that is good, so that all its tiles and passes agree.
    double reach = reference_ ? reach_of(reference_->spec) : INFINITY;
    const double good = follows_motion_ ? allowance.renew : allowance.exact;
    for (const auto& other : *context_.references) {
        if (reach <= good) break;
        if (const double nearer = reach_of(other->spec); nearer < reach) {
            reach = nearer;
            reference_ = other;
        }
    }
    if (reach > good && !build_) {
        build_.emplace(context_,
                       ReferenceSpec{whole.formula, whole.view.center, sample_spacing(whole.view, whole.picture),
                                     whole.limit, allowance.type, seed_, may_repeat});
    }
    if (reach > (follows_motion_ ? allowance.preview : allowance.exact)) return std::nullopt;

    Plan plan = reference_->plan(patch, std::min(reach, allowance.exact));
    plan.tables = reference_;
    plan.orbit_steps = reference_->steps;
    plan.orbit_is_cut = reference_->spec.limit != max_iterations;
    plan.seed = seed_;
    plan.provisional = reach > allowance.exact;
    return plan;
}

}  // namespace hadal
