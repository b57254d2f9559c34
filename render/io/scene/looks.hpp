// The named Looks that ship with the program.
#pragma once

#include <string_view>
#include <vector>

#include "render/scene/scene.hpp"

namespace hadal {

// The first is the default.
const std::vector<Look>& builtin_looks();

// The smooth count alone, in the first palette.
Look plain_look();

// `style` in place of `look`. An automatic range belongs to the place, so it stays.
Look restyled(const Look& look, Look style);

// The Mandelbrot set at home, in the default Look.
Scene default_scene();

}  // namespace hadal
