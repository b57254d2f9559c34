// Plans that iterate z itself, and where they are exact enough.
#pragma once

#include "render/plan/field.hpp"
#include "render/plan/plan.hpp"
#include "render/plan/stage_source.hpp"

namespace hadal {

// The least distance in the plane between two of the picture's samples.
WideDouble sample_spacing(const View& view, Size picture);

// From the picture's middle to its farthest corner, in units of that distance.
double radius_in_samples(const View& view, Size picture);

// `automatic` becomes `fp32` on a back end whose FP64 is slow. Elsewhere it stays: the quickest exact type is used.
// Either becomes `fp64` for a Julia seed that floats cannot follow.
Precision resolved(Precision precision, const Backend& backend, const CriticalOrbits& seed = {});

enum class DirectType : uint8_t { none, fp32, fp64 };

// The quickest type that a resolved precision allows, in which rounding moves no sample of the picture by more than
// about a hundredth of a pixel.
DirectType direct_type(const Patch& patch, Precision precision, const CriticalOrbits& seed = {});

// True if a type with this many bits rounds the picture's points by far less than their spacing.
bool resolves_samples(const Patch& patch, int digits);

// The patch's samples, at `origin` + `axes` * (their offset in pixels).
template <class Real>
Grid<Real> make_grid(const Patch& patch, Vec2 origin, const Mat2& axes) {
    const auto [width, height] = patch.picture;
    return {narrowed<Real>(origin),
            narrowed<Real>(axes),
            narrowed<float>(patch.jitter + Vec2{0.5 - width / 2.0, 0.5 + patch.first_row - height / 2.0}),
            static_cast<uint32_t>(width),
            (uint64_t{1} << 47U) / static_cast<uint64_t>(width) + 1,
            patch.polar};
}

// The patch's own points.
template <class Real>
Grid<Real> direct_grid(const Patch& patch) {
    return make_grid<Real>(patch, plain(patch.view.center),
                           screen_axes(patch.view) * pixel_size(patch.view, patch.picture).plain());
}

// What makes the smooth count continuous where the phase of escape changes.
//
// Far out, step i takes L = log2 |z|^2 to p_i L + F_i, with power p_i and F_i = log2 |factor|^2. The smooth count needs
// a potential G_i = a_i (L + B_i) for each phase that every step multiplies by the same degree d. That holds if
// p_i B_i = B_(i+1) + F_i and a_(i+1) = a_i d / p_i, round the cycle. The least a_i is taken to be 1.
struct SmoothingBias {
    double log2_norm = 0;  // B_i
    double count = 0;      // log_d a_i
};
std::vector<SmoothingBias> smoothing_biases(const Formula& formula);

template <class Real>
CycleRule<Real> make_cycle_rule(const Formula& formula) {
    CycleRule<Real> rule;
    rule.length = static_cast<uint32_t>(formula.steps.size());
    rule.block_length = (8 + rule.length - 1) / rule.length * rule.length;
    rule.inverse_log2_degree = static_cast<float>(1 / std::log2(degree(formula)));
    rule.is_conformal = is_conformal(formula.steps);
    const std::vector<SmoothingBias> biases = smoothing_biases(formula);
    for (uint32_t i = 0; i < rule.length; ++i) {
        const Step& step = formula.steps[i];
        rule.steps[i] = {narrowed<Real>(step.factor),
                         static_cast<float>(std::log2(norm(step.factor))),
                         static_cast<float>(biases[i].log2_norm),
                         static_cast<float>(biases[i].count),
                         step.power,
                         step.before,
                         step.after,
                         !(step.factor == Vec2{1, 0})};
    }
    return rule;
}

// How near an orbit must come back to count as a cycle, where samples lie `spacing` apart. An escaping orbit at a
// distance d from the set moves by at least about d^1.5 a period, so this claims only what is far nearer than a pixel.
// A spacing of 0 gives the least tolerance that rounding allows.
template <class Real>
Real cycle_tolerance(double spacing) {
    return Real(
        std::max(std::min(spacing * spacing / 16, 0x1p-24), std::ldexp(1.0, std::max(-RealTraits<Real>::digits, -50))));
}

template <class Real>
GradientScale<Real> gradient_scale(const Patch& patch) {
    constexpr double least_dc = std::is_same_v<Real, double> ? 0x1p-900 : 0x1p-110;
    const WideDouble spacing = sample_spacing(patch.view, patch.picture);
    const Mat2 axes = screen_axes(patch.view) * (pixel_size(patch.view, patch.picture) / spacing).plain();
    return {static_cast<Real>(std::max(patch.formula.julia ? 0 : spacing.plain(), least_dc)),
            narrowed<float>(Mat2{axes.xx, axes.yx, -axes.xy, -axes.yy})};
}

template <class Real, bool HasDerivative = false, class Rule>
Direct<Real, Rule, HasDerivative> make_direct_stage(const Patch& patch, const Rule& rule,
                                                    const CriticalOrbits& seed = {}) {
    const auto& julia = patch.formula.julia;
    Direct<Real, Rule, HasDerivative> stage;
    stage.rule = rule;
    stage.grid = direct_grid<Real>(patch);
    stage.seed = julia ? narrowed<Real>(plain(*julia)) : Complex<Real>{};
    stage.limit = patch.limit;
    stage.scale = gradient_scale<Real>(patch);
    stage.spacing = static_cast<Real>(sample_spacing(patch.view, patch.picture).plain());
    // How slowly a Julia set's orbits can move follows its seed, however far from the set they begin.
    const bool may_creep = julia && !seed.are_attracted;
    stage.tolerance = cycle_tolerance<Real>(may_creep ? 0 : sample_spacing(patch.view, patch.picture).plain());
    stage.julia = julia.has_value();
    stage.test_bulbs = !julia && is_quadratic(patch.formula);
    // After perturbation, c has lost what tells the samples apart.
    stage.test_multiplier = is_multibrot(patch.formula) && direct_type(patch, Precision::automatic) != DirectType::none;
    return stage;
}

// For float and double.
template <class Real>
StageCall direct_stage(const Patch& patch, const CriticalOrbits& seed) {
    const bool sloped = patch.channels.gradient;
    const auto with = [&](const auto& rule) {
        return sloped ? StageCall(make_direct_stage<Real, true>(patch, rule, seed))
                      : StageCall(make_direct_stage<Real>(patch, rule, seed));
    };
    if (is_quadratic(patch.formula)) return with(QuadraticRule{});
    const CycleRule<Real> rule = make_cycle_rule<Real>(patch.formula);
    StageCall call = with(rule);
    const std::string real = source_name<Real>;
    call.source = stage_source(call.arguments.size(), cycle_source(patch.formula.steps, rule.block_steps()),
                               "Direct<" + real + ", CompiledCycle<" + real + (sloped ? ">, true>" : ">>"));
    return call;
}

}  // namespace hadal
