// A formula's derived perturbed form, ready on a back end: what makes its orbits, and the stages that use them.
#pragma once

#include "render/plan/derived/uploaded_orbits.hpp"
#include "render/plan/typed/interpreted_plan.hpp"

namespace hadal {

class DerivedForm {
public:
    // It serves other limits too, unless the formula reads that.
    DerivedForm(Backend& backend, Formula formula, const CriticalOrbits& seed, uint64_t limit);

    // The orbits of a point near `point`, for samples `spacing` apart. Slow; any thread may call it.
    [[nodiscard]] std::shared_ptr<const UploadedOrbits> orbits_near(const Point& point, WideDouble spacing,
                                                                    uint64_t limit, NumberType type,
                                                                    BuildControl& control) const;

    // For the patch's samples: the stage of their offsets from `orbits`, and the direct one that follows.
    [[nodiscard]] std::vector<StageCall> stages(const Patch& patch, const UploadedOrbits& orbits,
                                                Suspects suspects) const;
    // One that iterates them in doubles from their start.
    [[nodiscard]] StageCall direct_stage_alone(const Patch& patch) const;
    // True if that is exact.
    [[nodiscard]] bool doubles_suffice(const Patch& patch) const;

    // Those that the `stages` will come with.
    [[nodiscard]] std::array<StageSource, 2> sources(const Patch& patch, NumberType type) const;

private:
    // What it has uploaded for the patches with a gradient, or for those without. Only the thread that plans reads it.
    struct Uploaded {
        Array<Instruction> code;
        std::string definitions;                          // of the compiled code
        std::optional<UploadedProgram<float>> in_floats;  // a typed formula's direct form
        std::optional<UploadedProgram<double>> in_doubles;
    };

    [[nodiscard]] const OffsetCode& code_for(const Patch& patch) const;
    [[nodiscard]] Uploaded& uploaded(const Patch& patch) const;
    template <class Real>
    [[nodiscard]] const UploadedProgram<Real>& direct_program(const Patch& patch) const;
    template <class Real>
    [[nodiscard]] StageCall direct(const Patch& patch) const;
    template <class Real, class Visit>
    auto with_shape(const Visit& visit) const;
    template <class Real, class Shape>
    [[nodiscard]] StageCall offsets(const Patch& patch, const UploadedOrbits& orbits, Suspects suspects) const;
    template <class Real, class Shape>
    [[nodiscard]] StageSource source_of(const Patch& patch) const;

    Backend& backend_;
    Formula formula_;
    CriticalOrbits seed_;
    ViewInputs view_{};
    OffsetCycle cycle_;
    mutable std::array<std::optional<Uploaded>, 2> uploaded_;
};

}  // namespace hadal
