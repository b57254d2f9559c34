// The reference orbits of one point and their jumps, in one table on the back end.
#pragma once

#include <variant>

#include "render/backend/backend.hpp"
#include "render/deep/derived/derived_orbit.hpp"
#include "render/math/float_pair.hpp"
#include "render/plan/reference.hpp"

namespace hadal {

template <class Real>
struct UploadedTable {
    Array<WideComplex<Real>> constants;
    Array<OrbitRow> rows;
    Array<WideComplex<Real>> values;
    Array<int> curvatures;
    Array<LinearJump> jumps;
    Array<WidePartials<Real>> jump_slopes;
    Array<JumpBend<Real>> jump_bends;
    Array<AxisMargin> axis_margins;

    [[nodiscard]] OrbitTable<Real> view() const {
        return {rows.get(),        values.get(),     curvatures.get(),  jumps.get(),
                jump_slopes.get(), jump_bends.get(), axis_margins.get()};
    }
};

struct UploadedOrbits {
    using AnyTable = std::variant<UploadedTable<float>, UploadedTable<FloatPair>, UploadedTable<double>>;

    // Samples begin on the first of the `orbits`, and the last are those of 0 from each phase, if any rebase onto such.
    // Slow. Throws Cancelled.
    UploadedOrbits(Backend& backend, const DerivedOrbitSpec& spec, std::vector<DerivedOrbit> orbits, NumberType type,
                   const BuildControl& control);

    Point point;
    WideDouble spacing;  // of the samples that they were made for
    uint64_t limit = 0;  // the highest that they serve
    uint64_t steps = 0;
    int point_branch_weight = 0;  // as in DerivedOrbit
    bool starts_at_zero = false;  // and samples can step from there
    AnyTable table;
    std::vector<PeriodCandidate> periods;  // only for z^d + c
};

}  // namespace hadal
