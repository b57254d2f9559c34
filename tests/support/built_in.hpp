// The built-in Looks and palettes by name.
#pragma once

#include "render/io/palette/palettes.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/text.hpp"

namespace hadal {

inline const Look& look_named(std::string_view name) { return named(builtin_looks(), name, "Look"); }
inline const Palette& palette_named(std::string_view name) { return named(builtin_palettes(), name, "palette"); }

}  // namespace hadal
