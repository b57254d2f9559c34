#include "render/deep/cycle_stepper.hpp"

#include <algorithm>
#include <bit>

namespace hadal {
namespace {

constexpr mpfr_rnd_t nearest = MPFR_RNDN;

void fold(mpfr_ptr x, mpfr_ptr y, Fold how) {
    if (how.abs_x) mpfr_abs(x, x, nearest);
    if (how.abs_y) mpfr_abs(y, y, nearest);
    if (how.negate_x) mpfr_neg(x, x, nearest);
    if (how.negate_y) mpfr_neg(y, y, nearest);
}

}  // namespace

void CycleStepper::set_precision(mpfr_prec_t bits) {
    const auto convert = [](const Point& point, Big& to, mpfr_prec_t precision) {
        mpfr_set_prec(to.x.get(), precision);
        mpfr_set_prec(to.y.get(), precision);
        point.re.to_big(to.x);
        point.im.to_big(to.y);
    };
    if (bits > c_bits_) convert(spec_.c, c_, c_bits_ = bits + bits / 2);
    if (bits_ == 0) {
        // The first step may squeeze or spread the samples, so Z_0 is rounded by its own spacing.
        const int own = spec_.z_spacing.mantissa == 0 ? 0 : 64 - spec_.z_spacing.exponent;
        bits = std::max<mpfr_prec_t>(bits, own);
        convert(spec_.start, z_, bits);
    }
    for (Big* number : {&z_, &base_, &scratch_}) {
        mpfr_prec_round(number->x.get(), bits, nearest);
        mpfr_prec_round(number->y.get(), bits, nearest);
    }
    bits_ = bits;
}

void CycleStepper::multiply(const Big& by) {
    mpfr_fmms(scratch_.x.get(), z_.x.get(), by.x.get(), z_.y.get(), by.y.get(), nearest);
    mpfr_fmma(z_.y.get(), z_.x.get(), by.y.get(), z_.y.get(), by.x.get(), nearest);
    mpfr_swap(z_.x.get(), scratch_.x.get());
}

WideVec2 CycleStepper::step(size_t phase, int bits) {
    // Precision goes up at once, and down only by whole limbs, so that it seldom changes.
    if (const mpfr_prec_t wanted = (bits / 64 + 1) * 64; wanted > bits_ || wanted + 64 < bits_) set_precision(wanted);

    const Step& step = spec_.formula.steps[phase];
    mpfr_ptr x = z_.x.get();
    mpfr_ptr y = z_.y.get();
    fold(x, y, step.before);
    mpfr_set(base_.x.get(), x, nearest);
    mpfr_set(base_.y.get(), y, nearest);
    for (int bit = static_cast<int>(std::bit_floor(static_cast<unsigned>(step.power))) / 2; bit != 0; bit /= 2) {
        mpfr_add(scratch_.x.get(), x, y, nearest);
        mpfr_sub(scratch_.y.get(), x, y, nearest);
        mpfr_mul(y, x, y, nearest);
        mpfr_mul_2ui(y, y, 1, nearest);
        mpfr_mul(x, scratch_.x.get(), scratch_.y.get(), nearest);
        if ((step.power & bit) != 0) multiply(base_);
    }
    fold(x, y, step.after);
    if (!(step.factor == Vec2{1, 0})) {
        mpfr_set_d(base_.x.get(), step.factor.x, nearest);
        mpfr_set_d(base_.y.get(), step.factor.y, nearest);
        multiply(base_);
    }
    mpfr_add(x, x, c_.x.get(), nearest);
    mpfr_add(y, y, c_.y.get(), nearest);
    return {z_.x.wide(), z_.y.wide()};
}

}  // namespace hadal
