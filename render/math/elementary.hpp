// The elementary functions of a float or a double, to within a few roundings. Unlike the libraries' they have no
// branches or tables, so a loop over them is vectorised, and they give the same bits on the host and on the device.
//
// Each takes out a multiple of a constant (Cody and Waite's reduction) and sums a Taylor series of what is left.
#pragma once

#include "render/math/plane.hpp"

namespace hadal {

HADAL_HD float square_root(float a) { return sqrtf(a); }
HADAL_HD double square_root(double a) { return ::sqrt(a); }
HADAL_HD float floor_of(float a) { return floorf(a); }
HADAL_HD double floor_of(double a) { return ::floor(a); }

template <int N>
constexpr double inverse_factorial = inverse_factorial<N - 1> / N;
template <>
inline constexpr double inverse_factorial<0> = 1;

template <class Real>
constexpr bool is_double = sizeof(Real) == 8;

// 1 / First! + x / (First + Stride)! + ..., up to the term with Last!.
template <int First, int Stride, int Last, class Real>
HADAL_HD Real factorial_series(Real x) {
    constexpr auto coefficient = static_cast<Real>(inverse_factorial<First>);
    if constexpr (First >= Last) {
        return coefficient;
    } else {
        return mul_add(factorial_series<First + Stride, Stride, Last>(x), x, coefficient);
    }
}

// 1 / First + x / (First + 2) + ..., for |x| up to 0.04. From 1, it is atanh(s) / s at x = s^2, and atan(s) / s at
// -s^2.
template <int First, class Real>
HADAL_HD Real odd_series(Real x) {
    constexpr auto coefficient = static_cast<Real>(1.0 / First);
    if constexpr (First == (is_double<Real> ? 21 : 9)) {
        return coefficient;
    } else {
        return mul_add(odd_series<First + 2>(x), x, coefficient);
    }
}

// a = multiple * unit + rest.
template <class Real>
struct Reduced {
    int multiple;  // its lowest 32 bits
    Real rest;
};

// The unit is given as a double and what that lacks. Adding 1.5 * 2^(digits - 1) rounds to a whole number, which then
// stands in the lowest bits.
template <class Real, class Unit>
HADAL_HD Reduced<Real> reduced(Real a) {
    constexpr auto shift = static_cast<Real>(is_double<Real> ? 0x1.8p52 : 0x1.8p23);
    constexpr auto inverse = static_cast<Real>(1 / Unit::high);
    constexpr auto high = static_cast<Real>(Unit::high);
    constexpr auto low = static_cast<Real>(Unit::high - high + Unit::low);
    const Real shifted = mul_add(a, inverse, shift);
    const Real rest = mul_add(shift - shifted, low, mul_add(shift - shifted, high, a));
    if constexpr (is_double<Real>) {
        return {static_cast<int>(bits_as<uint64_t>(shifted)), rest};
    } else {
        return {static_cast<int>(bits_as<uint32_t>(shifted) - bits_as<uint32_t>(shift)), rest};
    }
}

struct HalfPi {
    static constexpr double high = 0x1.921fb54442d18p0;
    static constexpr double low = 0x1.1a62633145c07p-54;
};

struct Ln2 {
    static constexpr double high = 0x1.62e42fefa39efp-1;
    static constexpr double low = 0x1.abc9e3b39803fp-56;
};

// e^a is scale (1 + excess), with a power of two as the scale. That is infinite or 0 outside the type's range.
template <class Real>
struct Exponential {
    Real scale;
    Real excess;

    HADAL_HD explicit Exponential(Real a) {
        constexpr Real most = is_double<Real> ? 710 : 89;
        const auto [doublings, rest] = reduced<Real, Ln2>(max(min(a, most), -most));
        scale = RealTraits<Real>::power_of_two(doublings);
        excess = mul_add(rest * rest, factorial_series<2, 1, is_double<Real> ? 13 : 7>(rest), rest);
    }

    [[nodiscard]] HADAL_HD Real value() const { return scale * (1 + excess); }
    [[nodiscard]] HADAL_HD Real less_one() const { return mul_add(scale, excess, scale - 1); }
};

// cos a + i sin a. Where a's last bit is worth a turn, it is some point near the circle.
template <class Real>
HADAL_HD Complex<Real> on_unit_circle(Real a) {
    const auto [quarters, rough] = reduced<Real, HalfPi>(a);
    const Real rest = max(min(rough, Real(1)), Real(-1));
    const Real x = -(rest * rest);
    const Real sine = mul_add(rest * x, factorial_series<3, 2, is_double<Real> ? 15 : 9>(x), rest);
    const Real cosine = factorial_series<0, 2, is_double<Real> ? 16 : 8>(x);
    const bool is_odd = (quarters & 1) != 0;
    const Real sign = (quarters & 2) != 0 ? -1 : 1;
    return {sign * (is_odd ? -sine : cosine), sign * (is_odd ? cosine : sine)};
}

// ln (a 2^doublings), for a normal a above zero. ln m is 2 atanh((m - 1) / (m + 1)).
template <class Real>
HADAL_HD Real natural_log(Real a, int doublings = 0) {
    const int exponent = exponent_of(a * Real(1.4142135F));
    const Real near_one = scaled(a, -exponent);
    const Real s = (near_one - 1) / (near_one + 1);
    constexpr auto ln2 = static_cast<Real>(Ln2::high);
    return mul_add(static_cast<Real>(exponent + doublings), ln2, (s + s) * odd_series<1>(s * s));
}

// The argument, above -pi and up to pi, of a number of moderate size that is not 0. It is mirrored into the first
// eighth of a turn, and turned back by the nearest of 0, pi / 8 and pi / 4.
template <class Real>
HADAL_HD Real angle_of(Complex<Real> a) {
    constexpr auto eighth = static_cast<Real>(HalfPi::high / 4);
    constexpr auto tan_eighth = static_cast<Real>(0.41421356237309505);
    const Real along = max(abs(a.x), abs(a.y));
    const Real across = min(abs(a.y), abs(a.x));
    const bool past_first = across > along * Real(0.19891237F);
    const bool past_second = across > along * Real(0.66817864F);
    const Real tangent = past_second ? 1 : (past_first ? tan_eighth : 0);
    const Real s = mul_add(-tangent, along, across) / mul_add(tangent, across, along);
    Real angle = mul_add(s, odd_series<1>(-(s * s)), past_second ? 2 * eighth : (past_first ? eighth : 0));
    angle = abs(a.y) > abs(a.x) ? 4 * eighth - angle : angle;
    angle = a.x < 0 ? 8 * eighth - angle : angle;
    return a.y < 0 ? -angle : angle;
}

}  // namespace hadal
