#pragma once

#include "render/scene/scene.hpp"

namespace hadal {

// A sentence or two for the user on what the colouring costs in this scene. Nothing for one that takes only some last
// steps.
std::optional<std::string> cost_note(const TypedColouring& colouring, const Scene& scene);

}  // namespace hadal
