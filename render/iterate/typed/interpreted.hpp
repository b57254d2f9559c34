// The stage that iterates a typed formula directly: through the interpreter, or through code compiled in its place.
#pragma once

#include "render/formula/machine.hpp"
#include "render/iterate/direct.hpp"
#include "render/iterate/typed/threshold_crossing.hpp"

namespace hadal {

// How a sample has ended in the stage before, if it has.
enum class Verdict : uint32_t { none, escaped, converged };

// It has room for this many variables of a formula's own, and with HasDerivative for their tangents too, which it
// carries if the program has them.
template <class RealType, int Capacity, bool HasDerivative = false, class Code = Interpreter<RealType>>
struct Interpreted {
    using Real = RealType;

    // NOLINTBEGIN(*-avoid-c-arrays): std::array is not for device code
    struct State {
        Real measures[most_criteria]{};  // as the last step left them
        Verdict verdict = Verdict::none;
        float moment = 1;  // with a verdict, as in ThresholdCrossing; slope_before(0) is then its gradient
        Complex<Real> variables[HasDerivative ? 3 * Capacity + 2 * most_criteria : Capacity];
    };
    // Brent's method.
    struct Detector {
        Complex<Real> saved[Capacity];  // after the last power of two of rounds
        uint32_t rounds = 0;
    };

    struct Lane {
        State state;
        Detector detector;
        Complex<Real> c;
        uint64_t left = 0;  // steps to the limit
        uint32_t index = 0;
        bool inside = false;
        bool ended = false;                     // by the test
        Real measures_before[most_criteria]{};  // the step that ended it
        Real thresholds[most_criteria]{};       // once it has ended
    };
    // NOLINTEND(*-avoid-c-arrays)

    // Steps on from where a lane stopped, for the second run. It keeps the other variables itself.
    struct LastSteps {
        const Interpreted& stage;
        mutable State state;

        [[nodiscard]] HADAL_HD static constexpr uint32_t after(uint32_t /*phase*/) { return 0; }
        [[nodiscard]] HADAL_HD static constexpr bool leaps_from(float /*norm*/, uint32_t /*phase*/) { return false; }
        HADAL_HD Complex<Real> step(Complex<Real> /*z*/, Complex<Real> c, uint32_t /*phase*/) const {
            Registers<Real> registers;
            stage.enter(state, c, registers);
            stage.machine.step(registers);
            stage.keep(state, registers);
            return state.variables[0];
        }
    };

    static constexpr bool hands_over = false;
    static constexpr bool has_derivative = HasDerivative;
    static constexpr int patience = 16;
    static constexpr int block_steps = 8;
    static constexpr int capacity = Capacity;
    static constexpr int repeat_tolerance_log2 = 3 - RealTraits<Real>::digits;

    FormulaMachine<Real, Code> machine;
    Grid<Real> grid;
    Complex<Real> seed;
    uint64_t limit = 0;
    Real vanishing{};  // an orbit that shrinks to under this is falling to 0, where it would never repeat
    bool julia = false;
    GradientScale<Real> scale{};

    [[nodiscard]] HADAL_HD decltype(auto) layout() const { return machine.code.layout(); }
    // Whole blocks, and a power of two of them.
    [[nodiscard]] HADAL_HD int round_steps() const { return (layout().is_quick ? 8 : 2) * block_steps; }

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        place(item, lane);
        if (item.origin == Origin::fresh) {
            Registers<Real> registers;
            machine.begin(registers, lane.c, julia ? &lane.state.variables[0] : nullptr);
            for (int i = 0; i < layout().variables; ++i) lane.state.variables[i] = registers[i];
        }
        remember(lane);
        return lane.state.verdict == Verdict::none;
    }

    // The first part of `load`. A fresh sample gets its point as z.
    HADAL_HD void place(const WorkItem<State>& item, Lane& lane) const {
        const Complex<Real> point = grid.point(item.index);
        lane = {used_part(item.state), {}, julia ? seed : point, item.left, item.index};
        if (item.origin == Origin::fresh) lane.state.variables[0] = point;
    }

    HADAL_HD bool advance(Lane& lane) const {
        Registers<Real> registers;
        enter(lane.state, lane.c, registers);
        const auto steps = static_cast<int>(min<uint64_t>(lane.left, round_steps()));
        int done = 0;
        if constexpr (Code::is_compiled) {
            if (layout().is_quick && layout().has_wide_limit) {
                while (done + block_steps <= steps && run_block(lane.state, registers)) done += block_steps;
            }
        }
        for (; done < steps && !lane.ended; ++done) {
            for (int k = 0; k < layout().criteria; ++k) lane.measures_before[k] = lane.state.measures[k];
            lane.ended = !machine.step(registers);
            for (int k = 0; k < layout().criteria; ++k) lane.state.measures[k] = registers[layout().measure(k)].x;
        }
        for (int i = 0; i < layout().variables; ++i) lane.state.variables[i] = registers[i];
        for (int k = 0; k < layout().criteria; ++k) lane.thresholds[k] = registers[layout().threshold(k)].x;
        lane.left -= done;
        return !lane.ended && steps == round_steps() && end_round(lane);
    }

    // After a whole round. False if the orbit is in a cycle.
    HADAL_HD bool end_round(Lane& lane) const {
        // An orbit that converges is ended by its test long before it repeats to the last bits, if it has such a test.
        lane.inside = is_back(lane, repeat_tolerance_log2);
        const uint32_t rounds = ++lane.detector.rounds;
        if ((rounds & (rounds - 1)) == 0) remember(lane);
        return !lane.inside;
    }

    // The constant makes this the built-in formulas' count, for those of degree 2.
    [[nodiscard]] HADAL_HD Sample conclude(const Lane& lane) const {
        constexpr float log2_ln_radius = 2.4712336F;
        const uint64_t count = limit - lane.left;
        if (!lane.ended && lane.state.verdict == Verdict::none) return {SampleStatus::limit_reached, count};
        const ThresholdCrossing first = crossing(lane, nullptr);
        return {first.downwards ? SampleStatus::converged : SampleStatus::escaped, count,
                first.moment - log2_ln_radius};
    }

    [[nodiscard]] HADAL_HD Complex<float> gradient(const Lane& lane, uint64_t /*count*/) const {
        Complex<float> in_plane;
        if constexpr (HasDerivative) {
            if (!lane.ended) in_plane = as_floats(lane.state.variables[layout().slope_before(0)]);
            crossing(lane, layout().has_tangents() ? &in_plane : nullptr);
        }
        return scale.per_pixel(in_plane, grid.gradient_unit(lane.index), {1, 0});
    }

    [[nodiscard]] HADAL_HD State save(const Lane& lane) const { return used_part(lane.state); }
    [[nodiscard]] HADAL_HD static uint64_t steps_left(const Lane& lane) { return lane.left; }
    [[nodiscard]] HADAL_HD static FinalState<Real> ending(const Lane& lane) {
        return {lane.state.variables[0], lane.c, lane.left};
    }
    [[nodiscard]] HADAL_HD LastSteps rule_from(const Lane& lane) const { return {*this, lane.state}; }

    HADAL_HD bool move(Lane& lane) const {
        Registers<Real> registers;
        enter(lane.state, lane.c, registers);
        return move(lane, registers);
    }

    [[nodiscard]] HADAL_HD float derivative_norm(const Lane& lane) const
        requires HasDerivative
    {
        const Tangents<Real, 2> dz = tangents_of_z(lane.state);
        return max(norm(as_floats(dz.along[0])), norm(as_floats(dz.along[1])));
    }

    // Where other variables carry a part of the orbit, z's own derivative shows the multiplier only after several
    // periods.
    HADAL_HD Cycle cycle(Lane& lane) const {
        constexpr Real unit = 0x1p40;  // of a derivative beside which that of c does not count
        const bool has_tangents = HasDerivative && layout().has_tangents();
        for (int i = layout().orbit_variables; i < layout().variables; ++i) {
            lane.state.variables[i] = {i == layout().tangent(0) ? unit : 0, i == layout().cross(0) ? unit : 0};
        }
        Registers<Real> registers;
        enter(lane.state, lane.c, registers);
        remember(lane);
        Cycle found;
        uint32_t periods = 0;
        do {
            const uint32_t period = period_of(
                lane, [&] { return move(lane, registers); },
                [&] { return is_back(lane, -RealTraits<Real>::digits / 2); });
            if (period == 0 || (periods != 0 && period != found.period)) return found;
            found.period = period;
        } while (++periods < 8 && has_tangents && layout().orbit_variables > 1 &&
                 periods * found.period < longest_period_search);
        if constexpr (HasDerivative) {
            if (!has_tangents) return found;
            const Tangents<Real, 2> dz = tangents_of_z(lane.state);
            found.pull = pull_of(dz.along[0] * (1 / unit), dz.along[1] * (1 / unit), periods);
        }
        return found;
    }

    HADAL_HD void remember(Lane& lane) const {
        for (int i = 0; i < layout().orbit_variables; ++i) lane.detector.saved[i] = lane.state.variables[i];
    }

private:
    // Compiled code then keeps no registers for the rest.
    [[nodiscard]] HADAL_HD State used_part(const State& state) const {
        State used = state;
        if constexpr (Code::is_compiled) {
            for (int i = layout().variables; i < static_cast<int>(sizeof used.variables / sizeof(Complex<Real>)); ++i)
                used.variables[i] = {};
        }
        return used;
    }

    [[nodiscard]] HADAL_HD Tangents<Real, 2> tangents_of_z(const State& state) const {
        const Complex<Real> along_x = state.variables[layout().tangent(0)];
        return {{along_x, layout().has_crosses() ? state.variables[layout().cross(0)] : times_i(along_x)}};
    }

    // For a lane that has ended, or has a verdict. A first step has no measures before.
    HADAL_HD ThresholdCrossing crossing(const Lane& lane, Complex<float>* in_plane) const {
        const State& state = lane.state;
        ThresholdCrossing first{state.moment, state.verdict == Verdict::converged};
        for (int k = 0; k < layout().criteria && lane.ended && limit - lane.left > 1; ++k) {
            const bool is_size = layout().measures_size[k];
            const bool is_first = first.offer(lane.measures_before[k], state.measures[k], lane.thresholds[k], is_size);
            if (!HasDerivative || !is_first || in_plane == nullptr) continue;
            *in_plane =
                first.gradient(lane.measures_before[k], state.measures[k], state.variables[layout().slope_before(k)],
                               state.variables[layout().slope(k)], is_size);
        }
        return first;
    }

    HADAL_HD bool move(Lane& lane, Registers<Real>& registers) const {
        const bool goes_on = machine.step(registers);
        keep(lane.state, registers);
        --lane.left;
        return goes_on;
    }

    HADAL_HD void enter(const State& state, Complex<Real> c, Registers<Real>& registers) const {
        machine.prepare(registers, c);
        for (int i = 0; i < layout().variables; ++i) registers[i] = state.variables[i];
    }

    // After a step.
    HADAL_HD void keep(State& state, Registers<Real>& registers) const {
        for (int i = 0; i < layout().variables; ++i) state.variables[i] = registers[i];
        for (int k = 0; k < layout().criteria; ++k) state.measures[k] = registers[layout().measure(k)].x;
    }

    // Steps with no branch, and a cheaper test than the formula's. If that fails they are undone.
    HADAL_HD bool run_block(State& state, Registers<Real>& registers) const {
        bool passes = true;
        for (int i = 0; i < block_steps; ++i) {
            machine.step(registers);
            passes = both(passes, within(registers[0], Real(128)));
        }
        if (passes) keep(state, registers);
        for (int i = 0; i < layout().variables; ++i) registers[i] = state.variables[i];
        return passes;
    }

    // True if every variable is within 2^tolerance_log2 of its own size from where it was remembered, or vanishes.
    [[nodiscard]] HADAL_HD bool is_back(const Lane& lane, int tolerance_log2) const {
        bool back = true;
        for (int i = 0; i < layout().orbit_variables; ++i) {
            const Complex<Real> saved = lane.detector.saved[i];
            const Real size = taxicab(lane.state.variables[i]);
            back &= either(taxicab(lane.state.variables[i] - saved) <= scaled(taxicab(saved), tolerance_log2),
                           both(size != 0, size < min(vanishing, taxicab(saved))));
        }
        return back;
    }
};

// The CPU runs many samples of one through the interpreter together.
template <class Stage>
concept InterpretedStage =
    FinalStage<Stage> &&
    std::is_same_v<Stage, Interpreted<typename Stage::Real, Stage::capacity, Stage::has_derivative>>;

}  // namespace hadal
