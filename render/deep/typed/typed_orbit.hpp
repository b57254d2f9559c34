// A typed formula's reference orbit: one point iterated in high precision, with all that its offset program reads.
#pragma once

#include "render/deep/orbit.hpp"
#include "render/formula/offsets/offset_program.hpp"
#include "render/iterate/typed/orbit_table.hpp"

namespace hadal {

struct TypedOrbitSpec {
    const OffsetProgram& program;
    std::vector<ComplexDecimal> parameters;  // the formula's, and the two of the normal form
    std::vector<Vec2> view_inputs;
    Point point;
    WideValue spacing;  // from the point to a neighbouring sample
    uint64_t limit = 0;
};

struct TypedOrbit {
    std::vector<WideValue> constants;
    std::vector<OrbitRow> rows;
    std::vector<WideValue> values;
    // For each step: its Jacobian, and the inverse of the offset up to which it is linear enough for a jump.
    std::vector<WidePartials> slopes;
    std::vector<WideDouble> weights;
    OrbitTable shape;           // with no pointers yet
    bool cut_by_limit = false;  // a higher limit would make it longer
};

// Throws Cancelled, or std::length_error if the orbit would not fit in memory.
TypedOrbit compute_typed_orbit(const TypedOrbitSpec& spec, BuildControl& control);

}  // namespace hadal
