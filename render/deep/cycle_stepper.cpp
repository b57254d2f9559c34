#include "render/deep/cycle_stepper.hpp"

#include <algorithm>
#include <bit>

namespace hadal {
namespace {

void fold(BigComplex& z, Fold how) {
    if (how.abs_x) mpfr_abs(z.x.get(), z.x.get(), MPFR_RNDN);
    if (how.abs_y) mpfr_abs(z.y.get(), z.y.get(), MPFR_RNDN);
    if (how.negate_x) mpfr_neg(z.x.get(), z.x.get(), MPFR_RNDN);
    if (how.negate_y) mpfr_neg(z.y.get(), z.y.get(), MPFR_RNDN);
}

void convert(const Point& point, BigComplex& to, mpfr_prec_t bits) {
    to.set_precision(bits);
    point.re.to_big(to.x);
    point.im.to_big(to.y);
}

}  // namespace

void CycleStepper::set_precision(mpfr_prec_t bits) {
    if (bits > c_bits_) convert(spec_.c, c_, c_bits_ = bits + bits / 2);
    if (bits_ == 0) {
        // The first step may squeeze or spread the samples, so Z_0 is rounded by its own spacing.
        const int own = spec_.z_spacing.mantissa == 0 ? 0 : 64 - spec_.z_spacing.exponent;
        bits = std::max<mpfr_prec_t>(bits, own);
        convert(spec_.start, z_, bits);
    }
    z_.set_precision(bits);
    base_.set_precision(bits);
    bits_ = bits;
}

WideVec2 CycleStepper::step(size_t phase, int bits) {
    // Precision goes up at once, and down only by whole limbs, so that it seldom changes.
    if (const mpfr_prec_t wanted = (bits / 64 + 1) * 64; wanted > bits_ || wanted + 64 < bits_) set_precision(wanted);

    const Step& step = spec_.formula.steps[phase];
    fold(z_, step.before);
    base_.assign(z_);
    for (int bit = static_cast<int>(std::bit_floor(static_cast<unsigned>(step.power))) / 2; bit != 0; bit /= 2) {
        z_.square();
        if ((step.power & bit) != 0) z_.multiply(base_);
    }
    fold(z_, step.after);
    if (!(step.factor == Vec2{1, 0})) {
        base_.x.assign(WideDouble(step.factor.x));
        base_.y.assign(WideDouble(step.factor.y));
        z_.multiply(base_);
    }
    z_.add(c_);
    return {z_.x.wide(), z_.y.wide()};
}

}  // namespace hadal
