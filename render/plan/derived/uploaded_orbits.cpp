#include "render/plan/derived/uploaded_orbits.hpp"

#include <algorithm>

#include "render/deep/derived/linear_jumps.hpp"
#include "render/deep/segment_tree.hpp"
#include "render/iterate/derived/perturbed_state.hpp"
#include "render/plan/deep_plan.hpp"

namespace hadal {
namespace {

template <class Real>
WideComplex<Real> narrowed(const WideValue& value) {
    return {hadal::narrowed<Real>(value.mantissa), value.exponent};
}

template <class Real>
WidePartials<Real> narrowed(const WidePartials<double>& partials) {
    return {narrowed<Real>(partials.along_x), narrowed<Real>(partials.along_y)};
}

template <class Real>
JumpBend<Real> narrowed(const JumpBend<double>& bend) {
    JumpBend<Real> result{narrowed<Real>(bend.beta), {}, bend.t_shift};
    for (int i = 0; i < JumpBend<Real>::terms; ++i)
        result.coefficients[i] = hadal::narrowed<Real>(bend.coefficients[i]);
    return result;
}

// Stores those of moderate size with the exponent 0. False if there is another.
template <class Real>
bool store_values(std::span<const WideValue> values, WideComplex<Real>* to) {
    bool are_plain = true;
    for (const WideValue& value : values) {
        const bool is_plain = value.exponent == zero_exponent || (value.exponent >= OffsetTraits<Real>::least_value &&
                                                                  value.exponent <= OffsetTraits<Real>::greatest_value);
        *to++ = narrowed<Real>(is_plain ? WideValue{value.plain(), 0} : value);
        are_plain &= is_plain;
    }
    return are_plain;
}

template <class Real>
UploadedTable<Real> upload_table(Backend& backend, const OffsetLayout& layout, std::vector<DerivedOrbit>& orbits,
                                 const BuildControl& control) {
    std::vector<uint32_t> first_rows{0};
    for (const DerivedOrbit& orbit : orbits) first_rows.push_back(first_rows.back() + orbit.rows.size());
    std::vector<WideComplex<Real>> constants(orbits[0].constants.size());
    const bool constants_are_plain = store_values(orbits[0].constants, constants.data());
    const size_t columns = layout.columns;
    Table<OrbitRow> rows;
    Table<WideComplex<Real>> values;
    Table<int> curvatures;
    rows.prepare(backend, first_rows.back());
    values.prepare(backend, first_rows.back() * columns);
    curvatures.prepare(backend, size_t{first_rows.back()} * Curvatures::width(layout.variables));
    std::vector<LinearJump> jumps;
    std::vector<WidePartials<Real>> slopes;
    std::vector<JumpBend<Real>> bends;
    std::vector<AxisMargin> margins;
    for (size_t k = 0; k < orbits.size(); ++k) {
        DerivedOrbit orbit = std::move(orbits[k]);
        const LinearJumps own = compute_linear_jumps(orbit, layout.variables, control);
        for_each_index(0, orbit.rows.size(), control, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) {
                OrbitRow& row = rows.get()[first_rows[k] + i] = orbit.rows[i];
                row.is_plain = store_values(std::span(orbit.values).subspan(i * columns, columns),
                                            values.get() + (first_rows[k] + i) * columns) &&
                               constants_are_plain;
                row.first_jump += static_cast<uint32_t>(jumps.size());
                row.base_row = row.base_row == DerivedOrbit::orbit_of_zero
                                   ? first_rows[orbits.size() - layout.phases + row.phase]
                                   : first_rows[k] + row.base_row;
            }
        });
        std::ranges::copy(orbit.curvatures,
                          curvatures.get() + size_t{first_rows[k]} * Curvatures::width(layout.variables));
        jumps.insert(jumps.end(), own.jumps.begin(), own.jumps.end());
        margins.insert(margins.end(), own.axis_margins.begin(), own.axis_margins.end());
        for (const WidePartials<double>& each : own.slopes) slopes.push_back(narrowed<Real>(each));
        for (const JumpBend<double>& each : own.bends) bends.push_back(narrowed<Real>(each));
    }
    return {backend.upload<WideComplex<Real>>(constants),
            std::move(rows).sent(backend),
            std::move(values).sent(backend),
            std::move(curvatures).sent(backend),
            backend.upload<LinearJump>(jumps),
            backend.upload<WidePartials<Real>>(slopes),
            backend.upload<JumpBend<Real>>(bends),
            backend.upload<AxisMargin>(margins)};
}

}  // namespace

UploadedOrbits::UploadedOrbits(Backend& backend, const DerivedOrbitSpec& spec, std::vector<DerivedOrbit> orbits,
                               NumberType type, const BuildControl& control)
    : point(spec.point),
      spacing(modulus(spec.spacing)),
      limit(std::ranges::any_of(orbits, &DerivedOrbit::cut_by_limit) ? spec.limit : max_iterations),
      point_branch_weight(orbits[0].point_branch_weight),
      starts_at_zero(orbits[0].values[0].mantissa == Vec2{} && orbits[0].rows.size() > 1 &&
                     orbits[0].rows[1].base_row == 0) {
    for (const DerivedOrbit& orbit : orbits) steps += orbit.rows.size() - 1;
    switch (type) {
        case NumberType::fp32: table = upload_table<float>(backend, spec.cycle.plain.layout, orbits, control); break;
        case NumberType::fp32_pair:
            table = upload_table<FloatPair>(backend, spec.cycle.plain.layout, orbits, control);
            break;
        case NumberType::fp64: table = upload_table<double>(backend, spec.cycle.plain.layout, orbits, control); break;
    }
}

}  // namespace hadal
