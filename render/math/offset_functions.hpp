// What offsets need beyond the elementary functions: the parts of exp and log that are not linear, and the arithmetic
// of complex numbers with a wide exponent. For host and device.
#pragma once

#include "render/math/complex_functions.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal {

using WideValue = WideComplex<double>;

// A size above 2^this has overflowed.
constexpr int greatest_wide_exponent = 1 << 24;

template <class Real = double>
HADAL_HD Real not_a_number() {
    return Real(bits_as<float>(0x7fc00000U));
}

// |X + x| - |X|, by cases of sign.
template <class Real>
HADAL_HD Real change_of_size(Real reference, Real offset) {
    const bool was_negative = reference < Real{};
    const bool is_negative = reference + offset < Real{};
    const Real change = was_negative == is_negative ? offset : reference + reference + offset;
    return is_negative ? -change : change;
}

// 1 / First! + a / (First + 1)! + ..., up to the term with Last!, and then `rest` times the next power.
template <int First, int Last, class Real>
HADAL_HD Complex<Real> exp_series(Complex<Real> a, Complex<Real> rest) {
    constexpr auto coefficient = static_cast<Real>(inverse_factorial<First>);
    if constexpr (First != Last) rest = exp_series<First + 1, Last>(a, rest);
    return mul_add(rest, a, Complex<Real>{coefficient, 0});
}

// (e^a - 1 - a) / a^2, by its series where the difference would cancel.
template <class Real>
HADAL_HD Complex<Real> exp_curvature(Complex<Real> a) {
    if (!(taxicab(a) < 0.25F)) return complex_quotient(complex_exp(a) - Complex<Real>{1, 0} - a, a * a);
    constexpr auto fifth = static_cast<Real>(inverse_factorial<5>);
    constexpr int last = is_double<Real> ? 13 : 7;
    return exp_series<2, 4>(a, taxicab(a) > 0x1p-12F ? exp_series<5, last>(a, {}) : Complex<Real>{fifth, 0});
}

// (ln(1 + a) - a) / a^2. With t = 1 / (2 + a) and s = a t, ln(1 + a) is 2 (s + s^3 / 3 + ...), and 2 s - a is -a^2 t.
template <class Real>
HADAL_HD Complex<Real> log_curvature(Complex<Real> a) {
    using Z = Complex<Real>;
    if (!(taxicab(a) < 0.125F)) return complex_quotient(complex_log(Z{1, 0} + a) - a, a * a);
    constexpr Real two = 2;
    const Z t = complex_quotient(Z{1, 0}, Z{two, 0} + a);
    const Z s = a * t;
    const Z square = s * s;
    Z sum{two / 5, 0};
    if (is_double<Real> && taxicab(a) > 0x1p-10F) {
        sum = mul_add(mul_add(Z{two / 13, 0}, square, Z{two / 11, 0}), square, Z{two / 9, 0});
        sum = mul_add(mul_add(sum, square, Z{two / 7, 0}), square, Z{two / 5, 0});
    }
    return t * mul_add(s * t, mul_add(sum, square, Z{two / 3, 0}), Z{-1, 0});
}

template <class Real>
HADAL_HD Complex<Real> log_of_one_plus(Complex<Real> a) {
    return taxicab(a) < 0.125F ? mul_add(a * a, log_curvature(a), a) : complex_log(Complex<Real>{1, 0} + a);
}

// Normalised, and not a number if it has overflowed.
template <class Real>
HADAL_HD WideComplex<Real> settled(WideComplex<Real> a) {
    a = a.normalized();
    const bool overflows = a.exponent > greatest_wide_exponent;
    return {{overflows ? not_a_number<Real>() : a.mantissa.x, a.mantissa.y}, overflows ? 0 : a.exponent};
}

// True if a step between values of these exponents ends an orbit by overflow, as it would in doubles. A leap from near
// the origin is a pass by a pole, which only a deep zoom comes so close to, and the orbit may return from that.
HADAL_HD bool leaves_doubles(int from, int to) {
    constexpr int most = RealTraits<double>::max_exponent;
    return from >= 3 && from <= most && to > most;
}

template <class Real>
HADAL_HD WideComplex<Real> widened(Complex<Real> a) {
    return WideComplex<Real>{a, 0}.normalized();
}

// The nearest plain number of moderate size. A tiny part keeps its sign.
template <class Real>
HADAL_HD Complex<Real> clamped(WideComplex<Real> a) {
    constexpr int most = RealTraits<Real>::max_exponent;
    return a.at(a.exponent - max(min(a.exponent, most - 23), -most * 7 / 8));
}

template <class Real>
HADAL_HD WideComplex<Real> wide_quotient(WideComplex<Real> a, WideComplex<Real> b) {
    return {complex_quotient(a.mantissa, b.mantissa), a.exponent - b.exponent};
}

template <class Real>
HADAL_HD WideComplex<Real> wide_sqrt(WideComplex<Real> a) {
    const int half = a.exponent / 2;
    return {complex_sqrt(a.at(2 * half)), half};
}

// The real part is first brought near 0 by a multiple of ln 2.
template <class Real>
HADAL_HD WideComplex<Real> wide_exp(Complex<Real> a) {
    constexpr Real most = is_double<Real> ? greatest_wide_exponent : 1 << 21;
    const auto [doublings, rest] = reduced<Real, Ln2>(max(min(a.x, most), -most));
    return {complex_exp(Complex<Real>{rest, a.y}), doublings};
}

template <class Real>
HADAL_HD Complex<Real> wide_log(WideComplex<Real> a) {
    constexpr auto ln2 = static_cast<Real>(Ln2::high);
    return complex_log(a.mantissa) + Complex<Real>{static_cast<Real>(a.exponent) * ln2, 0};
}

}  // namespace hadal
