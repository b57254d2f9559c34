// The elementary functions of a complex float or double, on their principal branches: the negative real axis belongs
// to the upper side, whatever the sign of its zero. For host and device.
#pragma once

#include "render/math/elementary.hpp"

namespace hadal {

template <class Real>
HADAL_HD bool is_finite(Complex<Real> a) {
    const Real infinity = RealTraits<Real>::power_of_two(RealTraits<Real>::max_exponent + 1);
    return both(abs(a.x) < infinity, abs(a.y) < infinity);
}

// A number divided by a power of two near its size, so that its norm neither overflows nor vanishes.
template <class Real>
struct NearOne {
    int exponent;
    Complex<Real> value;

    HADAL_HD explicit NearOne(Complex<Real> a)
        : exponent(max(min(exponent_of(max(abs(a.x), abs(a.y))), most), -most)),
          value{scaled(a.x, -exponent), scaled(a.y, -exponent)} {}

    static constexpr int most = RealTraits<Real>::max_exponent - 1;
};

// A divisor of moderate size is not scaled. A GPU branches round that, and the CPU's vectors scale by 1.
template <class Real>
HADAL_HD Complex<Real> complex_quotient(Complex<Real> a, Complex<Real> b) {
    const Real bound = RealTraits<Real>::power_of_two(RealTraits<Real>::max_exponent / 2);
    const bool is_moderate = both(norm(b) < bound, norm(b) > 1 / bound);
#ifdef __CUDA_ARCH__
    if (__builtin_expect(is_moderate, 1)) return a * Complex<Real>{b.x, -b.y} * (1 / norm(b));
#endif
    const Real scale = RealTraits<Real>::power_of_two(-NearOne<Real>(b).exponent);
    const Real unit = is_moderate ? 1 : scale;
    const Complex<Real> near_one = b * unit;
    return a * Complex<Real>{near_one.x, -near_one.y} * (unit / norm(near_one));
}

template <class Real>
HADAL_HD Real complex_modulus(Complex<Real> a) {
    const auto [exponent, near_one] = NearOne<Real>(a);
    return scaled(square_root(norm(near_one)), exponent);
}

template <class Real>
HADAL_HD Complex<Real> complex_sqrt(Complex<Real> a) {
    const Real larger = square_root((complex_modulus(a) + abs(a.x)) / 2);
    const Real smaller = a.y / (larger == 0 ? 1 : 2 * larger);
    return {a.x >= 0 ? larger : abs(smaller), a.x >= 0 ? smaller : (a.y < 0 ? -larger : larger)};
}

template <class Real>
HADAL_HD Complex<Real> complex_exp(Complex<Real> a) {
    return on_unit_circle(a.y) * Exponential<Real>(a.x).value();
}

// At 0 it is not a number.
template <class Real>
HADAL_HD Complex<Real> complex_log(Complex<Real> a) {
    const auto [exponent, near_one] = NearOne<Real>(a);
    return {natural_log(norm(near_one), 2 * exponent) / 2, angle_of(near_one)};
}

template <class Real>
HADAL_HD Complex<Real> complex_power(Complex<Real> a, Complex<Real> b) {
    const Complex<Real> power = complex_exp(b * complex_log(a));
    const bool is_zero = both(a.x == 0, a.y == 0);
    return {is_zero ? 0 : power.x, is_zero ? 0 : power.y};
}

// The sine, or the cosine. One e^y - 1 gives both hyperbolic parts, without cancelling near the real axis.
template <class Real>
HADAL_HD Complex<Real> complex_sin_cos(Complex<Real> a, bool cosine) {
    const Real grown = Exponential<Real>(abs(a.y)).less_one();
    const Real inverse = 1 / (grown + 1);
    const Real cosh = (grown + 1 + inverse) / 2;
    const Real sinh = grown * (1 + inverse) * (a.y < 0 ? Real(-0.5F) : Real(0.5F));
    const auto [cos, sin] = on_unit_circle(a.x);
    return cosine ? Complex<Real>{cos * cosh, -sin * sinh} : Complex<Real>{sin * cosh, cos * sinh};
}

}  // namespace hadal
