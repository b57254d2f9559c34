// The stage that iterates z itself. It runs blocks of steps with no test, and goes back one block on escape.
#pragma once

#include <type_traits>

#include "render/iterate/derivative.hpp"
#include "render/iterate/multiplier.hpp"
#include "render/iterate/rules.hpp"
#include "render/iterate/slice_args.hpp"

namespace hadal {

// True if both parts are smaller than `bound`, a power of two; false for NaN.
template <class Real>
HADAL_HD bool within(Complex<Real> z, Real bound) {
    return both(abs(z.x) < bound, abs(z.y) < bound);
}

#ifdef __CUDA_ARCH__
// A double's upper word, read as a float, sorts as the double does, and comparing it leaves the FP64 unit free.
HADAL_HD bool within(Complex<double> z, double bound) {
    const auto upper = [](double a) { return __int_as_float(__double2hiint(a)); };
    return both(fabsf(upper(z.x)) < upper(bound), fabsf(upper(z.y)) < upper(bound));
}
#endif

// The cheap half of the test for a cycle. For doubles it compares the upper words, which spares a GPU's FP64 unit;
// every back end asks it, so that all see a cycle at the same step.
HADAL_HD bool may_match(float a, float b) { return fabsf(a - b) < 0x1p-20F; }
HADAL_HD bool may_match(double a, double b) { return bits_as<uint64_t>(a) >> 32U == bits_as<uint64_t>(b) >> 32U; }

template <class Real>
struct alignas(2 * sizeof(Real)) DerivativeState : DirectState<Real> {
    Tangents<Real, 1> dz;
};

template <class Real, class Rule, bool HasDerivative>
struct DirectStateOf {
    using Type = typename Rule::template State<Real>;
};
template <class Real>
struct DirectStateOf<Real, QuadraticRule, true> {
    using Type = DerivativeState<Real>;
};

template <class RealType, class Rule, bool HasDerivative = false>
struct Direct {
    using Real = RealType;
    using State = typename DirectStateOf<Real, Rule, HasDerivative>::Type;
    static constexpr int tangents = HasDerivative ? Rule::tangents : 0;
    using Derivative = Tangents<Real, tangents>;

    // Brent's method.
    struct Detector {
        Complex<Real> saved;  // z after the last power of two of whole rounds
        uint32_t rounds = 0;
    };

    struct Lane {
        Complex<Real> z;
        Complex<Real> c;
        Derivative dz;
        Detector detector;
        uint64_t left = 0;  // steps to the limit
        uint32_t index = 0;
        uint32_t phase = 0;  // only one that has stopped can have another
        bool inside = false;
    };

    static constexpr bool hands_over = false;
    static constexpr bool has_derivative = HasDerivative;
    static constexpr int patience = 12;
    static constexpr int round_blocks = 8;
    // The multiplier is tested after each power of two of rounds from this one on. By then it costs little beside them.
    static constexpr uint32_t first_multiplier_round = 1U << 12U;

    Rule rule;
    Grid<Real> grid;
    Complex<Real> seed;
    uint64_t limit = 0;
    Real tolerance{};  // an orbit that comes back this near is in a cycle
    Real bound{128};   // a block must end within this; past it |z| only grows, and escapes within a step or two
    bool julia = false;
    bool test_bulbs = false;
    bool test_multiplier = false;  // only for z^d + c, where c is exact
    GradientScale<Real> scale;
    Real spacing{};  // with which a Julia set's derivative begins

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        const Complex<Real> point = grid.point(item.index);
        lane.c = julia ? seed : point;
        lane.z = julia && item.origin == Origin::fresh ? point : item.state.z;
        if constexpr (has_derivative) lane.dz = julia && item.origin == Origin::fresh ? axes(spacing) : item.state.dz;
        lane.left = item.left;
        lane.index = item.index;
        lane.inside = in_bulbs(lane.c);
        // One that is handed over within a cycle finishes that first, since blocks begin at phase 0.
        for (lane.phase = item.state.phase; lane.phase != 0; move(lane)) {
            if (lane.left == 0 || !within(lane.z, bound) ||
                rule.leaps_from(static_cast<float>(norm(lane.z)), lane.phase))
                return false;
        }
        lane.detector = {lane.z};
        return !lane.inside;
    }

    HADAL_HD bool advance(Lane& lane) const {
        if (lane.left < uint64_t{round_blocks} * rule.block_steps())
            return lane.left >= rule.block_steps() && run<1>(lane);
        bool running = true;
        for (int i = 0; i < round_blocks && running; i += Rule::blocks_per_test)
            running = run<Rule::blocks_per_test>(lane);
        const uint32_t rounds = ++lane.detector.rounds;
        if ((rounds & (rounds - 1)) != 0) return running;
        lane.detector.saved = lane.z;
        return running && !multiplier_shows_inside(lane);
    }

    // For a running lane, after a power of two of rounds.
    HADAL_HD bool multiplier_shows_inside(Lane& lane) const {
        if (test_multiplier && lane.detector.rounds >= first_multiplier_round)
            lane.inside = find_attracting_cycle(rule, lane.z, lane.c);
        return lane.inside;
    }

    // For new samples, if they tend to escape at once: true if this one stops within a block. Otherwise it is left as
    // it was, so that its rounds are the same whether or not a back end asks this first.
    HADAL_HD bool stops_at_once(Lane& lane) const {
        if (lane.left < rule.block_steps()) return true;
        if constexpr (std::is_same_v<Rule, QuadraticRule>) {
            Complex<Real> z = lane.z;
            Derivative dz = lane.dz;
            uint32_t done = 0;
            for (Complex<Real> next; done != rule.block_steps() && within(next = rule.step(z, lane.c), bound); ++done) {
                if constexpr (has_derivative) dz.along[0] = next_derivative(z, dz.along[0], scale.dc);
                z = next;
            }
            if (done == rule.block_steps()) return false;
            lane.z = z;
            lane.dz = dz;
            lane.left -= done;
            return true;
        } else {
            return !within(rule.block(lane.z, lane.c), bound);
        }
    }

    [[nodiscard]] HADAL_HD Sample conclude(const Lane& lane) const {
        return rule.finish(lane.z, lane.c, limit - lane.left, limit, lane.phase);
    }

    [[nodiscard]] HADAL_HD Complex<float> gradient(const Lane& lane, uint64_t count) const {
        return scale.gradient(rule, lane.z, lane.dz, lane.c, lane.phase, count - (limit - lane.left),
                              grid.gradient_unit(lane.index));
    }

    // T may be a SIMD vector too.
    template <class T>
    HADAL_HD Complex<T> block(Complex<T> z, Complex<T> c, Tangents<T, tangents>& dz) const {
        if constexpr (has_derivative) {
            return rule.block(z, c, dz, T(scale.dc));
        } else {
            return rule.block(z, c);
        }
    }

    [[nodiscard]] HADAL_HD const Rule& rule_from(const Lane& /*lane*/) const { return rule; }
    [[nodiscard]] HADAL_HD static State save(const Lane& lane) {
        State state;
        state.z = lane.z;
        if constexpr (has_derivative) state.dz = lane.dz;
        return state;
    }
    [[nodiscard]] HADAL_HD static uint64_t steps_left(const Lane& lane) { return lane.left; }
    [[nodiscard]] HADAL_HD FinalState<Real> ending(const Lane& lane) const {
        return {lane.z, lane.c, lane.left, lane.phase};
    }

    HADAL_HD bool move(Lane& lane) const { return move(lane, scale.dc); }

    [[nodiscard]] HADAL_HD float derivative_norm(const Lane& lane) const
        requires HasDerivative
    {
        return max(norm(as_floats(lane.dz.along[0])), norm(as_floats(rule.along_y(lane.dz))));
    }

    HADAL_HD Cycle cycle(Lane& lane) const {
        if (in_bulbs(lane.c)) return main_bulb_cycle(lane.c, has_derivative);
        const Complex<Real> start = lane.z;
        if constexpr (has_derivative) lane.dz = axes(1);
        Cycle found{period_of(
            lane, [&] { return move(lane, 0); },
            [&] { return lane.phase == 0 && taxicab(lane.z - start) < tolerance * 256; })};
        if constexpr (has_derivative) found.pull = pull_of(lane.dz.along[0], rule.along_y(lane.dz));
        return found;
    }

private:
    [[nodiscard]] HADAL_HD bool in_bulbs(Complex<Real> c) const {
        if constexpr (requires { rule.bulb_margin(); }) {
            return test_bulbs && in_main_bulbs(c, rule.bulb_margin());
        } else {
            return test_bulbs && in_main_bulbs(c);
        }
    }

    HADAL_HD static Derivative axes(Real length) {
        Derivative dz{{{length, 0}}};
        if constexpr (tangents == 2) dz.along[1] = {0, length};
        return dz;
    }

    HADAL_HD bool move(Lane& lane, Real dc) const {
        if constexpr (has_derivative) {
            lane.z = rule.step(lane.z, lane.c, lane.phase, lane.dz, dc);
        } else {
            lane.z = rule.step(lane.z, lane.c, lane.phase);
        }
        lane.phase = rule.after(lane.phase);
        --lane.left;
        return true;
    }

    // Runs the blocks back to back, and looks at the points between them only if something has happened.
    template <int Blocks>
    HADAL_HD bool run(Lane& lane) const {
        Complex<Real> after[Blocks];     // NOLINT(*-avoid-c-arrays): std::array is not for device code
        Derivative derivatives[Blocks];  // NOLINT(*-avoid-c-arrays)
        const Complex<Real> saved = lane.detector.saved;
        bool eventful = false;
        for (int i = 0; i < Blocks; ++i) {
            derivatives[i] = i == 0 ? lane.dz : derivatives[i - 1];
            after[i] = block(i == 0 ? lane.z : after[i - 1], lane.c, derivatives[i]);
            eventful |= may_match(after[i].x, saved.x);
        }
        if (!eventful && within(after[Blocks - 1], bound)) {
            lane.z = after[Blocks - 1];
            lane.dz = derivatives[Blocks - 1];
            lane.left -= Blocks * rule.block_steps();
            return true;
        }
        for (int i = 0; i < Blocks; ++i) {
            if (!within(after[i], bound)) return false;
            lane.z = after[i];
            lane.dz = derivatives[i];
            lane.left -= rule.block_steps();
            lane.inside = may_match(lane.z.x, saved.x) && taxicab(lane.z - saved) < tolerance;
            if (lane.inside) return false;
        }
        return true;
    }
};

}  // namespace hadal
