// Newton's method for the centre of a component of the set of z^d + c.
#pragma once

#include <optional>

#include "render/deep/orbit.hpp"

namespace hadal {

struct FoundMinibrot {
    uint64_t period = 0;
    Point nucleus;           // where 0 returns to 0 after `period` steps, to about 24 digits below `size`
    WideDouble size;         // its scale against the whole set
    double orientation = 0;  // degrees by which it is turned against the whole set
    bool bulb = false;       // it sits on another component, so it is round and has no cusp
};

// Starts at `guess`, which is known to `resolution`. The period that comes out is the true one, which may be lower than
// the one asked for. Gives nothing if the method does not settle. Throws Cancelled, and counts its steps in `control`.
std::optional<FoundMinibrot> find_nucleus(const Point& guess, WideDouble resolution, int power, uint64_t period,
                                          BuildControl& control);

}  // namespace hadal
