// Smooth counts by plain MPFR iteration. It shares no arithmetic with the engine: not the steps, not the pixel grid.
#pragma once

#include <string>
#include <vector>

#include "render/scene/scene.hpp"

namespace hadal::test {

// At a position in pixels from the top left corner.
Point true_point(const View& view, Size size, double x, double y);

// At such a position; +inf if the point does not escape within the scene's limit.
double true_count(const Scene& scene, Size size, double x, double y);

struct Verdict {
    int escaped = 0;  // pixels that escape and are right
    int matched = 0;  // of those, the ones whose count is calm enough to compare with that of the pixel's own centre
    int excused = 0;  // chaotic pixels that escape, as they should, but whose count could not be confirmed
    std::string faults;
};

// Compares `pixels` seeded, random pixels. One is right if it is within 0.01 of the true count of a point at most
// `shift` pixels away. Where the count changes by over 20 a pixel it is chaotic, and such a point is known to exist if
// there are counts above and below the pixel's that near.
Verdict judge(const Scene& scene, Size size, const std::vector<double>& counts, int pixels, double shift);

}  // namespace hadal::test
