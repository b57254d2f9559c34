// An exponential takes a whole half plane to almost 0. If that is where the orbits start, a sample that had spread far
// from its neighbours is suddenly among them again, and only the last digits of its c tell it apart. So before such a
// formula's sample goes on directly for good, some direct steps show whether it comes back.
#pragma once

#include "render/formula/machine.hpp"

namespace hadal {

struct LookAhead {
    static constexpr int most_steps = 64;
    static constexpr int returned_exponent = -24;

    FormulaMachine<double, Interpreter<double>> machine;
    Vec2 reference_c;
    bool is_needed = false;  // the formula has one variable, which starts at 0

    // The steps after which z is almost 0 with its orbit still going on, and then z is that. Or else 0.
    HADAL_HD int steps_to_return(Vec2& z, Vec2 c_offset, uint64_t left) const {
        Registers<double> registers;
        machine.prepare(registers, reference_c + c_offset);
        registers[0] = z;
        for (int steps = 1; steps <= most_steps && static_cast<uint64_t>(steps) < left && machine.step(registers);
             ++steps) {
            z = registers[0];
            if (taxicab(z) < scaled(1.0, returned_exponent)) return steps;
        }
        return 0;
    }
};

}  // namespace hadal
