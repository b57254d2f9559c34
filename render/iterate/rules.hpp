// The formulas' steps at full value. They have no branch that depends on z, so T may be a SIMD vector too.
#pragma once

#include "render/iterate/sample.hpp"
#include "render/scene/step.hpp"

namespace hadal {

template <class T>
HADAL_HD T twice(T a) {
    return a + a;
}

// `a`, negated if `b` is negative.
HADAL_HD float times_sign(float a, float b) {
    return bits_as<float>(bits_as<uint32_t>(a) ^ (bits_as<uint32_t>(b) & 1U << 31U));
}
HADAL_HD double times_sign(double a, double b) {
    return bits_as<double>(bits_as<uint64_t>(a) ^ (bits_as<uint64_t>(b) & uint64_t{1} << 63U));
}

// The derivatives of z by the sample's place, along the real and the imaginary axis; see derivative.hpp.
template <class T, int Count>
struct Tangents {
    Complex<T> along[Count]{};  // NOLINT(*-avoid-c-arrays): std::array is not for device code
};
template <class T>
struct Tangents<T, 0> {};

template <class T>
HADAL_HD Complex<T> times_i(Complex<T> z) {
    return {-z.y, z.x};
}

// Over the step of z^2 + c from z. `dc` is the derivative of c, which is real.
template <class T>
HADAL_HD Complex<T> next_derivative(Complex<T> z, Complex<T> dz, T dc) {
    const Complex<T> slope = twice(z);
    return {mul_add(slope.x, dz.x, mul_add(-slope.y, dz.y, dc)), mul_add(slope.x, dz.y, slope.y * dz.x)};
}

template <class Real>
struct alignas(2 * sizeof(Real)) DirectState {
    static constexpr uint32_t phase = 0;

    Complex<Real> z;
};

template <class Real>
struct CycleState {
    Complex<Real> z;
    uint32_t phase = 0;  // of the next step
    Tangents<Real, 2> dz{};
};

// z^2 + c.
struct QuadraticRule {
    template <class Real>
    using State = DirectState<Real>;

    static constexpr int blocks_per_test = 4;
    static constexpr int tangents = 1;

    [[nodiscard]] HADAL_HD static constexpr uint32_t block_steps() { return 8; }
    [[nodiscard]] HADAL_HD static constexpr uint32_t after(uint32_t /*phase*/) { return 0; }
    [[nodiscard]] HADAL_HD static constexpr bool leaps_from(float /*norm*/, uint32_t /*phase*/) { return false; }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> step(Complex<T> z, Complex<T> c, uint32_t /*phase*/ = 0) {
        return {mul_add(z.x, z.x, mul_add(-z.y, z.y, c.x)), mul_add(twice(z.x), z.y, c.y)};
    }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> step(Complex<T> z, Complex<T> c, uint32_t /*phase*/, Tangents<T, 1>& dz,
                                                  T dc) {
        dz.along[0] = next_derivative(z, dz.along[0], dc);
        return step(z, c);
    }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> along_y(const Tangents<T, 1>& dz) {
        return times_i(dz.along[0]);
    }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> derivative(Complex<T> z, Complex<T> /*c*/) {
        return twice(z);
    }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> block(Complex<T> z, Complex<T> c) {
        z = step(step(step(step(z, c), c), c), c);
        return step(step(step(step(z, c), c), c), c);
    }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> block(Complex<T> z, Complex<T> c, Tangents<T, 1>& dz, T dc) {
        for (uint32_t i = 0; i < block_steps(); ++i) z = step(z, c, 0, dz, dc);
        return z;
    }

    // Steps on from z_count until it escapes or reaches the limit. The caller knows that one of these is within a
    // block.
    template <class Real>
    [[nodiscard]] HADAL_HD static Sample finish(Complex<Real> z, Complex<Real> c, uint64_t count, uint64_t limit,
                                                uint32_t /*phase*/ = 0) {
        constexpr auto radius_squared = static_cast<float>(escape_radius * escape_radius);
        uint32_t steps = 0;
        if (limit - count >= 2 * block_steps()) {
            for (; norm(z) < Real(radius_squared); ++steps) z = step(z, c);
        } else {
            for (; norm(z) < Real(radius_squared); ++steps) {
                if (count + steps == limit) return {SampleStatus::limit_reached, limit};
                z = step(z, c);
            }
        }
        return escaped_sample(count + steps, quick_log2(static_cast<float>(norm(z))), 1);
    }
};

template <class T>
HADAL_HD Complex<T> folded(Complex<T> z, Fold fold) {
    if (fold.abs_x) z.x = abs(z.x);
    if (fold.abs_y) z.y = abs(z.y);
    if (fold.negate_x) z.x = -z.x;
    if (fold.negate_y) z.y = -z.y;
    return z;
}

// What that fold at z does to a tangent.
template <class T>
HADAL_HD Complex<T> folded_tangent(Complex<T> tangent, Complex<T> z, Fold fold) {
    if (fold.abs_x) tangent.x = times_sign(tangent.x, z.x);
    if (fold.abs_y) tangent.y = times_sign(tangent.y, z.y);
    return folded(tangent, {false, false, fold.negate_x, fold.negate_y});
}

// The highest set bit of a power from 2 to 16.
HADAL_HD int top_bit(int power) { return power >= 8 ? (power >= 16 ? 16 : 8) : (power >= 4 ? 4 : 2); }

template <class T>
HADAL_HD Complex<T> raised(Complex<T> z, int power) {
    Complex<T> result = z;
    for (int bit = top_bit(power) / 2; bit != 0; bit /= 2) {
        result = {mul_add(result.x, result.x, -(result.y * result.y)), twice(result.x) * result.y};
        if ((power & bit) != 0) result = result * z;
    }
    return result;
}

// A Step as the loops read it.
template <class Real>
struct StepData {
    Complex<Real> factor;
    float log2_factor_norm = 0;
    // The smooth count of a z that escapes just before this step needs these two; see SmoothingBias.
    float log2_norm_bias = 0;
    float count_bias = 0;
    int power = 2;
    Fold before;
    Fold after;
    bool has_factor = false;

    // True if the step takes a z of this |z|^2 to about 2^40 or more, where a float may overflow.
    [[nodiscard]] HADAL_HD bool leaps_from(float norm) const { return exponent_of(norm) * power > 80; }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> times_factor(Complex<T> z) const {
        return has_factor ? z * Complex<T>{T(factor.x), T(factor.y)} : z;
    }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> step(Complex<T> z, Complex<T> c) const {
        return times_factor(folded(raised(folded(z, before), power), after)) + c;
    }

    // A conformal cycle needs only the first tangent.
    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> step(Complex<T> z, Complex<T> c, Tangents<T, 2>& dz, T dc,
                                           bool is_conformal) const {
        const Complex<T> base = folded(z, before);
        const Complex<T> value = raised(base, power);
        const Complex<T> slope = power == 2 ? twice(base) : raised(base, power - 1) * T(static_cast<Real>(power));
        dz.along[0] = carried(dz.along[0], z, value, slope, {dc, T(0)});
        if (!is_conformal) dz.along[1] = carried(dz.along[1], z, value, slope, {T(0), dc});
        return times_factor(folded(value, after)) + c;
    }

    // `value` and `slope` are those of the power.
    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> carried(Complex<T> tangent, Complex<T> z, Complex<T> value, Complex<T> slope,
                                              Complex<T> dc) const {
        tangent = folded_tangent(tangent, z, before);
        if (has_factor || after.abs_x || after.abs_y || after.negate_x || after.negate_y)
            return times_factor(folded_tangent(slope * tangent, value, after)) + dc;
        return mul_add(slope, tangent, dc);
    }
};

// Any cycle of steps.
template <class Real>
struct CycleRule {
    template <class T>
    using State = CycleState<T>;

    static constexpr int blocks_per_test = 1;
    static constexpr int tangents = 2;

    StepData<Real> steps[max_steps];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    uint32_t length = 1;
    uint32_t block_length = 8;  // whole cycles, so that every block starts at phase 0
    float inverse_log2_degree = 1;
    bool is_conformal = false;  // no step folds

    [[nodiscard]] HADAL_HD uint32_t block_steps() const { return block_length; }
    [[nodiscard]] HADAL_HD uint32_t after(uint32_t phase) const { return phase + 1 == length ? 0 : phase + 1; }
    [[nodiscard]] HADAL_HD bool leaps_from(float norm, uint32_t phase) const { return steps[phase].leaps_from(norm); }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> step(Complex<T> z, Complex<T> c, uint32_t phase) const {
        return steps[phase].step(z, c);
    }
    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> step(Complex<T> z, Complex<T> c, uint32_t phase, Tangents<T, 2>& dz, T dc) const {
        return steps[phase].step(z, c, dz, dc, is_conformal);
    }

    [[nodiscard]] HADAL_HD Complex<Real> along_y(const Tangents<Real, 2>& dz) const {
        return is_conformal ? times_i(dz.along[0]) : dz.along[1];
    }

    // For a cycle of one step with no fold.
    [[nodiscard]] HADAL_HD Complex<Real> derivative(Complex<Real> z, Complex<Real> /*c*/) const {
        const int power = steps[0].power;
        return steps[0].times_factor(power == 2 ? z : raised(z, power - 1)) * static_cast<Real>(power);
    }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> block(Complex<T> z, Complex<T> c) const {
        for (uint32_t i = 0, phase = 0; i < block_length; ++i, phase = after(phase)) z = step(z, c, phase);
        return z;
    }
    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> block(Complex<T> z, Complex<T> c, Tangents<T, 2>& dz, T dc) const {
        for (uint32_t i = 0, phase = 0; i < block_length; ++i, phase = after(phase)) z = step(z, c, phase, dz, dc);
        return z;
    }

    // Steps on from z_count until it escapes or reaches the limit. The caller knows that one of these is near.
    [[nodiscard]] HADAL_HD Sample finish(Complex<Real> z, Complex<Real> c, uint64_t count, uint64_t limit,
                                         uint32_t phase = 0) const {
        for (;; ++count, phase = after(phase)) {
            const auto size = static_cast<float>(norm(z));
            if (Real(escape_radius * escape_radius) < norm(z)) return escaped(count, quick_log2(size), phase);
            if (count == limit) return {SampleStatus::limit_reached, limit};
            // After a leap c no longer counts, so it is taken in logarithms.
            if (const StepData<Real>& data = steps[phase]; data.leaps_from(size)) {
                const float log2_norm = static_cast<float>(data.power) * quick_log2(size) + data.log2_factor_norm;
                return escaped(count + 1, log2_norm, after(phase));
            }
            z = step(z, c, phase);
        }
    }

    [[nodiscard]] HADAL_HD Sample escaped(uint64_t count, float log2_norm, uint32_t phase) const {
        Sample sample = escaped_sample(count, log2_norm + steps[phase].log2_norm_bias, inverse_log2_degree);
        sample.fraction -= steps[phase].count_bias;
        return sample;
    }
};

// True if c lies in the main cardioid or the period-2 disc of z^2 + c, by a margin: at least that for rounding.
// The cardioid's polynomial is flat at the cusp, so its margin follows its gradient, which is about q + |y| at most.
template <class Real>
HADAL_HD bool in_main_bulbs(Complex<Real> c, Real margin = scaled(Real(1.0F), 4 - RealTraits<Real>::digits)) {
    const Real x = c.x - Real(0.25F);
    const Real q = norm(Complex<Real>{x, c.y});
    return either(mul_add(q, q + x, margin * (q + abs(c.y))) < c.y * c.y * Real(0.25F),
                  norm(Complex<Real>{c.x + Real(1.0F), c.y}) + margin < Real(0.0625F));
}

}  // namespace hadal
