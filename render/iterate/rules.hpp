// The formulas' steps at full value. They have no branch that depends on z, so T may be a SIMD vector too.
#pragma once

#include "render/iterate/sample.hpp"
#include "render/scene/step.hpp"

namespace hadal {

template <class T>
HADAL_HD T twice(T a) {
    return a + a;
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
};

// z^2 + c.
struct QuadraticRule {
    template <class Real>
    using State = DirectState<Real>;

    static constexpr int blocks_per_test = 4;

    [[nodiscard]] HADAL_HD static constexpr uint32_t block_steps() { return 8; }
    [[nodiscard]] HADAL_HD static constexpr uint32_t after(uint32_t /*phase*/) { return 0; }
    [[nodiscard]] HADAL_HD static constexpr bool leaps_from(float /*norm*/, uint32_t /*phase*/) { return false; }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> step(Complex<T> z, Complex<T> c, uint32_t /*phase*/ = 0) {
        return {mul_add(z.x, z.x, mul_add(-z.y, z.y, c.x)), mul_add(twice(z.x), z.y, c.y)};
    }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> derivative(Complex<T> z) {
        return twice(z);
    }

    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> block(Complex<T> z, Complex<T> c) {
        z = step(step(step(step(z, c), c), c), c);
        return step(step(step(step(z, c), c), c), c);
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
};

// Any cycle of steps.
template <class Real>
struct CycleRule {
    template <class T>
    using State = CycleState<T>;

    static constexpr int blocks_per_test = 1;

    StepData<Real> steps[max_steps];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    uint32_t length = 1;
    uint32_t block_length = 8;  // whole cycles, so that every block starts at phase 0
    float inverse_log2_degree = 1;

    [[nodiscard]] HADAL_HD uint32_t block_steps() const { return block_length; }
    [[nodiscard]] HADAL_HD uint32_t after(uint32_t phase) const { return phase + 1 == length ? 0 : phase + 1; }
    [[nodiscard]] HADAL_HD bool leaps_from(float norm, uint32_t phase) const { return steps[phase].leaps_from(norm); }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> step(Complex<T> z, Complex<T> c, uint32_t phase) const {
        const StepData<Real>& data = steps[phase];
        return data.times_factor(folded(raised(folded(z, data.before), data.power), data.after)) + c;
    }

    // For a cycle of one step with no fold.
    [[nodiscard]] HADAL_HD Complex<Real> derivative(Complex<Real> z) const {
        const int power = steps[0].power;
        return steps[0].times_factor(power == 2 ? z : raised(z, power - 1)) * static_cast<Real>(power);
    }

    template <class T>
    [[nodiscard]] HADAL_HD Complex<T> block(Complex<T> z, Complex<T> c) const {
        for (uint32_t i = 0, phase = 0; i < block_length; ++i, phase = after(phase)) z = step(z, c, phase);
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

// True if c lies in the main cardioid or the period-2 disc of z^2 + c, by more than rounding could account for.
// The cardioid's polynomial is flat at the cusp, so its margin follows its gradient, which is about q + |y| at most.
template <class Real>
HADAL_HD bool in_main_bulbs(Complex<Real> c) {
    const Real margin = scaled(Real(1.0F), 4 - RealTraits<Real>::digits);
    const Real x = c.x - Real(0.25F);
    const Real q = norm(Complex<Real>{x, c.y});
    return either(mul_add(q, q + x, margin * (q + abs(c.y))) < c.y * c.y * Real(0.25F),
                  norm(Complex<Real>{c.x + Real(1.0F), c.y}) + margin < Real(0.0625F));
}

// For a c in those bulbs.
template <class Real>
HADAL_HD uint32_t main_bulb_period(Complex<Real> c) {
    return c.x < Real(-0.75F) ? 2 : 1;
}

}  // namespace hadal
