// A reference orbit for a derived perturbed form: one point iterated in high precision, with all that the offset
// programs read.
#pragma once

#include "render/deep/orbit.hpp"
#include "render/formula/offsets/offset_program.hpp"
#include "render/iterate/derived/orbit_table.hpp"

namespace hadal {

struct DerivedOrbitSpec {
    const OffsetCycle& cycle;
    std::vector<ComplexDecimal> parameters;  // the formula's, and the two of the normal form
    std::vector<Vec2> view_inputs;
    Point point;
    WideValue spacing;  // from the point to a neighbouring sample
    uint64_t limit = 0;
    // Samples rebase onto orbits of 0, one from each phase, and not onto this orbit's own beginning.
    bool rebases_onto_zero = false;
    size_t phase = 0;  // of its first step
    // For a Julia set's orbit of 0, whose first step leaves no spacing: the one that it is made for from there on.
    std::optional<WideValue> second_spacing{};
    // |Im c|, for a cycle whose orbit may run along a fold on the real axis.
    std::optional<WideDouble> axis_distance{};
};

struct DerivedOrbit {
    static constexpr uint32_t orbit_of_zero = UINT32_MAX;  // as a row's base: the first of that orbit from its phase

    std::vector<WideValue> constants;
    std::vector<OrbitRow> rows;
    std::vector<WideValue> values;
    std::vector<int> curvatures;
    // For each step: its Jacobian, and the inverse of the offset up to which it may be jumped.
    std::vector<WidePartials<double>> slopes;
    std::vector<WideDouble> weights;
    // For each step of a cycle: its power d, and (d - 1) / 2Z, which is the t of that power for each unit of offset.
    std::vector<std::pair<int, WideValue>> powers;
    // If the spec has an axis_distance: each row's Im z, and each step's weight for a sample on the same side.
    std::vector<WideDouble> heights;
    std::vector<WideDouble> axis_weights;
    WideDouble axis_distance;
    Orbit radii;                  // for each row, about its distance from the nearest critical point or pole
    int last_spacing = 0;         // its exponent
    int point_branch_weight = 0;  // the exponent of StepBounds::point_branch_weight
    bool cut_by_limit = false;    // a higher limit would make it longer
};

// Throws Cancelled, or std::length_error if the orbit would not fit in memory.
DerivedOrbit compute_derived_orbit(const DerivedOrbitSpec& spec, BuildControl& control);

}  // namespace hadal
