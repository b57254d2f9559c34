// A parameter set of one of Fractint's .par files, as a scene. See docs/fractint.md.
#pragma once

#include "render/io/fractint/library.hpp"
#include "render/io/scene/scene_file.hpp"

namespace hadal {

// One that has colours and no fractal gives a palette. Throws InputError. The scene has passed `validate`.
SceneFile scene_of_parameter_set(const FractintEntry& entry, const FractintLibrary& library);

}  // namespace hadal
