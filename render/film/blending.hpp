// What lies between two formulas, Looks or ranges. A `share` is of the way from one to the other: 0 to 1.
#pragma once

#include "render/scene/scene.hpp"

namespace hadal {

// True if they differ only in their numbers.
bool can_blend(const Formula& a, const Formula& b);
// The same, where a palette's stops count as numbers.
bool can_blend(const Look& a, const Look& b);

// The two can blend. It leaves the seed as `from` has it.
Formula blended(const Formula& from, const Formula& to, double share);
// Likewise, and the range. The parameters of typed colourings, which decide the samples, have a share of their own.
Look blended(const Look& from, const Look& to, double share, double parameter_share);
CountRange blended(const CountRange& from, const CountRange& to, double share);

// `point` + `offset`, with the digits of a double on the scale of `reach`.
Point displaced(const Point& point, WideVec2 offset, WideDouble reach);

// Turns the gradients that colour counts. The other colourings use theirs from end to end, and a seam would run through
// them.
void cycle_colours(Look& look, double turns);

}  // namespace hadal
