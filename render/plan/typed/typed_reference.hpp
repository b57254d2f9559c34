// A Reference for a typed formula, in the perturbed form that is derived from its graph.
#pragma once

#include "render/deep/typed/typed_orbit.hpp"
#include "render/plan/reference.hpp"

namespace hadal {

// One orbit and its jumps, on the back end.
struct UploadedOrbit {
    Point point;
    WideDouble spacing;  // of the samples that it was made for
    uint64_t limit = 0;  // the highest that it serves
    OrbitTable table;
    Array<WideValue> constants;
    Array<OrbitRow> rows;
    Array<WideValue> values;
    Array<JumpWeights> jump_weights;
    Array<WidePartials> jump_slopes;
    bool starts_at_zero = false;
};

class TypedReference final : public Reference {
public:
    // Slow. Throws as build_reference does.
    TypedReference(Backend& backend, const ReferenceSpec& made_for, BuildControl& control);

    [[nodiscard]] Plan plan(const Patch& patch, double reach) const override;

    // The orbit of a point near `point`, for samples `spacing` apart. Slow; any thread may call it.
    [[nodiscard]] std::shared_ptr<const UploadedOrbit> orbit_near(const Point& point, WideDouble spacing,
                                                                  uint64_t limit, BuildControl& control) const;
    // The first stage for the patch's samples, as offsets from `orbit`.
    [[nodiscard]] StageCall stage(const Patch& patch, const UploadedOrbit& orbit, Suspects suspects) const;

    // One that hands them on at once, to be iterated directly.
    [[nodiscard]] StageCall stage_to_skip(const Patch& patch, Suspects suspects) const;

    // Orbits that suspect samples have needed, newest first. Only the scheduler's thread uses them.
    mutable std::vector<std::shared_ptr<const UploadedOrbit>> further_orbits;

private:
    // True if the stage with little room will do.
    [[nodiscard]] bool is_small() const;
    [[nodiscard]] StageCall stage_for(const Patch& patch, const UploadedOrbit& orbit, Suspects suspects,
                                      int least_direct) const;
    template <int Capacity>
    [[nodiscard]] StageCall stage_of(const Patch& patch, const UploadedOrbit& orbit, Suspects suspects,
                                     int least_direct) const;

    Backend& backend_;
    const TypedFormula& formula_ = *spec.formula.typed;
    ViewInputs view_{};
    OffsetProgram program_;
    Array<Instruction> code_;
    Array<Instruction> direct_code_;
    Array<Vec2> direct_constants_;
    std::shared_ptr<const UploadedOrbit> first_orbit_;
};

// True if iterating the patch in doubles could lose what tells its samples apart.
bool needs_offsets(const Patch& patch);

}  // namespace hadal
