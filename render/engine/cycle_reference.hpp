#pragma once

#include "render/deep/cycle_table.hpp"
#include "render/engine/deep_plan.hpp"

namespace hadal {

// A Reference for any formula.
template <class Real>
class CycleReference final : public Reference {
public:
    CycleReference(Backend& backend, const ReferenceSpec& made_for, const std::vector<Orbit>& orbits,
                   const BuildControl& control)
        : Reference(made_for) {
        const size_t phases = spec.formula.steps.size();
        std::vector<CycleTable> tables;
        tables.reserve(orbits.size());
        for (size_t i = 0; i < orbits.size(); ++i) tables.emplace_back(orbits[i], spec.formula, i % phases, control);
        const TableLayout layout(tables);
        gates_.prepare(backend, layout.gates.back());
        jumps_.prepare(backend, layout.gates.back());
        points_.prepare(backend, layout.points.back());
        for (size_t i = 0; i < tables.size(); ++i) {
            tables[i].write(CycleArrays<Real>{gates_.get(), jumps_.get(), points_.get()}, layout.gates[i],
                            layout.points[i]);
        }
        gates_.send(backend);
        jumps_.send(backend);
        points_.send(backend);

        stage_.rule = make_cycle_rule<Real>(spec.formula);
        stage_.orbits = points_.get();
        stage_.cycle = orbits[0].cycle;
        stage_.gates = gates_.get();
        stage_.jumps = jumps_.get();
        std::copy_n(layout.points.begin(), phases, std::begin(stage_.critical));
        stage_.first_place = spec.formula.julia ? layout.points[phases] : 0;
    }

    [[nodiscard]] Plan plan(const Patch& patch, double /*reach*/) const override {
        CycleDeep<Real> stage = stage_;
        place_stage(stage, patch, OffsetFrame(patch, spec.center), spec);
        return {{{stage}}, std::string("perturbation, ") + type_name<Real>};
    }

private:
    Table<JumpGate> gates_;
    Table<LinearJump<Real>> jumps_;
    Table<CyclePoint<Real>> points_;
    CycleDeep<Real> stage_;
};

}  // namespace hadal
