// A palette as a TOML table, in a scene file and in the list of built-in ones.
#pragma once

#include "render/io/toml_reader.hpp"
#include "render/scene/look.hpp"

namespace hadal {

// Without `stops`, the table's `name` picks a built-in palette.
Palette read_palette(const TomlValue& table);
std::string palette_keys(const Palette& palette);

}  // namespace hadal
