// Finds the minibrots that a reference of z^d + c may serve, and plans their stage.
#pragma once

#include <optional>

#include "render/plan/derived/uploaded_orbits.hpp"

namespace hadal {

// The orbit's prefixes that end nearer to 0 than any point before, longest first. Throws Cancelled.
std::vector<PeriodCandidate> periods_of(const DerivedOrbit& orbit, int columns, const Step& step,
                                        const BuildControl& control);

// Nothing unless the view shows one, and its series is exact enough.
std::optional<StageCall> power_minibrot_stage(const Patch& patch, const UploadedOrbits& orbits);

}  // namespace hadal
