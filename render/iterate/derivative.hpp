// The derivative of z by the sample's place, which a stage may carry, and the gradient of the smooth count that it
// gives.
//
// Where a formula is holomorphic one complex number serves, and otherwise there is one along each axis. Its unit is the
// samples' spacing, which keeps it near the distance between neighbours' values of z at any depth.
#pragma once

#include "render/iterate/channels.hpp"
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

template <class Real>
HADAL_HD Complex<float> as_floats(Complex<Real> z) {
    return {static_cast<float>(z.x), static_cast<float>(z.y)};
}

// What a final stage needs to turn derivatives into a gradient. On a ring of an exponential map, `unit` is the ring's
// radius.
template <class Real>
struct GradientScale {
    Real dc{};                // in a Julia set a tiny number, without which dz could become subnormal, and slow
    Matrix<float> to_pixels;  // takes a gradient in the plane, per spacing, to one per pixel with y upwards

    // One that has overflowed takes the direction of `otherwise`.
    [[nodiscard]] HADAL_HD Complex<float> per_pixel(Complex<float> in_plane, float unit,
                                                    Complex<float> otherwise) const {
        const Complex<float> result = to_pixels * (in_plane * unit);
        return taxicab(result) < steepest_gradient ? result : otherwise * (steepest_gradient / taxicab(otherwise));
    }

    // For a sample that escapes `steps` after z. With L = ln |z|, the smooth count is n + 1 - log2 L, and L is the real
    // part of ln z.
    [[nodiscard]] HADAL_HD Complex<float> gradient(QuadraticRule /*rule*/, Complex<Real> z, Tangents<Real, 1> dz,
                                                   Complex<Real> c, uint32_t /*phase*/, uint64_t steps,
                                                   float unit) const {
        for (; steps != 0; --steps) z = QuadraticRule::step(z, c, 0, dz, dc);
        const Complex<float> last = as_floats(z);
        const float factor = -1 / (half_ln2_squared * quick_log2(norm(last)) * norm(last));
        const Complex<float> tangent = as_floats(dz.along[0]);
        return per_pixel(last * factor * Complex<float>{tangent.x, -tangent.y}, unit, last);
    }

    // Far out, each step multiplies L and its bias by the same power, so the step before a leap serves as well.
    [[nodiscard]] HADAL_HD Complex<float> gradient(const CycleRule<Real>& rule, Complex<Real> z, Tangents<Real, 2> dz,
                                                   Complex<Real> c, uint32_t phase, uint64_t steps, float unit) const {
        for (; steps != 0 && !rule.leaps_from(static_cast<float>(norm(z)), phase); --steps, phase = rule.after(phase))
            z = rule.step(z, c, phase, dz, dc);
        const Complex<float> last = as_floats(z);
        const float log2_norm = quick_log2(norm(last)) + rule.steps[phase].log2_norm_bias;
        const Complex<float> way = last * (-rule.inverse_log2_degree / (half_ln2_squared * log2_norm) / norm(last));
        const Complex<float> x = as_floats(dz.along[0]);
        const Complex<float> y = as_floats(rule.along_y(dz));
        return per_pixel(Matrix<float>{x.x, x.y, y.x, y.y} * way, unit, last);
    }

private:
    static constexpr float half_ln2_squared = 0.24022651F;
};

}  // namespace hadal
