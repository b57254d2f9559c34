// Finds where a formula with no start of its own begins. For host and device.
#pragma once

#include "render/math/complex_functions.hpp"

namespace hadal {

// That is 0 if it is a critical point. Or else it is the nearest to 0 that Newton's method finds from a ring of points,
// and from a wider one if those are far; of equals, the one furthest right. With none it is 0.
//
// The caller computes the step's slope at `z`, so that it can do so for many searches at once.
template <class Real>
struct CriticalPointSearch {
    Complex<Real> z{Real(0.43F), Real(0.29F)};
    Complex<Real> best;

    // `move` is the slope over its own derivative. False once `best` is the answer.
    HADAL_HD bool take(Complex<Real> slope, Complex<Real> move) {
        if (turn_ >= 0) return follow(slope, move) || next_seed();
        if (++turn_ != 0) {
            // Beside 0, where a fractional power or a modulus has a derivative, the slope must all but vanish.
            least_ = norm(slope) * Real(1e-12F);
            z = {Real(1e-18F), 0};
            return true;
        }
        z = seed_;
        const bool is_critical = norm(slope) <= least_;
        least_ = Real(1e12F);
        return !is_critical;
    }

private:
    static constexpr int ring = 8;
    static constexpr int most_steps = 60;  // enough for a double root, which is approached only by halves

    // One step of Newton's method. False if it has ended.
    HADAL_HD bool follow(Complex<Real> slope, Complex<Real> move) {
        if (slope == Complex<Real>{}) {
            // Far out, a slope with no derivative has only underflowed.
            if (is_finite(move) || norm(z) < 100) offer();
            return false;
        }
        z = z - move;
        if (taxicab(move) >= scaled(taxicab(z), -RealTraits<Real>::digits / 2 - 2))
            return ++steps_ < most_steps && is_finite(z);
        if (is_finite(z)) offer();
        return false;
    }

    HADAL_HD void offer() {
        const Real margin = least_ * Real(1e-4F);
        const bool is_further = abs(z.x - best.x) > Real(1e-4F) * taxicab(z) ? z.x > best.x : z.y > best.y;
        if (norm(z) < least_ - margin || (norm(z) < least_ + margin && is_further)) {
            best = z;
            least_ = norm(z);
        }
    }

    HADAL_HD bool next_seed() {
        seed_ = seed_ * Complex<Real>{Real(0.70710678F), Real(0.70710678F)};
        z = ++turn_ < ring ? seed_ : seed_ * Real(3);
        steps_ = 0;
        return turn_ < ring || (turn_ < 2 * ring && least_ > 2);
    }

    Complex<Real> seed_{Real(0.78F), Real(0.17F)};
    Real least_{};   // the norm of `best`; before the seeds, the slope's norm that counts as none
    int turn_ = -2;  // the seed's number; before them come a usual point and 0
    int steps_ = 0;
};

}  // namespace hadal
