// The stage that iterates z itself. It runs blocks of steps with no test, and goes back one block on escape.
#pragma once

#include <type_traits>

#include "render/iterate/flow.hpp"
#include "render/iterate/grid.hpp"
#include "render/iterate/rules.hpp"

namespace hadal {

// True if both parts are smaller than `bound`, a power of two; false for NaN.
template <class Real>
HADAL_HD bool within(Complex<Real> z, Real bound) {
    return both(magnitude(z.x) < bound, magnitude(z.y) < bound);
}

// False only if the two differ by much more than any cycle tolerance, or lie on two sides of a round number.
template <class Real>
HADAL_HD bool may_match(Real /*a*/, Real /*b*/) {
    return true;
}

#ifdef __CUDA_ARCH__
// A double's upper word, read as a float, sorts as the double does, and comparing it leaves the FP64 unit free.
HADAL_HD bool within(Complex<double> z, double bound) {
    const auto upper = [](double a) { return __int_as_float(__double2hiint(a)); };
    return both(fabsf(upper(z.x)) < upper(bound), fabsf(upper(z.y)) < upper(bound));
}
HADAL_HD bool may_match(float a, float b) { return fabsf(a - b) < 0x1p-20F; }
HADAL_HD bool may_match(double a, double b) { return __double2hiint(a) == __double2hiint(b); }
#endif

template <class RealType, class Rule>
struct Direct {
    using Real = RealType;

    struct Lane {
        Complex<Real> z;
        Complex<Real> c;
        Complex<Real> saved;  // Brent's method: z after the last power of two of rounds
        uint64_t left = 0;    // steps to the limit
        uint32_t index = 0;
        uint32_t rounds = 0;
        bool inside = false;
    };

    static constexpr bool hands_over = false;
    static constexpr int patience = 12;
    static constexpr int round_blocks = 8;

    Rule rule;
    Grid<Real> grid;
    Complex<Real> seed;
    uint64_t limit = 0;
    Real tolerance{};  // an orbit that comes back this near is in a cycle
    Real bound{128};   // a block must end within this; past it |z| only grows, and escapes within a step or two
    bool julia = false;
    bool test_bulbs = false;

    HADAL_HD bool load(const Ticket<Real>& ticket, Lane& lane) const {
        const Complex<Real> point = grid.point(ticket.index);
        lane.c = julia ? seed : point;
        lane.z = julia && ticket.fresh ? point : ticket.z;
        lane.saved = lane.z;
        lane.left = ticket.left;
        lane.index = ticket.index;
        lane.rounds = 0;
        lane.inside = test_bulbs && in_main_bulbs(lane.c);
        return !lane.inside;
    }

    HADAL_HD bool advance(Lane& lane) const {
        bool running = lane.left >= rule.block_steps();
        if (lane.left >= uint64_t{round_blocks} * rule.block_steps()) {
            for (int i = 0; i < round_blocks && running; i += Rule::blocks_per_test)
                running = run<Rule::blocks_per_test>(lane);
        } else if (running) {
            running = run<1>(lane);
        }
        ++lane.rounds;
        if ((lane.rounds & (lane.rounds - 1)) == 0) lane.saved = lane.z;
        return running;
    }

    // One block, with a test at each step where that is cheap: for new samples, if they tend to escape at once.
    HADAL_HD bool advance_briefly(Lane& lane) const {
        if (lane.left < rule.block_steps()) return false;
        if constexpr (std::is_same_v<Rule, QuadraticRule>) {
            uint32_t done = 0;
            for (Complex<Real> next; done != rule.block_steps() && within(next = rule.step(lane.z, lane.c), bound);
                 ++done)
                lane.z = next;
            lane.left -= done;
            return done == rule.block_steps();
        } else {
            return run<1>(lane);
        }
    }

    HADAL_HD Sample conclude(Lane& lane) const {
        if (lane.inside) return {Status::inside, limit - lane.left};
        return rule.finish(lane.z, lane.c, limit - lane.left, limit);
    }

    [[nodiscard]] HADAL_HD Ticket<Real> save(const Lane& lane) const { return {lane.left, lane.z, lane.index}; }
    [[nodiscard]] HADAL_HD Ending<Real> ending(const Lane& lane) const { return {lane.z, lane.c, lane.left}; }

    HADAL_HD uint32_t period(Lane& lane) const {
        if (test_bulbs && in_main_bulbs(lane.c)) return main_bulb_period(lane.c);
        const Complex<Real> start = lane.z;
        uint32_t phase = 0;
        const auto move = [&] {
            lane.z = rule.step(lane.z, lane.c, phase);
            phase = rule.after(phase);
            return --lane.left != 0;
        };
        return period_of(lane, move, [&] { return phase == 0 && taxicab(lane.z - start) < tolerance * 256; });
    }

private:
    // Runs the blocks back to back, and looks at the points between them only if something has happened.
    template <int Blocks>
    HADAL_HD bool run(Lane& lane) const {
        Complex<Real> after[Blocks];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
        bool eventful = false;
        for (int i = 0; i < Blocks; ++i) {
            after[i] = rule.block(i == 0 ? lane.z : after[i - 1], lane.c);
            eventful |= may_match(after[i].x, lane.saved.x);
        }
        if (!eventful && within(after[Blocks - 1], bound)) {
            lane.z = after[Blocks - 1];
            lane.left -= Blocks * rule.block_steps();
            return true;
        }
        for (int i = 0; i < Blocks; ++i) {
            if (!within(after[i], bound)) return false;
            lane.z = after[i];
            lane.left -= rule.block_steps();
            lane.inside = may_match(lane.z.x, lane.saved.x) && taxicab(lane.z - lane.saved) < tolerance;
            if (lane.inside) return false;
        }
        return true;
    }
};

}  // namespace hadal
