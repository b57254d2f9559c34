// The finder looks for critical points of z, but a formula may iterate its point of the plane under other names: as
// real x and y, with their squares kept beside them, or in a variable of which z is only a copy or a size.
#pragma once

#include "render/formula/offsets/normal_form.hpp"
#include "render/formula/program.hpp"

namespace hadal {

// The same orbits from their second value on, with that point as z. If it is z already, or if the formula's state is
// more than one point, this is `form` itself. `machine` runs the formula.
NormalForm planar_form(NormalForm form, const HostMachine& machine, const std::optional<Vec2>& seed);

}  // namespace hadal
