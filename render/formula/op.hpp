// The operations of a formula's graph. For host and device.
#pragma once

#include <cstdint>

namespace hadal {

// Every value is complex. A truth value is 1 or 0; comparisons and tests of truth read only real parts.
// Those marked * are in no front end's graph: they come from the passes over it.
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
    fold,            // |x| + i |y|
    flip,            // y + i x
    floor,           // of each part
    fold_real,       // * |x| + i y
    copy,            // *
    is_finite,       // *
    exp_rest,        // * e^a - 1 - a, for offsets alone
    log_rest,        // * ln(1 + a) - a, likewise
    log_one_plus,    // * ln(1 + a), likewise
    within_doubles,  // * a, or not a number if no double holds it; for the reference alone
    // Of two.
    add,
    subtract,
    multiply,
    divide,
    power,  // exp(b log a), and 0 where a is 0
    less,
    less_equal,
    multiply_by_real,  // *
    divide_by_real,    // *
    square_add,        // * a^2 + b
    mirror,            // * a, with its real part negated if that of b is negative: the derivative of fold_real
    fold_offset,       // * fold_real(b + a) - fold_real(b), for offsets alone
    unless_overflow,   // * a, or not a number if no double holds b; likewise
    // Of three.
    select,        // b if a is true, and otherwise c
    multiply_add,  // * a b + c
};

constexpr int operand_count(Op op) { return op < Op::negate ? 0 : (op < Op::add ? 1 : (op < Op::select ? 2 : 3)); }

// Calls X(name) for all that a formula computes, to make the cases of a switch.
// clang-format off
#define HADAL_COMPUTED_OPS(X)                                                                                         \
    X(negate) X(square) X(sqrt) X(exp) X(log) X(sin) X(cos) X(conj) X(re) X(im) X(norm) X(modulus) X(fold) X(flip)    \
    X(floor) X(copy) X(is_finite) X(add) X(subtract) X(multiply) X(divide) X(power) X(less) X(less_equal)             \
    X(multiply_by_real) X(divide_by_real) X(square_add) X(select) X(multiply_add) X(fold_real) X(mirror)
// clang-format on

}  // namespace hadal
