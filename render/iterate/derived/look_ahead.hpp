// An exponential takes a whole half plane to almost 0. If that is where the orbits start, a sample that had spread far
// from its neighbours is suddenly among them again, and only the last digits of its c tell it apart. So before such a
// formula's sample goes on directly for good, some direct steps show whether it comes back.
#pragma once

#include "render/formula/machine.hpp"
#include "render/iterate/rules.hpp"

namespace hadal {

struct LookAhead {
    static constexpr int most_steps = 64;
    static constexpr int returned_exponent = -24;

    FormulaMachine<double, Interpreter<double>> machine;
    Vec2 reference_c;
    bool is_needed = false;  // the formula has one variable, which starts at 0

    // The steps after which z is almost 0 with its orbit still going on, and then z is that. Or else 0.
    // `dz` follows z, if the machine carries tangents.
    HADAL_HD int steps_to_return(Vec2& z, Tangents<double, 2>& dz, Vec2 c_offset, uint64_t left) const {
        Registers<double> registers;
        machine.prepare(registers, reference_c + c_offset);
        const FormulaLayout& layout = machine.code.layout();
        registers[0] = z;
        for (int i = 1; i < layout.variables; ++i) registers[i] = dz.along[i == layout.cross(0) ? 1 : 0];
        for (int steps = 1; steps <= most_steps && static_cast<uint64_t>(steps) < left && machine.step(registers);
             ++steps) {
            z = registers[0];
            if (!(taxicab(z) < scaled(1.0, returned_exponent))) continue;
            if (layout.has_tangents()) dz.along[0] = registers[layout.tangent(0)];
            dz.along[1] = layout.has_crosses() ? registers[layout.cross(0)] : times_i(dz.along[0]);
            return steps;
        }
        return 0;
    }
};

}  // namespace hadal
