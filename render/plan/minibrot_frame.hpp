// The units in which a period of a minibrot is a step of z^d + c, and the stage that iterates in them.
#pragma once

#include <optional>

#include "render/deep/series.hpp"
#include "render/plan/deep_plan.hpp"

namespace hadal {

// Over the period z goes to about end + slope (factor z^d + beta c). In units of (slope factor)^(-1 / (d - 1)), it is
// then raised to the power and gets (end + slope beta c) / unit added.
struct MinibrotFrame {
    WideComplex<double> unit;
    Vec2 reference_c;
    Vec2 center;
    Vec2 scale;  // for each unit of the OffsetFrame
    double spacing = 0;
    double allowed_error = 0;  // in a period, for the terms of the series that the stage leaves out

    // Nothing unless the view shows the minibrot, with a spacing that Real resolves.
    template <class Real>
    static std::optional<MinibrotFrame> of(const Patch& patch, const OffsetFrame& frame,
                                           const PeriodCandidate& period) {
        // The tables' own rounding adds up over the period, which costs a double some bits more than direct iteration.
        // Repeats all have the same rounding.
        return of(patch, frame, period, std::is_same_v<Real, float> ? 0x1p-13 : 0x1p-34 * period.repetition);
    }

    // Fills in what a PeriodCounter has. The next stage derives by a step in that `direction`.
    template <class Stage>
    void set_up(Stage& stage, const Patch& patch, const OffsetFrame& frame, uint32_t steps, Vec2 direction) const {
        using Real = typename Stage::Real;
        stage.grid = make_grid<Real>(patch, center, Mat2{scale.x, -scale.y, scale.y, scale.x} * frame.axes);
        stage.limit = patch.limit;
        stage.tolerance = cycle_tolerance<Real>(spacing);
        stage.scale.dc = static_cast<Real>(spacing);
        stage.turn = narrowed<Real>(scale * direction * (1 / length(scale)));
        stage.bound = 4;
        stage.test_multiplier = true;
        stage.test_bulbs = patch.formula.steps[0].power == 2;
        stage.steps = steps;
        stage.unit = {narrowed<Real>(unit.mantissa), unit.exponent};
    }

    // The same for a stage with a PeriodRule. False if the terms that even that leaves out are too large.
    template <class Stage>
    bool set_up_bent(Stage& stage, const Patch& patch, const OffsetFrame& frame, const PeriodCandidate& period,
                     Vec2 direction) const {
        using Real = typename Stage::Real;
        set_up(stage, patch, frame, period.steps, direction);
        const int power = patch.formula.steps[0].power;
        // From a part of this size on, z^d + c only grows.
        stage.bound = power == 2 ? PeriodRule<Real>::bound : 2;
        stage.rule = {power, narrowed<Real>(reference_c)};
        const auto terms = bends(period.series, stage.bound);
        for (int i = 0; terms && i < jump_order - 1; ++i) stage.rule.bends[i] = narrowed<Real>((*terms)[i]);
        return terms.has_value();
    }

private:
    [[nodiscard]] std::optional<std::array<Vec2, jump_order - 1>> bends(const Series& series, double bound) const;
    static std::optional<MinibrotFrame> of(const Patch& patch, const OffsetFrame& frame, const PeriodCandidate& period,
                                           double least_spacing);
};

}  // namespace hadal
