#pragma once

#include "render/plan/field.hpp"

namespace hadal {

// What the patch's formula may read of its picture. All rows and all jittered samples of a picture agree on it.
ViewInputs view_inputs(const Patch& patch);

}  // namespace hadal
