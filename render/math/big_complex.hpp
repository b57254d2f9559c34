// A complex number of two MPFR numbers, changed in place so that a long orbit allocates nothing.
#pragma once

#include <initializer_list>

#include "render/math/big_float.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal {

class BigComplex {
public:
    explicit BigComplex(mpfr_prec_t bits) : x(bits), y(bits), left_(bits), right_(bits) {}

    [[nodiscard]] mpfr_prec_t precision() const { return mpfr_get_prec(x.get()); }
    // Keeps the value.
    void set_precision(mpfr_prec_t bits) {
        for (BigFloat* part : {&x, &y, &left_, &right_}) mpfr_prec_round(part->get(), bits, MPFR_RNDN);
    }
    void assign(const BigComplex& other) {
        mpfr_set(x.get(), other.x.get(), MPFR_RNDN);
        mpfr_set(y.get(), other.y.get(), MPFR_RNDN);
    }
    void add(const BigComplex& other) {
        mpfr_add(x.get(), x.get(), other.x.get(), MPFR_RNDN);
        mpfr_add(y.get(), y.get(), other.y.get(), MPFR_RNDN);
    }
    void assign_difference(const BigComplex& a, const BigComplex& b) {
        mpfr_sub(x.get(), a.x.get(), b.x.get(), MPFR_RNDN);
        mpfr_sub(y.get(), a.y.get(), b.y.get(), MPFR_RNDN);
    }
    void subtract(const BigComplex& other) { assign_difference(*this, other); }
    // Becomes this * factor + term.
    void scale_and_add(long factor, long term) {
        mpfr_mul_si(x.get(), x.get(), factor, MPFR_RNDN);
        mpfr_mul_si(y.get(), y.get(), factor, MPFR_RNDN);
        mpfr_add_si(x.get(), x.get(), term, MPFR_RNDN);
    }
    void square() {
        mpfr_add(left_.get(), x.get(), y.get(), MPFR_RNDN);
        mpfr_sub(right_.get(), x.get(), y.get(), MPFR_RNDN);
        mpfr_mul(y.get(), x.get(), y.get(), MPFR_RNDN);
        mpfr_mul_2ui(y.get(), y.get(), 1, MPFR_RNDN);
        mpfr_mul(x.get(), left_.get(), right_.get(), MPFR_RNDN);
    }
    // `other` is another object.
    void multiply(const BigComplex& other) {
        mpfr_mul(left_.get(), y.get(), other.y.get(), MPFR_RNDN);
        mpfr_mul(right_.get(), x.get(), other.y.get(), MPFR_RNDN);
        mpfr_mul(x.get(), x.get(), other.x.get(), MPFR_RNDN);
        mpfr_mul(y.get(), y.get(), other.x.get(), MPFR_RNDN);
        mpfr_sub(x.get(), x.get(), left_.get(), MPFR_RNDN);
        mpfr_add(y.get(), y.get(), right_.get(), MPFR_RNDN);
    }
    // The number is not zero.
    void invert() {
        mpfr_fmma(left_.get(), x.get(), x.get(), y.get(), y.get(), MPFR_RNDN);
        mpfr_div(x.get(), x.get(), left_.get(), MPFR_RNDN);
        mpfr_div(y.get(), y.get(), left_.get(), MPFR_RNDN);
        mpfr_neg(y.get(), y.get(), MPFR_RNDN);
    }

    [[nodiscard]] WideComplex<double> wide() const { return joined(Complex<WideDouble>{x.wide(), y.wide()}); }

    BigFloat x;
    BigFloat y;

private:
    BigFloat left_;
    BigFloat right_;
};

}  // namespace hadal
