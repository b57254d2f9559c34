// The walkers for samples that are offsets from a reference orbit.
#pragma once

#include "render/iterate/derived/perturbed.hpp"
#include "render/iterate/gather/direct_walkers.hpp"
#include "render/iterate/minibrot.hpp"

namespace hadal {

// For z^2 + c. A sample goes through the stages' methods in their order. One that must stop jumping while it still
// could has too small an offset for plain steps, and takes wide ones from there on.
template <class RealType>
struct QuadraticWalker {
    using Real = RealType;
    using Short = typename Narrow<Real>::Type;
    using Last = RuleWalker<Real, QuadraticRule>;

    enum class Method : uint32_t { periods, jumps, wide_steps, offsets, direct };

    struct State {
        typename Jumps<Real>::State jumping;  // with wide steps, its node is the segment that they are in
        Complex<Real> z;                      // in the units of any other method
        uint32_t place = 0;                   // the wide steps into that segment, or the offsets' index in the orbit
        uint32_t index = 0;
        Method method = Method::jumps;
    };

    Jumps<Real> jumps;
    Offsets<Real> offsets;
    Last last;
    Minibrot<Short> minibrot;
    bool has_minibrot = false;

    HADAL_HD void start(uint32_t index, State& state) const {
        typename Jumps<Real>::Lane lane;
        jumps.load({{0, index, Origin::fresh}}, lane);
        state = {jumps.save(lane), {}, 0, index, has_minibrot ? Method::periods : Method::jumps};
    }

    HADAL_HD Walked move(State& state, uint64_t most_steps) const {
        if (state.method != Method::direct) {
            const uint64_t left = follow_reference(state, most_steps);
            return {most_steps - left, !(norm(z(state).plain()) < Real(0x1p16F))};
        }
        typename Last::State direct{state.z, c_of(state)};
        const Walked moved = last.move(direct, most_steps);
        state.z = direct.z;
        return moved;
    }

    [[nodiscard]] HADAL_HD WideComplex<Real> z(const State& state) const {
        if (state.method == Method::direct) return {state.z, 0};
        if (state.method == Method::offsets) return {offsets.orbit[state.place].z + state.z, 0};
        if constexpr (std::is_same_v<Real, Short>) {
            if (state.method == Method::periods) return WideComplex<Real>{state.z, 0} * minibrot.unit;
        }
        return reference(state) + state.jumping.z;
    }

    [[nodiscard]] HADAL_HD Complex<float> c(const State& state) const { return converted<float>(c_of(state)); }

    [[nodiscard]] HADAL_HD OrbitPosition<Real> position(const State& state) const {
        const bool is_wide = state.method == Method::jumps || state.method == Method::wide_steps;
        return {is_wide ? state.jumping.z : WideComplex<Real>{state.z, 0},
                ((is_wide ? state.jumping.node * 64 : 0) + state.place) * 8 + static_cast<uint32_t>(state.method)};
    }

private:
    [[nodiscard]] HADAL_HD Complex<Real> c_of(const State& state) const {
        if constexpr (Offsets<Real>::hands_over) return last.julia ? last.seed : last.grid.point(state.index);
        return offsets.reference_c + offsets.grid.point(state.index);
    }

    // The orbit comes near 0 only where a segment begins, and is stored with a wide exponent only there.
    [[nodiscard]] HADAL_HD WideComplex<Real> reference(const State& state) const {
        const uint32_t node = state.jumping.node;
        if (state.place == 0) return {jumps.jumps[node].z, jumps.jumps[node].z_exponent};
        return {offsets.orbit[jumps.orbit_indices[node] + state.place].z, 0};
    }

    // This and the methods return the steps that are left.
    HADAL_HD uint64_t follow_reference(State& state, uint64_t most_steps) const {
        if constexpr (std::is_same_v<Real, Short>) {
            if (state.method == Method::periods) return take_periods(state, most_steps);
        }
        if (state.method == Method::jumps) return take_jumps(state, most_steps);
        if (state.method == Method::offsets) return take_offsets(state, most_steps);
        take_wide_step(state);
        return most_steps - 1;
    }

    HADAL_HD uint64_t take_periods(State& state, uint64_t most_steps) const {
        typename Minibrot<Short>::Lane lane;
        const bool is_within = minibrot.load({{most_steps, state.index, Origin::handed_over}, {state.z}}, lane);
        if (!is_within || (!minibrot.advance(lane) && !lane.inside)) {
            state.jumping = minibrot.hand_over(lane);
            state.method = Method::jumps;
        }
        state.z = lane.z;
        return minibrot.steps_left(lane);
    }

    HADAL_HD uint64_t take_jumps(State& state, uint64_t most_steps) const {
        typename Jumps<Real>::Lane lane;
        jumps.load({{most_steps, state.index, Origin::handed_over}, state.jumping}, lane);
        const bool goes_on = jumps.advance(lane);
        state.jumping = jumps.save(lane);
        if (!goes_on && lane.left < jumps.nodes[lane.node].steps) {
            state.method = Method::wide_steps;
        } else if (!goes_on) {
            const auto handed_over = jumps.hand_over(lane);
            state = {{}, handed_over.z, handed_over.orbit_index, state.index, Method::offsets};
        }
        return lane.left;
    }

    HADAL_HD void take_wide_step(State& state) const {
        typename Jumps<Real>::Lane lane;
        jumps.load({{1, state.index, Origin::handed_over}, state.jumping}, lane);
        const WideComplex<Real> from = reference(state);
        const WideComplex<Real> full = from + lane.z;
        WideComplex<Real> factor = full + from;
        if (jumps.nodes[lane.node].steps == 0 || norm(full.mantissa) < norm(lane.z.at(full.exponent))) {
            factor = lane.z = full.normalized();
            lane.node = state.place = 0;
        }
        while (jumps.nodes[lane.node].next != lane.node + 1) ++lane.node;
        if (++state.place == jumps.nodes[lane.node].steps) {
            ++lane.node;
            state.place = 0;
        }
        state.jumping = {(lane.z * factor + lane.c).normalized(), lane.node};
    }

    HADAL_HD uint64_t take_offsets(State& state, uint64_t most_steps) const {
        typename Offsets<Real>::Lane lane;
        offsets.load({{most_steps, state.index, Origin::handed_over}, {state.z, state.place}}, lane);
        if (offsets.advance(lane) || lane.left == 0) {
            state.z = lane.z;
            state.place = lane.orbit_index;
        } else {
            state = {{}, offsets.ending(lane).z, 0, state.index, Method::direct};
        }
        return lane.left;
    }
};

// For any other formula. Stage is a Perturbed one, and Next the walker that follows it.
template <class Stage, class Next>
struct DerivedWalker {
    using Real = typename Stage::Real;

    struct State {
        typename Stage::State offsets;
        typename Next::State direct;
        uint32_t index = 0;
        bool is_direct = false;
    };

    Stage stage;
    Next next;

    HADAL_HD void start(uint32_t index, State& state) const {
        start_offsets(index, state);
        next.start(index, state.direct);
        state.index = index;
        state.is_direct = false;
    }

    HADAL_HD Walked move(State& state, uint64_t most_steps) const {
        return state.is_direct ? next.move(state.direct, most_steps) : move_offsets(state, most_steps);
    }

    [[nodiscard]] HADAL_HD WideComplex<Real> z(const State& state) const {
        if (state.is_direct) return lengthened(next.z(state.direct));
        const WideComplex<Real>* row = stage.table.values + size_t{state.offsets.row} * stage.layout().columns;
        return state.offsets.offsets[0].plus(row[stage.layout().value_column(0)]).wide();
    }

    [[nodiscard]] HADAL_HD Complex<float> c(const State& state) const { return next.c(state.direct); }

    [[nodiscard]] HADAL_HD OrbitPosition<Real> position(const State& state) const {
        if (state.is_direct) {
            const auto [value, place] = next.position(state.direct);
            return {lengthened(value), ~place};
        }
        WideComplex<Real> mixed;
        for (int i = 0; i < min(stage.layout().variables, int{Stage::Shape::capacity}); ++i)
            mixed = mixed * WideComplex<Real>{{Real(0.737F), Real(0.675F)}, 0} + state.offsets.offsets[i].wide();
        return {mixed, state.offsets.row};
    }

private:
    HADAL_HD static WideComplex<Real> lengthened(WideComplex<typename Next::Real> z) {
        return {converted<Real>(z.mantissa), z.exponent};
    }

    // These two are called, so that their registers share one stretch of a GPU's stack.
    HADAL_HD_CALLED void start_offsets(uint32_t index, State& state) const {
        typename Stage::Lane lane;
        stage.load({{0, index, Origin::fresh}}, lane);
        state.offsets = lane.state;
    }

    HADAL_HD_CALLED Walked move_offsets(State& state, uint64_t most_steps) const {
        typename Stage::Lane lane;
        stage.load({{most_steps, state.index, Origin::handed_over}, state.offsets}, lane);
        const bool goes_on = stage.advance(lane) || lane.inside || (lane.left == 0 && lane.verdict == Verdict::none);
        state.offsets = lane.state;
        state.is_direct = !goes_on;
        return {most_steps - lane.left, !goes_on && !next.take_over(stage.hand_over(lane), state.direct),
                lane.is_suspect};
    }
};

template <class Real>
using CycleWalker = RuleWalker<Real, CycleRule<Real>>;
template <class Real>
using DerivedCycleWalker = DerivedWalker<Perturbed<Real, CycleShape>, CycleWalker<typename Narrow<Real>::Type>>;
template <class Real, int Capacity>
using DerivedTypedWalker =
    DerivedWalker<Perturbed<Real, TypedShape<Capacity>>, TypedWalker<Interpreted<Real, Capacity, true>>>;

}  // namespace hadal
