// Times whole renders on the wall clock, through the scheduler that the window and `hadal render` use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/backend/backend.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

// Medians, in milliseconds.
struct Timing {
    double cold_ms = 0;                 // from the scene to coloured pixels in host memory, with every cache empty
    double warm_ms = 0;                 // every sample again, with the reference orbit and its tables kept
    double finished_ms = 0;             // as cold, but with the default Look, the automatic limit and anti-aliasing
    std::optional<double> baseline_ms;  // the textbook loop, where the scene needs no reference orbit
    double longest_slice_ms = 0;        // not a median: the longest of any warm run
};

Timing time_scene(Backend& backend, Precision precision, const Scene& scene, Size size);

// The value below which `share` of them lie.
double percentile(std::vector<double> values, double share);

}  // namespace hadal
