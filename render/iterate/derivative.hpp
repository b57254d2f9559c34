// The derivative of z by the sample's place, which a stage may carry, and the gradient of the smooth count that it
// gives.
//
// z^2 + c is holomorphic, so one complex number serves. Its unit is the samples' spacing, which keeps it near the
// distance between neighbours' values of z at any depth.
#pragma once

#include "render/iterate/grid.hpp"
#include "render/iterate/rules.hpp"

namespace hadal {

// For a lane. A State has a specialisation instead, since nvcc miscounts the size of an aligned type with a member that
// is [[no_unique_address]].
template <class Value, bool IsCarried>
struct Carried {
    Value value{};
};
template <class Value>
struct Carried<Value, false> {};

// A pair of floats would have more digits than a derivative needs.
template <class Real>
struct Narrow {
    using Type = float;
};
template <>
struct Narrow<double> {
    using Type = double;
};

template <class Real>
HADAL_HD Complex<typename Narrow<Real>::Type> narrow(Complex<Real> z) {
    return {static_cast<typename Narrow<Real>::Type>(z.x), static_cast<typename Narrow<Real>::Type>(z.y)};
}

// Over the step from z. `dc` is the derivative of c, which is real.
template <class T>
HADAL_HD Complex<T> next_derivative(Complex<T> z, Complex<T> dz, T dc) {
    const Complex<T> slope = twice(z);
    return {mul_add(slope.x, dz.x, mul_add(-slope.y, dz.y, dc)), mul_add(slope.x, dz.y, slope.y * dz.x)};
}

// What a final stage needs to turn a derivative into a gradient.
template <class Real>
struct GradientScale {
    // No float holds the norm of a steeper one. The set is then under 1e-18 pixels away.
    static constexpr float steepest = 0x1p60F;

    Real dc{};                // in a Julia set a tiny number, without which dz could become subnormal, and slow
    Matrix<float> to_pixels;  // takes a gradient in the plane, per spacing, to one per pixel with y upwards

    // For a sample that escapes `steps` after z. With L = ln |z|, the smooth count is n + 1 - log2 L, and L is the real
    // part of ln z. On a ring of an exponential map the unit is the ring's radius.
    [[nodiscard]] HADAL_HD Complex<float> gradient(Complex<Real> z, Complex<Real> dz, Complex<Real> c, uint64_t steps,
                                                   float unit) const {
        for (; steps != 0; --steps) {
            dz = next_derivative(z, dz, dc);
            z = QuadraticRule::step(z, c);
        }
        constexpr float half_ln2_squared = 0.24022651F;
        const Complex<float> last{static_cast<float>(z.x), static_cast<float>(z.y)};
        const float factor = -unit / (half_ln2_squared * quick_log2(norm(last)) * norm(last));
        const Complex<float> result =
            to_pixels * (last * factor * Complex<float>{static_cast<float>(dz.x), static_cast<float>(-dz.y)});
        return taxicab(result) < steepest ? result : last * (-steepest / taxicab(last));
    }
};

}  // namespace hadal
