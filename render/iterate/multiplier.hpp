// Shows that a c lies inside without waiting for its orbit to settle, which beside a neck or a cusp can take 1e9 steps.
//
// An attracting cycle draws in a critical point, and z^d + c has only one. So c is inside if there is any cycle whose
// multiplier, the derivative round it, is under 1 in size. Newton's method finds the cycle that the orbit is circling.
#pragma once

#include "render/math/plane.hpp"

namespace hadal {

constexpr uint32_t longest_newton_period = 64;

// The number of steps, up to longest_newton_period, after which the orbit comes nearest to z again.
template <class Rule, class Real>
HADAL_HD uint32_t closest_return(const Rule& rule, Complex<Real> z, Complex<Real> c) {
    uint32_t period = 1;
    Real least{4};
    Complex<Real> w = z;
    for (uint32_t steps = 1; steps <= longest_newton_period; ++steps) {
        w = rule.step(w, c, 0);
        // A multiple of the period must do clearly better to be taken for it.
        if (const Real distance = taxicab(w - z); distance + distance < least) {
            least = distance;
            period = steps;
        }
    }
    return period;
}

// If true, z has become a point of that cycle. The cycle found is exact for a c within a few roundings of this one.
// The rule is one holomorphic step.
template <class Rule, class Real>
HADAL_HD bool find_attracting_cycle(const Rule& rule, Complex<Real>& z, Complex<Real> c) {
    constexpr int most_newton_steps = 12;
    const uint32_t period = closest_return(rule, z, c);
    Complex<Real> start = z;
    for (int i = 0; i < most_newton_steps; ++i) {
        Complex<Real> w = start;
        Complex<Real> multiplier{1, 0};
        for (uint32_t n = 0; n < period; ++n) {
            multiplier = multiplier * rule.derivative(w, c);
            w = rule.step(w, c, 0);
        }
        if (taxicab(w - start) < scaled(Real{1}, 3 - RealTraits<Real>::digits)) {
            if (!(norm(multiplier) < 1)) return false;
            z = start;
            return true;
        }
        const Complex<Real> slope{multiplier.x - 1, multiplier.y};
        start = start - (w - start) * Complex<Real>{slope.x, -slope.y} * (1 / norm(slope));
    }
    return false;
}

}  // namespace hadal
