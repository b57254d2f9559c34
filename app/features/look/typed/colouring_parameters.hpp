// The controls of a typed colouring's parameters.
#pragma once

#include "render/formula/colouring/typed_colouring.hpp"

namespace hadal {

// A slider for each that has a range, and otherwise one for each of its parts. A typed value may lie past the range.
void draw_parameters(TypedColouring& colouring);

}  // namespace hadal
