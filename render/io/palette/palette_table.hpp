// A palette as a TOML table, in a scene file and in the list of built-in ones.
#pragma once

#include "render/io/toml_reader.hpp"
#include "render/scene/look.hpp"

namespace hadal {

// Refuses `place` unless the value lies in the number's range.
void require_in_range(const TomlValue& place, const SceneNumber& number, double value);

// Three or six hex digits, and nothing else.
std::optional<Srgb8> color_from_hex(std::string digits);
// "#ff8800", "#f80", or either without the sign.
Srgb8 read_color(const TomlValue& value);
std::string color_text(Srgb8 color);

// Without `stops`, the table's `name` picks a built-in palette.
Palette read_palette(const TomlValue& table);
std::string palette_keys(const Palette& palette);

}  // namespace hadal
