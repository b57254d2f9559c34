// A Look as a TOML table, in a scene file and in the list of named ones.
#pragma once

#include "render/io/toml_reader.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

// Changes the scene's Look by what the table gives. The palette is a table of its own.
void read_look(const TomlValue& table, Scene& scene);
// A basic stack has the short keys of format 1, and any other a table for each layer.
std::string look_keys(const Scene& scene);
bool look_fits_format_1(const Scene& scene);

}  // namespace hadal
