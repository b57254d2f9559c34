// Computes a reference orbit of z^2 + c.
#pragma once

#include "render/deep/orbit.hpp"

namespace hadal {

struct OrbitSpec {
    const Point& start;  // Z_0
    const Point& c;
    bool critical = true;  // Z_0 is 0, and samples rebase onto this orbit
    // The orbit serves the samples round it whose Z_0 and c differ from neighbour to neighbour by these.
    WideDouble z_spacing;
    WideDouble c_spacing;
    uint64_t limit = 0;
    bool may_repeat = false;  // only a parameter plane's orbit can
};

struct ComputedOrbit {
    Orbit orbit;
    WideDouble least_spacing;  // between neighbouring samples, anywhere along the orbit
};

// Throws Cancelled, or std::length_error if the orbit would not fit in memory.
ComputedOrbit compute_orbit(const OrbitSpec& spec, BuildControl& control);

}  // namespace hadal
