#pragma once

#include "render/deep/orbit.hpp"
#include "render/scene/formula.hpp"

namespace hadal {

// The stretch that makes the shapes round the view's centre round. It is none for
// formulas that keep angles. This takes about as long as a reference orbit, so call it off the thread that draws;
// it throws Cancelled if `control` says so.
Stretch automatic_stretch(const View& view, const Formula& formula, uint64_t limit, BuildControl& control);

}  // namespace hadal
