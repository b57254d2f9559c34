// What offsets need beyond the elementary functions: the parts of exp and log that are not linear, and the arithmetic
// of complex doubles with a wide exponent. For host and device.
#pragma once

#include "render/math/complex_functions.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal {

using WideValue = WideComplex<double>;

// A size above 2^this has overflowed.
constexpr int greatest_wide_exponent = 1 << 24;

HADAL_HD double not_a_number() { return bits_as<double>(uint64_t{0xfff} << 51U); }

// (e^a - 1 - a) / a^2. Where the difference would cancel, it is 1/2 (1 + a/3 (1 + a/4 (...))).
HADAL_HD Vec2 exp_curvature(Vec2 a) {
    if (!(taxicab(a) < 0.25)) return complex_quotient(complex_exp(a) - Vec2{1, 0} - a, a * a);
    Vec2 sum{inverse_factorial<5>, 0};
    if (taxicab(a) > 0x1p-12) {
        sum = {inverse_factorial<13>, 0};
        double coefficient = inverse_factorial<13>;
        for (int n = 13; n > 5; --n) sum = mul_add(sum, a, Vec2{coefficient *= n, 0});
    }
    return mul_add(mul_add(mul_add(sum, a, Vec2{inverse_factorial<4>, 0}), a, Vec2{inverse_factorial<3>, 0}), a,
                   Vec2{0.5, 0});
}

// (ln(1 + a) - a) / a^2. With t = 1 / (2 + a) and s = a t, ln(1 + a) is 2 (s + s^3 / 3 + ...), and 2 s - a is -a^2 t.
HADAL_HD Vec2 log_curvature(Vec2 a) {
    if (!(taxicab(a) < 0.125)) return complex_quotient(complex_log(Vec2{1, 0} + a) - a, a * a);
    const Vec2 t = complex_quotient(Vec2{1, 0}, Vec2{2, 0} + a);
    const Vec2 s = a * t;
    const Vec2 square = s * s;
    Vec2 sum{2.0 / 5, 0};
    if (taxicab(a) > 0x1p-10) {
        sum = mul_add(mul_add(Vec2{2.0 / 13, 0}, square, Vec2{2.0 / 11, 0}), square, Vec2{2.0 / 9, 0});
        sum = mul_add(mul_add(sum, square, Vec2{2.0 / 7, 0}), square, Vec2{2.0 / 5, 0});
    }
    return t * mul_add(s * t, mul_add(sum, square, Vec2{2.0 / 3, 0}), Vec2{-1, 0});
}

// Normalised, and not a number if it has overflowed.
HADAL_HD WideValue settled(WideValue a) {
    a = a.normalized();
    return a.exponent > greatest_wide_exponent ? WideValue{{not_a_number(), 0}, 0} : a;
}

// True if a step between these two ends an orbit by overflow, as it would in doubles. A leap from near the origin is a
// pass by a pole, which only a deep zoom comes so close to, and the orbit may return from that.
HADAL_HD bool leaves_doubles(WideValue from, WideValue to) {
    constexpr int most = RealTraits<double>::max_exponent;
    return from.exponent >= 3 && from.exponent <= most && to.exponent > most;
}

HADAL_HD WideValue widened(Vec2 a) { return WideValue{a, 0}.normalized(); }

// The nearest plain number of moderate size. A tiny part keeps its sign.
HADAL_HD Vec2 clamped(WideValue a) { return a.at(a.exponent - max(min(a.exponent, 1000), -900)); }

HADAL_HD WideValue wide_quotient(WideValue a, WideValue b) {
    return {complex_quotient(a.mantissa, b.mantissa), a.exponent - b.exponent};
}

HADAL_HD WideValue wide_sqrt(WideValue a) {
    const int half = a.exponent / 2;
    return {complex_sqrt(a.at(2 * half)), half};
}

// The real part is first brought near 0 by a multiple of ln 2.
HADAL_HD WideValue wide_exp(Vec2 a) {
    const auto [doublings, rest] = reduced<double, Ln2>(max(min(a.x, 1.0 * greatest_wide_exponent), -1e8));
    return {complex_exp(Vec2{rest, a.y}), doublings};
}

}  // namespace hadal
