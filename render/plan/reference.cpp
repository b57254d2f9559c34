#include "render/plan/reference.hpp"

#include <tbb/parallel_for.h>

#include "render/plan/cycle_reference.hpp"
#include "render/plan/quadratic_reference.hpp"
#include "render/plan/typed/typed_reference.hpp"

namespace hadal {
namespace {

// A Julia set's orbit of 0 is made for samples this many bits closer, since zooming on it narrows them by a power.
constexpr int julia_headroom = 10;

// The orbits of 0, one from each phase, and last for a Julia set that of the centre.
std::vector<Orbit> compute_orbits(const ReferenceSpec& spec, size_t phases, BuildControl& control) {
    const auto& julia = spec.formula.julia;
    std::vector<Orbit> orbits(phases);
    WideDouble z_spacing;
    if (julia) {
        ComputedOrbit center =
            compute_orbit({spec.formula, spec.center, *julia, 0, false, spec.spacing, {}, spec.limit}, control);
        z_spacing = scaled(center.least_spacing, -julia_headroom);
        if (spec.keeps_offsets()) z_spacing = std::min(z_spacing, WideDouble(1, -40));
        orbits.push_back(std::move(center.orbit));
    }
    const Point zero;
    const Point& c = julia ? *julia : spec.center;
    const WideDouble c_spacing = julia ? WideDouble() : spec.spacing;
    tbb::parallel_for(size_t{0}, phases, [&](size_t phase) {
        orbits[phase] =
            compute_orbit({spec.formula, zero, c, phase, true, z_spacing, c_spacing, spec.limit}, control).orbit;
    });
    return orbits;
}

template <class Real>
std::shared_ptr<Reference> make_reference(Backend& backend, const ReferenceSpec& spec, const std::vector<Orbit>& orbits,
                                          const BuildControl& control) {
    if (is_quadratic(spec.formula)) return std::make_shared<QuadraticReference<Real>>(backend, spec, orbits, control);
    return std::make_shared<CycleReference<Real>>(backend, spec, orbits, control);
}

}  // namespace

std::shared_ptr<const Reference> build_reference(Backend& backend, const ReferenceSpec& spec, BuildControl& control) {
    if (is_interpreted(spec.formula)) return std::make_shared<TypedReference>(backend, spec, control);
    const std::vector<Orbit> orbits =
        compute_orbits(spec, is_quadratic(spec.formula) ? 1 : spec.formula.steps.size(), control);
    std::shared_ptr<Reference> reference;
    switch (spec.type) {
        case NumberType::fp32: reference = make_reference<float>(backend, spec, orbits, control); break;
        case NumberType::fp32_pair: reference = make_reference<FloatPair>(backend, spec, orbits, control); break;
        case NumberType::fp64: reference = make_reference<double>(backend, spec, orbits, control); break;
    }
    if (std::ranges::none_of(orbits, &Orbit::cut_by_limit)) reference->spec.limit = max_iterations;
    for (const Orbit& orbit : orbits) reference->steps += orbit.last();
    return reference;
}

}  // namespace hadal
