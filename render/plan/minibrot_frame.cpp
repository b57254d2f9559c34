#include "render/plan/minibrot_frame.hpp"

#include <algorithm>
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

// A bound on the ratio of each coefficient to the last. That is at most 1, and the root test on those that are known,
// doubled, estimates how much less.
double decay_of(const Series& series) {
    double ratio = 0;
    for (int i = 0; i < jump_order - 1; ++i)
        ratio = std::max(ratio, std::pow(length(series.coefficients[i]), 1.0 / (i + 1)));
    return std::min(2 * ratio, 1.0);
}

}  // namespace

std::optional<std::array<Vec2, jump_order - 1>> MinibrotFrame::bends(const Series& series, double bound) const {
    // The series' t for each v of the PeriodRule, and its largest within the bound.
    const Vec2 share = (unit * reciprocal(series.slope) * series.inverse_radius).plain();
    const double largest_v = length({bound, bound}) + length(reference_c);
    const double t = length(share) * largest_v * decay_of(series);
    if (!(t < 0.125 && largest_v * std::pow(t, jump_order) / (1 - t) < allowed_error)) return std::nullopt;
    std::array<Vec2, jump_order - 1> terms = series.coefficients;
    Vec2 power{1, 0};
    for (Vec2& term : terms) term = term * (power = power * share);
    return terms;
}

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
