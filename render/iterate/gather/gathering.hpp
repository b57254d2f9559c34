// The stage that runs typed colourings along the orbits of a Field whose counts are known.
//
// A walker hurries to where the first colouring begins, and goes on from there step by step. Where rounding decides a
// count, the orbit may end elsewhere than in the first run. The sample then begins again, with the count of this walk.
#pragma once

#include "render/iterate/cycle_detector.hpp"
#include "render/iterate/gather/direct_walkers.hpp"
#include "render/iterate/gather/gatherer.hpp"

namespace hadal {

template <OrbitWalker Walker, class Colourings = InterpretedColourings>
struct Gathering {
    struct State : Gathered {
        typename Walker::State walker;
        uint32_t tries = 0;
        bool has_begun = false;  // this try
    };

    struct Detector {
        CycleDetector<typename Walker::Real> cycle;
        uint64_t saved_n = 0;
    };

    struct Lane {
        State state;
        Detector detector;
        uint32_t index = 0;
        bool inside = false;  // never: the first run has decided that
    };

    static constexpr bool hands_over = false;
    static constexpr int patience = 16;
    static constexpr int round_moves = 4;
    static constexpr uint32_t most_tries = 3;
    // A colouring may treat the first steps apart, by their numbers.
    static constexpr uint64_t first_skipped_step = 256;

    Gatherer<Colourings> gatherer;
    Walker walker;

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        lane = {item.state, {}, item.index};
        if (item.origin == Origin::fresh) gatherer.begin(item.index, lane.state);
        return gatherer.needs(lane.state).any;
    }

    HADAL_HD bool advance(Lane& lane) const {
        State& state = lane.state;
        for (int i = 0; i < round_moves; ++i) {
            const Walked walked = walk(state);
            if (walked.is_suspect || state.end == 0) return false;
            if (walked.has_ended) return begins_again(state);
            if (state.n >= gatherer.limit) return false;
            if (!state.is_outside && walked.steps != 0) skip_cycles(lane);
        }
        return true;
    }

    HADAL_HD void store(Lane& lane) const { gatherer.store(lane.state); }
    [[nodiscard]] HADAL_HD static State save(const Lane& lane) { return lane.state; }
    [[nodiscard]] HADAL_HD uint64_t steps_left(const Lane& lane) const { return gatherer.limit - lane.state.n; }

private:
    // The steps before the last ones, and before one more, which gives `prev`.
    [[nodiscard]] HADAL_HD uint64_t lead_in(const Gathered& state) const {
        return state.end - min<uint64_t>(state.end, gatherer.needs(state).last_steps + 1);
    }

    [[nodiscard]] HADAL_HD bool goes_step_by_step(const Gathered& state) const {
        return gatherer.needs(state).whole_orbit || state.n >= lead_in(state);
    }

    // Past the end that was expected, it only seeks the true one.
    HADAL_HD Walked walk(State& state) const {
        Walked walked;
        if (state.has_begun) {
            const uint64_t stop =
                state.n >= state.end ? gatherer.limit : (goes_step_by_step(state) ? state.n + 1 : lead_in(state));
            walked = walker.move(state.walker, stop - state.n);
            state.n += walked.steps;
            if (walked.steps == 0 || state.n > state.end) return walked;
        } else {
            walker.start(state.index, state.walker);
            state.has_begun = true;
            ++state.tries;
            state.n = 0;
            state.z = {};
            state.c = walker.c(state.walker);
        }
        // A z that has overflowed, or is not a number, stays as it was.
        state.prev = state.plain_z();
        const auto [mantissa, exponent] = walker.z(state.walker).normalized();
        const Complex<float> digits = converted<float>(mantissa);
        if (exponent == zero_exponent || norm(digits) > 0.5F) state.z = {digits, exponent};
        if (goes_step_by_step(state)) gatherer.visit(state);
        return walked;
    }

    // After the orbit has ended.
    HADAL_HD static bool begins_again(State& state) {
        if (state.n == state.end || !state.is_outside || state.tries == most_tries) return false;
        state.last_age = state.n < state.end ? 1 : 0;
        state.end = state.n;
        state.has_begun = false;
        return true;
    }

    // Once the orbit and the variables are as they were some steps ago, so they are after any multiple of those.
    HADAL_HD void skip_cycles(Lane& lane) const {
        State& state = lane.state;
        if (state.n < first_skipped_step || state.n >= lead_in(state)) return;
        auto [value, hash] = walker.position(state.walker);
        if (gatherer.inside.whole_orbit) {
            for (const Complex<float> each : state.variables)
                hash = ((hash * 0x9e3779b1U) ^ bits_as<uint32_t>(each.x)) * 0x85ebca6bU + bits_as<uint32_t>(each.y);
        }
        Detector& detector = lane.detector;
        if (detector.cycle.repeats(value.normalized(), hash)) {
            const uint64_t cycle = state.n - detector.saved_n;
            state.n += (lead_in(state) - state.n) / cycle * cycle;
        }
        if ((detector.cycle.seen & (detector.cycle.seen - 1)) == 0) detector.saved_n = state.n;
    }
};

}  // namespace hadal
