// Changes to a gradient. Each keeps 1 to max_stops stops, in order, from 0 to 1.
#pragma once

#include <optional>

#include "render/scene/look.hpp"

namespace hadal {

// Adds a stop in the colour and opacity that the gradient has there. Returns its index, or nothing if the gradient is
// full.
std::optional<size_t> add_stop(Palette& palette, double position);
// Returns the stop's new index, since it may pass others.
size_t move_stop(Palette& palette, size_t index, double position);
// Keeps a lone stop. Returns the index of a neighbour.
size_t remove_stop(Palette& palette, size_t index);
void reverse_stops(Palette& palette);

// Rises from near black to near white through neighbouring hues, and falls again through those across the wheel.
Palette random_palette(uint32_t seed);

}  // namespace hadal
