#include "render/deep/mpfr_stepper.hpp"

#include <algorithm>

namespace hadal {
namespace {

void convert(const Point& point, BigComplex& to, mpfr_prec_t bits) {
    to.set_precision(bits);
    point.re.to_big(to.x);
    point.im.to_big(to.y);
}

}  // namespace

void MpfrStepper::set_precision(mpfr_prec_t bits) {
    if (bits > c_bits_) convert(spec_.c, c_, c_bits_ = bits + bits / 2);
    if (bits_ == 0) {
        // The first step may squeeze or spread the samples, so Z_0 is rounded by its own spacing.
        const int own = spec_.z_spacing.mantissa == 0 ? 0 : 64 - spec_.z_spacing.exponent;
        bits = std::max<mpfr_prec_t>(bits, own);
        convert(spec_.start, z_, bits);
    }
    z_.set_precision(bits);
    bits_ = bits;
}

WideVec2 MpfrStepper::step(int bits) {
    // Precision goes up at once, and down only by whole limbs, so that it seldom changes.
    if (const mpfr_prec_t wanted = (bits / 64 + 1) * 64; wanted > bits_ || wanted + 64 < bits_) set_precision(wanted);

    z_.square();
    z_.add(c_);
    return {z_.x.wide(), z_.y.wide()};
}

}  // namespace hadal
