#pragma once

#include "render/plan/field.hpp"

namespace hadal {

// True if iterating the patch of a typed formula in doubles could lose what tells its samples apart.
bool needs_offsets(const Patch& patch);

}  // namespace hadal
