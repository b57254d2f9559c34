// The terms of a segment's map that are not linear. docs/deep-zoom-maths.md derives them.
#pragma once

#include <array>

#include "render/iterate/jumps.hpp"

namespace hadal {

// With t = inverse_radius w, the segment takes w to its slope times w (1 + coefficients[0] t + coefficients[1] t^2 +
// ...). No coefficient of the whole series is above 1, so it converges for |t| < 1.
struct Bend {
    WideDouble inverse_radius;
    std::array<Vec2, jump_order - 1> coefficients{};

    // For a t that lacks the mantissa of inverse_radius, as the stages have it.
    template <class Real>
    void write(Complex<Real>* to) const {
        double power = 1;
        for (const Vec2 coefficient : coefficients)
            *to++ = narrowed<Real>(coefficient * (power *= inverse_radius.mantissa));
    }
};

// That of raising Z + z to a power, for t = (power - 1) z / 2Z.
std::array<Vec2, jump_order - 1> power_coefficients(int power);

// One segment, and then a map with these coefficients whose own t is `rate` times the first's w, to first order.
Bend followed_by(const Bend& first, WideComplex<double> rate, const std::array<Vec2, jump_order - 1>& coefficients);

}  // namespace hadal
