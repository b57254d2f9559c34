#pragma once

#include "render/deep/quadratic_table.hpp"
#include "render/plan/minibrot_frame.hpp"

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
        prepare_padded(nodes_, backend, layout.nodes.back());
        jumps_.prepare(backend, layout.nodes.back());
        orbit_indices_.prepare(backend, layout.nodes.back());
        prepare_padded(points_, backend, layout.points.back());
        const QuadraticArrays<Real> arrays{nodes_.get(), jumps_.get(), orbit_indices_.get(), points_.get()};
        for (size_t i = 0; i < tables.size(); ++i) tables[i].write(arrays, layout.nodes[i], layout.points[i]);
        std::vector<uint32_t> ends = orbits[0].ends();
        if (orbits.size() > 1) ends.push_back(layout.points.back() - 1);
        if (ends.size() > 1) ends_ = backend.upload<uint32_t>(ends);
        end_count_ = static_cast<uint32_t>(ends.size());
        nodes_.send(backend);
        jumps_.send(backend);
        orbit_indices_.send(backend);
        points_.send(backend);

        first_node_ = layout.nodes[tables.size() - 1];
        cycle_ = orbits[0].cycle;
        first_end_ = ends[0];
        if (!spec.formula.julia) periods_ = tables[0].periods();
    }

    [[nodiscard]] Plan plan(const Patch& patch, double reach) const override {
        return patch.channels.gradient ? plan_with<true>(patch, reach) : plan_with<false>(patch, reach);
    }

private:
    // The CPU's vectors read ahead, by up to a round of steps or some levels of the tree.
    template <class T>
    static void prepare_padded(Table<T>& table, Backend& backend, size_t count) {
        table.prepare(backend, count + Offsets<Real>::round_steps);
        std::fill_n(table.get() + count, Offsets<Real>::round_steps, T{});
    }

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
                                          {first_end_, end_count_, ends_.get()},
                                          make_grid<Real>(patch, frame.origin * unit, frame.axes * unit),
                                          jumps.reference_c,
                                          Real(ends_directly ? least_direct : escape_radius / 2),
                                          patch.limit,
                                          {},
                                          gradient_scale<Short>(patch)}});
        if constexpr (Offsets<Real>::hands_over) plan.stages.push_back(direct_stage<Real>(patch, spec.seed));
        return plan;
    }

    // Adds that stage if the view shows the minibrot, and the terms of the Series that it leaves out are small enough.
    template <bool HasDerivative>
    static bool add_minibrot(Plan& plan, const Patch& patch, const OffsetFrame& frame, const PeriodCandidate& period) {
        const std::optional<MinibrotFrame> own = MinibrotFrame::of<Real>(patch, frame, period);
        if (!own) return false;
        const auto add = [&](auto& stage) {
            stage.node = period.node;
            plan.stages.push_back({stage});
            return true;
        };
        const WideDouble gain = modulus(period.series.slope);
        if (period.series.inverse_radius / (gain * gain) * 16.0 < WideDouble(own->allowed_error)) {
            Minibrot<Real, HasDerivative> stage;
            own->set_up(stage, patch, frame, period.steps, {1, 0});
            return add(stage);
        }
        // No walker gathers typed colourings along this one.
        BentMinibrot<HasDerivative> bent;
        return std::is_same_v<Real, double> && patch.colourings.empty() &&
               own->set_up_bent(bent, patch, frame, period, {1, 0}) && add(bent);
    }

    Table<JumpNode> nodes_;
    Table<Jump<Real>> jumps_;
    Table<uint32_t> orbit_indices_;
    Table<Aligned<Real>> points_;
    uint32_t cycle_ = 0;
    uint32_t first_node_ = 0;
    Array<uint32_t> ends_;
    uint32_t end_count_ = 0;
    uint32_t first_end_ = 0;
    std::vector<PeriodCandidate> periods_;
};

}  // namespace hadal
