#pragma once

#include "render/deep/orbit.hpp"
#include "render/math/big_complex.hpp"

namespace hadal {

// Iterates any formula with MPFR.
class CycleStepper {
public:
    // An orbit is kept only while both parts are below 2^this.
    static constexpr int escaped_exponent = 6;

    explicit CycleStepper(const OrbitSpec& spec) : spec_(spec) {}

    // Takes one step, rounding to about `bits` after the point, and returns the new Z.
    WideVec2 step(size_t phase, int bits);

private:
    void set_precision(mpfr_prec_t bits);

    const OrbitSpec& spec_;
    BigComplex z_{64};
    BigComplex c_{64};
    BigComplex base_{64};  // of the power
    mpfr_prec_t bits_ = 0;
    mpfr_prec_t c_bits_ = 0;
};

}  // namespace hadal
