// The operations of a formula's graph. For host and device.
#pragma once

#include <cstdint>

namespace hadal {

// Every value is complex. A truth value is 1 or 0; comparisons and tests of truth read only real parts.
enum class Op : uint8_t {
    // Leaves. The first four have an index.
    constant,
    parameter,
    view,      // see view_inputs.hpp
    variable,  // its value as the step begins
    c,         // the point, or a Julia set's seed
    pi,
    // Of one value.
    negate,
    square,
    sqrt,
    exp,
    log,
    sin,
    cos,
    conj,
    re,
    im,    // as a real number
    norm,  // the square of the modulus
    modulus,
    fold,   // |x| + i |y|
    flip,   // y + i x
    floor,  // of each part
    // Of two.
    add,
    subtract,
    multiply,
    divide,
    power,  // exp(b log a), and 0 where a is 0
    less,
    less_equal,
    // Of three: b if a is true, and otherwise c.
    select,
};

constexpr int operand_count(Op op) { return op < Op::negate ? 0 : (op < Op::add ? 1 : (op < Op::select ? 2 : 3)); }

}  // namespace hadal
