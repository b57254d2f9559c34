// A complex number whose two parts share one wide exponent. Its error is relative to the modulus, not to each part.
#pragma once

#include "render/math/plane.hpp"
#include "render/math/wide.hpp"

namespace hadal {

// A SIMD vector of mantissas has a vector of exponents.
template <class Real>
struct ExponentOf {
    using Type = int;
};

// mantissa * 2^exponent. Products and sums leave the mantissa as it comes out, near 1 or cancelled to less, so that a
// chain of them pays for normalising only where `normalized` is called.
template <class Real>
struct WideComplex {
    using Exponent = typename ExponentOf<Real>::Type;

    Complex<Real> mantissa;
    Exponent exponent{zero_exponent};

    // That of the mantissa's larger part.
    [[nodiscard]] HADAL_HD Exponent excess() const { return max(exponent_of(mantissa.x), exponent_of(mantissa.y)); }

    // The same number with its larger part in [1, 2).
    [[nodiscard]] HADAL_HD WideComplex normalized() const {
        const Exponent shift = excess();
        const Exponent none{zero_exponent};
        return {{scaled(mantissa.x, -shift), scaled(mantissa.y, -shift)},
                select(Exponent{-RealTraits<Real>::max_exponent} < shift, max(exponent + shift, none), none)};
    }

    // The mantissa that goes with another exponent, which is not much below this one.
    [[nodiscard]] HADAL_HD Complex<Real> at(Exponent other) const {
        return {scaled(mantissa.x, exponent - other), scaled(mantissa.y, exponent - other)};
    }
    // Zero below Real's range; the number must not be above it.
    [[nodiscard]] HADAL_HD Complex<Real> plain() const { return at(Exponent{0}); }

    HADAL_HD friend WideComplex operator*(const WideComplex& a, const WideComplex& b) {
        return {a.mantissa * b.mantissa, a.exponent + b.exponent};
    }
    HADAL_HD friend WideComplex operator+(const WideComplex& a, const WideComplex& b) {
        const Exponent top = max(a.exponent, b.exponent);
        return {a.at(top) + b.at(top), top};
    }
    HADAL_HD friend WideComplex operator-(const WideComplex& a, const WideComplex& b) {
        return a + WideComplex{{-b.mantissa.x, -b.mantissa.y}, b.exponent};
    }
};

inline WideDouble modulus(const WideComplex<double>& z) { return WideDouble(length(z.mantissa), z.exponent); }
inline WideComplex<double> reciprocal(const WideComplex<double>& z) { return {reciprocal(z.mantissa), -z.exponent}; }
inline WideComplex<double> operator*(const WideComplex<double>& z, WideDouble a) {
    return {z.mantissa * a.mantissa, z.exponent + a.exponent};
}

template <class Real>
HADAL_HD WideComplex<Real> joined(Complex<Wide<Real>> z) {
    const int top = max(z.x.exponent, z.y.exponent);
    return {{scaled(z.x.mantissa, z.x.exponent - top), scaled(z.y.mantissa, z.y.exponent - top)}, top};
}

}  // namespace hadal
