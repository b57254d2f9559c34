// Plans for a typed formula that the built-in stages cannot express.
#pragma once

#include "render/plan/field.hpp"
#include "render/plan/plan.hpp"

namespace hadal {

// `precision` is resolved. Floats are used only under Precision::fp32, and only while they are fine enough.
// A `roomy` stage has room for all the variables that a formula may have, however few this one has.
Plan interpreted_plan(Backend& backend, const Patch& patch, Precision precision, bool roomy = false);

}  // namespace hadal
