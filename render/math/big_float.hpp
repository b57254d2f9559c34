#pragma once

#include <mpfr.h>

#include "render/math/wide.hpp"

namespace hadal {

// Owns one MPFR number, which starts as zero.
class BigFloat {
public:
    explicit BigFloat(mpfr_prec_t bits) {
        mpfr_init2(&value_, bits);
        mpfr_set_zero(&value_, 1);
    }
    BigFloat(const BigFloat&) = delete;
    BigFloat(BigFloat&&) = delete;
    BigFloat& operator=(const BigFloat&) = delete;
    BigFloat& operator=(BigFloat&&) = delete;
    ~BigFloat() { mpfr_clear(&value_); }

    mpfr_ptr get() { return &value_; }
    [[nodiscard]] mpfr_srcptr get() const { return &value_; }

    void assign(WideDouble value) {
        mpfr_set_d(&value_, value.mantissa, MPFR_RNDN);
        mpfr_mul_2si(&value_, &value_, value.exponent, MPFR_RNDN);
    }
    [[nodiscard]] WideDouble wide() const {
        long exponent = 0;
        const double mantissa = mpfr_get_d_2exp(&exponent, &value_, MPFR_RNDN);
        return WideDouble(mantissa, static_cast<int>(exponent));
    }

private:
    __mpfr_struct value_{};
};

}  // namespace hadal
