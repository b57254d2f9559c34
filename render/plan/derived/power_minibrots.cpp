#include "render/plan/derived/power_minibrots.hpp"

#include <algorithm>

#include "render/plan/minibrot_frame.hpp"

namespace hadal {
namespace {

// A bound on the ratio of each coefficient to the last. That is at most 1, and the root test on those that are known,
// doubled, estimates how much less.
double decay_of(const Series& series) {
    double ratio = 0;
    for (int i = 0; i < jump_order - 1; ++i)
        ratio = std::max(ratio, std::pow(length(series.coefficients[i]), 1.0 / (i + 1)));
    return std::min(2 * ratio, 1.0);
}

template <class Real>
std::optional<StageCall> stage_in(const Patch& patch, const UploadedOrbits& orbits) {
    // From a part of this size on, z^d + c only grows.
    const Real bound = patch.formula.steps[0].power == 2 ? PeriodRule<Real>::bound : 2;
    const OffsetFrame frame(patch, orbits.point);
    for (const PeriodCandidate& period : orbits.periods) {
        const std::optional<MinibrotFrame> own = MinibrotFrame::of<Real>(patch, frame, period);
        if (!own) continue;
        // The series' t for each v of the PeriodRule, and its largest within the bound.
        const Vec2 share = (own->unit * reciprocal(period.series.slope) * period.series.inverse_radius).plain();
        const double largest_v = length({bound, bound}) + length(own->reference_c);
        const double t = length(share) * largest_v * decay_of(period.series);
        if (!(t < 0.125 && largest_v * std::pow(t, jump_order) / (1 - t) < own->allowed_error)) continue;

        PowerMinibrot<Real> stage;
        own->set_up(stage, patch, frame, period.steps, spacing_direction<double>());
        stage.bound = bound;
        stage.rule = {patch.formula.steps[0].power, narrowed<Real>(own->reference_c)};
        Vec2 power{1, 0};
        for (int i = 0; i < jump_order - 1; ++i)
            stage.rule.bends[i] = narrowed<Real>(period.series.coefficients[i] * (power = power * share));
        return stage;
    }
    return std::nullopt;
}

}  // namespace

std::vector<PeriodCandidate> periods_of(const DerivedOrbit& orbit, int columns, const Step& step,
                                        const BuildControl& control) {
    const auto point = [&](size_t row) { return orbit.values[row * columns].normalized(); };
    std::vector<uint32_t> rows;
    for (uint32_t row = 1; row < orbit.rows.size(); ++row) {
        if (rows.empty() || point(row).exponent < point(rows.back()).exponent) rows.push_back(row);
    }
    std::vector<PeriodCandidate> periods;
    Series series;
    uint32_t steps = 1;
    for (const uint32_t row : rows) {
        for (; steps < row; ++steps) {
            control.check();
            series = joined_series(series, {}, point(steps), step);
        }
        periods.push_back({series, point(row), row});
    }
    std::ranges::reverse(periods);
    return periods;
}

std::optional<StageCall> power_minibrot_stage(const Patch& patch, const UploadedOrbits& orbits) {
    if (std::holds_alternative<UploadedTable<float>>(orbits.table)) return stage_in<float>(patch, orbits);
    if (std::holds_alternative<UploadedTable<double>>(orbits.table)) return stage_in<double>(patch, orbits);
    return std::nullopt;
}

}  // namespace hadal
