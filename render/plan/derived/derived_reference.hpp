// A Reference for any formula but z^2 + c, in the perturbed form that is derived from its graph.
#pragma once

#include "render/plan/derived/derived_form.hpp"

namespace hadal {

class DerivedReference final : public Reference {
public:
    // Slow. Throws as build_reference does.
    DerivedReference(Backend& backend, const ReferenceSpec& made_for, BuildControl& control);

    [[nodiscard]] Plan plan(const Patch& patch, double reach) const override;

    const DerivedForm form;
    // Orbits that suspect samples have needed, newest first. Only the scheduler's thread uses them.
    mutable std::vector<std::shared_ptr<const UploadedOrbits>> further_orbits;

private:
    Backend& backend_;
    std::shared_ptr<const UploadedOrbits> first_orbits_;
};

}  // namespace hadal
