#pragma once

#include "render/io/fractint/library.hpp"
#include "render/io/fractint/par_types.hpp"
#include "render/scene/look.hpp"

namespace hadal {

// The 256 colours of `colors=` or `map=`, or else the VGA's, with the first for the inside.
Palette par_palette(const ParSettings& settings, const FractintLibrary& library, std::vector<std::string>& left_out);

// Whole-count bands in that palette, after `logmap=`, `inside=` and `outside=`, under a layer for each mode.
Look par_look(const ParSettings& settings, Palette palette, int64_t limit, const ParType& type,
              std::vector<std::string>& left_out);

}  // namespace hadal
