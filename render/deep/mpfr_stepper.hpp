#pragma once

#include "render/deep/orbit.hpp"
#include "render/math/big_complex.hpp"

namespace hadal {

// Iterates z^2 + c with MPFR.
class MpfrStepper {
public:
    // An orbit is kept only while both parts are below 2^this.
    static constexpr int escaped_exponent = 6;

    explicit MpfrStepper(const OrbitSpec& spec) : spec_(spec) {}

    // Takes one step, rounding to about `bits` after the point, and returns the new Z.
    WideVec2 step(int bits);

private:
    void set_precision(mpfr_prec_t bits);

    const OrbitSpec& spec_;
    BigComplex z_{64};
    BigComplex c_{64};
    mpfr_prec_t bits_ = 0;
    mpfr_prec_t c_bits_ = 0;
};

}  // namespace hadal
