#pragma once

#include "render/formula/graph.hpp"
#include "render/math/plane.hpp"

namespace hadal {

class FormulaProgram;

// A square of the plane.
struct Framing {
    Vec2 middle;
    double half_side = 2;
};

// The square that holds the structure of a formula's parameter plane, found from a few small pictures of its counts.
// Where the structure has no bounds, as in Newton's method, or there is none, it is the usual one round 0.
Framing find_framing(const FormulaProgram& program, const std::vector<Parameter>& parameters);

}  // namespace hadal
