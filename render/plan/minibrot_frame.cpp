#include "render/plan/minibrot_frame.hpp"

#include <complex>

namespace hadal {
namespace {

// Any one of the roots.
WideComplex<double> nth_root(WideComplex<double> z, int n) {
    if (n == 1) return z;
    const int exponent = z.exponent / n;
    const Vec2 rest = z.at(exponent * n);
    const std::complex<double> root = std::pow(std::complex(rest.x, rest.y), 1.0 / n);
    return WideComplex<double>{{root.real(), root.imag()}, exponent}.normalized();
}

}  // namespace

std::optional<MinibrotFrame> MinibrotFrame::of(const Patch& patch, const OffsetFrame& frame,
                                               const PeriodCandidate& period, double least_spacing) {
    const Series& series = period.series;
    const Step& step = patch.formula.steps[0];
    const WideComplex<double> gain = nth_root(series.slope * WideComplex<double>{step.factor, 0}, step.power - 1);
    const WideComplex<double> scale = (gain * series.slope * series.beta).normalized();
    const WideComplex<double> center =
        (gain * period.end + scale * WideComplex<double>{frame.origin, frame.exponent}).normalized();
    const double spacing = (modulus(scale) * sample_spacing(patch.view, patch.picture)).plain();
    const double radius = spacing * radius_in_samples(patch.view, patch.picture);
    if (spacing < least_spacing || spacing > 1 || !(modulus(center) < WideDouble(2 + radius))) return std::nullopt;

    // The stage keeps z to about 4, and moving c into w costs a share c_error |c| of that.
    const WideDouble farthest_c =
        WideDouble(length(frame.origin), frame.exponent) + WideDouble(radius) / modulus(scale);
    return MinibrotFrame{reciprocal(gain), (gain * period.end).plain(),
                         center.plain(),   WideComplex<double>{scale.mantissa, scale.exponent + frame.exponent}.plain(),
                         spacing,          spacing * 0x1p-10 - (series.c_error * farthest_c * 4.0).plain()};
}

}  // namespace hadal
