// The palettes that ship with the program.
#pragma once

#include <string_view>
#include <vector>

#include "render/scene/look.hpp"

namespace hadal {

const std::vector<Palette>& builtin_palettes();

// Nothing lies beneath the Look's own palette but the colour of the inside, so a palette from a file is made opaque for
// that use. Returns whether it was not so already.
bool make_opaque(Palette& palette);
constexpr const char* transparency_left_out = "transparency, which only a layer's own gradient takes";

}  // namespace hadal
