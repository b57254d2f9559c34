// Kalles Fraktaler's locations (.kfr) and palettes (.kfp). See docs/file-formats.md. Faults are InputErrors.
#pragma once

#include "render/io/scene_file.hpp"

namespace hadal {

// Whether a line starts with one of its main keys and a colon.
bool looks_like_kfr(std::string_view text);
SceneFile scene_from_kfr(std::string_view text);
// Takes the colours alone.
SceneFile palette_from_kfp(std::string_view text);

// Refuses a Julia set.
std::string scene_to_kfr(const Scene& scene);

}  // namespace hadal
