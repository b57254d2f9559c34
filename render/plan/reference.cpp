#include "render/plan/reference.hpp"

#include "render/deep/quadratic_orbit.hpp"
#include "render/plan/derived/derived_reference.hpp"
#include "render/plan/quadratic_reference.hpp"

namespace hadal {
namespace {

// A Julia set's orbit of 0 is made for samples this many bits closer, since zooming on it narrows them by a power.
constexpr int julia_headroom = 10;

// The orbit of 0, and for a Julia set then that of the centre.
std::vector<Orbit> quadratic_orbits(const ReferenceSpec& spec, BuildControl& control) {
    const auto& julia = spec.formula.julia;
    std::vector<Orbit> orbits(1);
    WideDouble z_spacing;
    if (julia) {
        ComputedOrbit center = compute_orbit({spec.center, *julia, false, spec.spacing, {}, spec.limit}, control);
        z_spacing = scaled(center.least_spacing, -julia_headroom);
        if (keeps_offsets(spec.seed)) z_spacing = std::min(z_spacing, WideDouble(1, -40));
        orbits.push_back(std::move(center.orbit));
    }
    const Point zero;
    const WideDouble c_spacing = julia ? WideDouble() : spec.spacing;
    const OrbitSpec critical{zero,       julia ? *julia : spec.center, true, z_spacing, c_spacing,
                             spec.limit, spec.may_repeat && !julia};
    orbits[0] = compute_orbit(critical, control).orbit;
    return orbits;
}

}  // namespace

std::shared_ptr<const Reference> build_reference(Backend& backend, const ReferenceSpec& spec, BuildControl& control) {
    if (!is_quadratic(spec.formula)) return std::make_shared<DerivedReference>(backend, spec, control);
    const std::vector<Orbit> orbits = quadratic_orbits(spec, control);
    std::shared_ptr<Reference> reference;
    switch (spec.type) {
        case NumberType::fp32:
            reference = std::make_shared<QuadraticReference<float>>(backend, spec, orbits, control);
            break;
        case NumberType::fp32_pair:
            reference = std::make_shared<QuadraticReference<FloatPair>>(backend, spec, orbits, control);
            break;
        case NumberType::fp64:
            reference = std::make_shared<QuadraticReference<double>>(backend, spec, orbits, control);
            break;
    }
    if (std::ranges::none_of(orbits, &Orbit::cut_by_limit)) reference->spec.limit = max_iterations;
    for (const Orbit& orbit : orbits) {
        reference->steps += orbit.steps_to(orbit.last());
        reference->points += orbit.last();
    }
    reference->spec.may_repeat = reference->steps != reference->points;
    return reference;
}

}  // namespace hadal
