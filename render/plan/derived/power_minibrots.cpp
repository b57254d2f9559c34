#include "render/plan/derived/power_minibrots.hpp"

#include <algorithm>

#include "render/plan/minibrot_frame.hpp"

namespace hadal {
namespace {

template <class Real>
std::optional<StageCall> stage_in(const Patch& patch, const UploadedOrbits& orbits) {
    const OffsetFrame frame(patch, orbits.point);
    for (const PeriodCandidate& period : orbits.periods) {
        const std::optional<MinibrotFrame> own = MinibrotFrame::of<Real>(patch, frame, period);
        PowerMinibrot<Real> stage;
        if (own && own->set_up_bent(stage, patch, frame, period, spacing_direction<double>())) return stage;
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
