#pragma once

#include "render/deep/quadratic_table.hpp"
#include "render/plan/deep_plan.hpp"

namespace hadal {

// Where each orbit's nodes and points begin in the shared arrays; the last entries are the totals.
struct TableLayout {
    std::vector<uint32_t> nodes{0};
    std::vector<uint32_t> points{0};

    explicit TableLayout(const std::vector<QuadraticTable>& tables) {
        for (const QuadraticTable& table : tables) {
            nodes.push_back(nodes.back() + table.node_count());
            points.push_back(points.back() + table.point_count());
        }
    }
};

// A Reference for z^2 + c, whose samples go through up to four stages: Minibrot, Jumps, Offsets and Direct.
template <class Real>
class QuadraticReference final : public Reference {
public:
    QuadraticReference(Backend& backend, const ReferenceSpec& made_for, const std::vector<Orbit>& orbits,
                       const BuildControl& control)
        : Reference(made_for) {
        std::vector<QuadraticTable> tables;
        tables.reserve(orbits.size());
        for (const Orbit& orbit : orbits) tables.emplace_back(orbit, control);
        const TableLayout layout(tables);
        nodes_.prepare(backend, layout.nodes.back());
        jumps_.prepare(backend, layout.nodes.back());
        orbit_indices_.prepare(backend, layout.nodes.back());
        points_.prepare(backend, layout.points.back());
        const QuadraticArrays<Real> arrays{nodes_.get(), jumps_.get(), orbit_indices_.get(), points_.get()};
        for (size_t i = 0; i < tables.size(); ++i) tables[i].write(arrays, layout.nodes[i], layout.points[i]);
        nodes_.send(backend);
        jumps_.send(backend);
        orbit_indices_.send(backend);
        points_.send(backend);

        first_node_ = layout.nodes[tables.size() - 1];
        cycle_ = orbits[0].cycle;
        critical_end_ = layout.points[1] - 1;
        center_end_ = layout.points.back() - 1;
        if (!spec.formula.julia) periods_ = tables[0].periods();
    }

    [[nodiscard]] Plan plan(const Patch& patch, double reach) const override {
        return patch.channels.gradient ? plan_with<true>(patch, reach) : plan_with<false>(patch, reach);
    }

private:
    template <bool HasDerivative>
    [[nodiscard]] Plan plan_with(const Patch& patch, double reach) const {
        using Short = typename Narrow<Real>::Type;
        const OffsetFrame frame(patch, spec.center);
        Plan plan{{}, perturbation_method(spec.type)};
        if constexpr (std::is_floating_point_v<Real>) {
            for (const PeriodCandidate& period : periods_) {
                if (add_minibrot<HasDerivative>(plan, patch, frame, period)) break;
            }
        }

        Jumps<Real, HasDerivative> jumps{nodes_.get(),
                                         jumps_.get(),
                                         orbit_indices_.get(),
                                         first_node_,
                                         make_grid<Real>(patch, frame.origin, frame.axes),
                                         frame.exponent,
                                         narrowed<Real>(plain(spec.formula.julia.value_or(spec.center)))};
        jumps.limit = patch.limit;
        jumps.julia = spec.formula.julia.has_value();
        const WideDouble spacing = sample_spacing(patch.view, patch.picture);
        jumps.spacing = Wide<Short>(static_cast<Short>(spacing.mantissa), spacing.exponent);
        jumps.orbit_cycle = cycle_;
        jumps.test_bulbs = !jumps.julia && frame.exponent > -RealTraits<Real>::digits;
        plan.stages.push_back({jumps});

        const double unit = jumps.julia ? 0 : WideDouble(1, frame.exponent).plain();
        const double least_direct = std::exp2(std::min(least_direct_exponent(reach, 2), -3));
        const bool ends_directly = Offsets<Real>::hands_over && !keeps_offsets(spec.seed);
        plan.stages.push_back(
            {Offsets<Real, HasDerivative>{points_.get(),
                                          critical_end_,
                                          center_end_,
                                          make_grid<Real>(patch, frame.origin * unit, frame.axes * unit),
                                          jumps.reference_c,
                                          Real(ends_directly ? least_direct : escape_radius / 2),
                                          patch.limit,
                                          {},
                                          gradient_scale<Short>(patch)}});
        if constexpr (Offsets<Real>::hands_over) plan.stages.push_back(direct_stage<Real>(patch, spec.seed));
        return plan;
    }

    // Over the period z goes to end + slope (z^2 + beta c), so in units of 1 / slope it is squared and gets
    // slope end + slope^2 beta c added. Adds that stage if the view shows the minibrot and what this leaves out of the
    // Series is small enough.
    template <bool HasDerivative>
    static bool add_minibrot(Plan& plan, const Patch& patch, const OffsetFrame& frame, const PeriodCandidate& period) {
        const Series& series = period.series;
        const WideComplex<double> scale = (series.slope * series.slope * series.beta).normalized();
        const WideComplex<double> center =
            (series.slope * period.end + scale * WideComplex<double>{frame.origin, frame.exponent}).normalized();
        const double spacing = (modulus(scale) * sample_spacing(patch.view, patch.picture)).plain();
        const double radius = spacing * radius_in_samples(patch.view, patch.picture);
        // The tables' own rounding adds up over the period, which costs a double some bits more than direct iteration.
        constexpr double least_spacing = std::is_same_v<Real, float> ? 0x1p-13 : 0x1p-34;
        if (spacing < least_spacing || spacing > 1 || !(modulus(center) < WideDouble(2 + radius))) return false;

        const WideDouble gain = modulus(series.slope);
        const WideDouble farthest_c =
            WideDouble(length(frame.origin), frame.exponent) + WideDouble(radius) / modulus(scale);
        // In the new units a period gives about x = slope^2 w, which the stage keeps to about 4. The series' second
        // term is then at most inverse_radius |x|^2 / gain^2, and moving c into w costs c_error |c| |x|.
        const WideDouble error = series.inverse_radius / (gain * gain) * 16.0 + series.c_error * farthest_c * 4.0;
        if (!(error < WideDouble(spacing, -10))) return false;

        const Vec2 factor = WideComplex<double>{scale.mantissa, scale.exponent + frame.exponent}.plain();
        const WideComplex<double> unit = reciprocal(series.slope);
        Minibrot<Real, HasDerivative> stage;
        stage.grid = make_grid<Real>(patch, center.plain(), Mat2{factor.x, -factor.y, factor.y, factor.x} * frame.axes);
        stage.limit = patch.limit;
        stage.tolerance = cycle_tolerance<Real>(spacing);
        stage.scale.dc = static_cast<Real>(spacing);
        stage.turn = narrowed<Real>(factor * (1 / length(factor)));
        stage.bound = 4;
        stage.test_bulbs = true;
        stage.test_multiplier = true;
        stage.steps = period.steps;
        stage.unit = {narrowed<Real>(unit.mantissa), unit.exponent};
        stage.node = period.node;
        plan.stages.push_back({stage});
        return true;
    }

    Table<JumpNode> nodes_;
    Table<Jump<Real>> jumps_;
    Table<uint32_t> orbit_indices_;
    Table<Aligned<Real>> points_;
    uint32_t cycle_ = 0;
    uint32_t first_node_ = 0;
    uint32_t critical_end_ = 0;
    uint32_t center_end_ = 0;
    std::vector<PeriodCandidate> periods_;
};

}  // namespace hadal
