// The fraction of a typed formula's smooth count, and its gradient.
#pragma once

#include "render/math/elementary.hpp"
#include "render/math/plane.hpp"

namespace hadal {

// The moment within the last step at which a measure crossed its threshold, were its level to change evenly. That is
// continuous for any formula: as a sample comes to cross at the very end of a step, its neighbour crosses at the start
// of the next. One that crossed downwards has converged.
struct ThresholdCrossing {
    float moment = 1;
    bool downwards = false;
    float rise = 0;  // of the level, over that step

    // Keeps the earliest, and says if that is this one. A measure that is not a number counts as huge.
    template <class Real>
    HADAL_HD bool offer(Real before, Real now, Real threshold, bool is_size) {
        const bool was_above = !(before <= threshold);
        if (was_above == !(now <= threshold)) return false;
        const float from = level(before, is_size);
        const float change = level(now, is_size) - from;
        const float share = (level(threshold, is_size) - from) / change;
        if (share > moment) return false;
        downwards = was_above;
        if (!(share >= 0)) return false;
        moment = share;
        rise = change;
        return true;
    }

    // The gradient of the moment, from half those of the measure that was kept. The level at the moment stays the
    // threshold's, so the moment makes up for what that level would gain. A gradient before that is 0 is not known,
    // and is taken to be like the last. A size that has fallen to mere rounding is taken to have been squared.
    template <class Real>
    [[nodiscard]] HADAL_HD Complex<float> gradient(Real before, Real now, Complex<Real> slope_before,
                                                   Complex<Real> slope_now, bool is_size) const {
        const bool is_known = taxicab(slope_before) != 0;
        const Complex<float> last = level_gradient(now, slope_now, is_size);
        const Complex<float> first = is_known ? level_gradient(before, slope_before, is_size) : last;
        const bool is_blurred = exponent_of(now) < min(2 * (6 - RealTraits<Real>::digits), exponent_of(before) - 8);
        if (is_size && is_known && is_blurred) return first * 1.442695F;
        return (first * (1 - moment) + last * moment) * (-1 / rise);
    }

private:
    template <class Real>
    HADAL_HD static Complex<float> level_gradient(Real measure, Complex<Real> half, bool is_size) {
        const int exponent = exponent_of(measure);
        if (exponent >= RealTraits<Real>::max_exponent || (is_size && exponent <= -RealTraits<Real>::max_exponent))
            return {};
        const int unit = is_size ? exponent : max(exponent, 0);
        const auto mantissa = static_cast<float>(scaled(measure, -unit));
        const float log = is_size ? natural_log(mantissa, exponent) : 0;
        const float divisor = is_size ? mantissa * square_root(mul_add(log, log, 1.0F))
                                      : square_root(mul_add(mantissa, mantissa, scaled(1.0F, -2 * unit)));
        return Complex<float>{static_cast<float>(scaled(half.x, -unit)), static_cast<float>(scaled(half.y, -unit))} *
               (2 / divisor);
    }

    // A size that is raised to a power at each step, on its way out or in, moves by equal amounts on this scale:
    // asinh(ln m) is about ln ln m for large m, and -ln ln (1 / m) for small. Another measure's level is asinh m.
    template <class Real>
    HADAL_HD static float level(Real measure, bool is_size) {
        constexpr int most = RealTraits<Real>::max_exponent - 1;
        const int exponent = exponent_of(measure);
        const bool is_ordinary = exponent >= -most && exponent <= most;
        const float mantissa = is_ordinary ? static_cast<float>(abs(scaled(measure, -exponent))) : 1;
        if (!is_size && exponent < 30) return asinh_of(static_cast<float>(measure));
        const float log = natural_log(mantissa, is_size ? exponent : exponent + 1);
        return is_size ? asinh_of(log) : (measure < 0 ? -log : log);
    }

    HADAL_HD static float asinh_of(float a) {
        if (abs(a) < 0x1p-5F) return mul_add(a * a, a * (-1.0F / 6), a);
        const float size = natural_log(abs(a) + square_root(mul_add(a, a, 1.0F)));
        return a < 0 ? -size : size;
    }
};

}  // namespace hadal
