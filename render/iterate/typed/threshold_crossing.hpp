// The fraction of a typed formula's smooth count.
#pragma once

#include "render/math/elementary.hpp"

namespace hadal {

// The moment within the last step at which a measure crossed its threshold, were its level to change evenly. That is
// continuous for any formula: as a sample comes to cross at the very end of a step, its neighbour crosses at the start
// of the next. One that crossed downwards has converged.
struct ThresholdCrossing {
    float moment = 1;
    bool downwards = false;

    // Keeps the earliest. A measure that is not a number counts as huge.
    template <class Real>
    HADAL_HD void offer(Real before, Real now, Real threshold, bool is_size) {
        const bool was_above = !(before <= threshold);
        if (was_above == !(now <= threshold)) return;
        const float from = level(before, is_size);
        const float share = (level(threshold, is_size) - from) / (level(now, is_size) - from);
        if (share > moment) return;
        moment = share >= 0 ? share : moment;
        downwards = was_above;
    }

private:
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
