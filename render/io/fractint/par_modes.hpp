// Fractint's ways of colouring other than by the count, as layers from the library of colourings.
#pragma once

#include "render/io/fractint/par_types.hpp"
#include "render/scene/look.hpp"

namespace hadal {

// The first number of `potential=`, unless that is off. It takes the place of all other modes.
std::optional<int64_t> potential_top(const ParSettings& settings);

// The name of the mode that `inside=` or `outside=`, as `key` says, asks for. Empty if that is none.
std::string_view mode_of(const ParSettings& settings, std::string_view key);
bool has_biomorphs(const ParSettings& settings);
bool has_modes(const ParSettings& settings);

// From the bottom, after `potential=`, `decomp=`, `biomorph=`, `outside=` and `inside=`. With `plain_outside`, one
// colour overrides the middle three.
std::vector<Layer> par_mode_layers(const ParSettings& settings, const ParType& type, bool plain_outside,
                                   std::vector<std::string>& left_out);

}  // namespace hadal
