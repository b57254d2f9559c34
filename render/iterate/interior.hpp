// The structure of the inside: the cycle that an orbit ends in, and how it comes to that.
#pragma once

#include "render/iterate/channels.hpp"
#include "render/iterate/typed/threshold_crossing.hpp"

namespace hadal {

constexpr uint32_t longest_period_search = 1U << 12U;  // in a stage's moves

struct Cycle {
    uint32_t period = 0;  // 0 if it is not known
    float pull = 0;       // as in Interior; only from a stage that carries the derivative
};

// A jump may cross several periods. `cycle` is the reference orbit's own period, or 0.
HADAL_HD uint32_t least_period(uint32_t found, uint32_t cycle) {
    return cycle != 0 && found != 0 && found % cycle == 0 ? cycle : found;
}

// The steps after which `move`, called again and again, brings a lane back to where `is_back` says it began.
template <class Lane, class Move, class IsBack>
HADAL_HD uint32_t period_of(Lane& lane, const Move& move, const IsBack& is_back) {
    constexpr uint64_t allowed = UINT32_MAX;
    lane.left = allowed;
    for (uint32_t moves = 0; moves < longest_period_search && move(); ++moves) {
        if (is_back()) return static_cast<uint32_t>(allowed - lane.left);
    }
    return 0;
}

// The pull of a cycle, from the images of 1 and of i under its derivative over so many periods. Where that is no
// complex number, the multiplier is its greater eigenvalue.
template <class Real>
HADAL_HD float pull_of(Complex<Real> along_x, Complex<Real> along_y, uint32_t periods = 1) {
    const Real mean = (along_x.x + along_y.y) / 2;
    const Real area = mul_add(along_x.x, along_y.y, -(along_x.y * along_y.x));
    const Real spread = mul_add(mean, mean, -area);
    const Real size = spread > 0 ? abs(mean) + square_root(spread) : square_root(area);
    if (!(size < 1)) return 0;
    if (periods == 1) return static_cast<float>(1 - size);
    return 1 - exp2f(quick_log2(static_cast<float>(size) + 0x1p-120F) / static_cast<float>(periods));
}

// For a c in the main cardioid or the period-2 disc of z^2 + c, whose multipliers are 1 - sqrt(1 - 4c) and 4 (c + 1).
template <class Real>
HADAL_HD Cycle main_bulb_cycle(Complex<Real> c, bool with_pull) {
    Cycle cycle{c.x < Real(-0.75F) ? 2U : 1U};
    if (!with_pull) return cycle;
    // With w = 1 - 4c, the first one's norm is 1 + |w| - 2 Re sqrt(w), and 2 Re sqrt(w) = sqrt(2 |w| + 2 Re w).
    const Real real = mul_add(c.x, Real(-4), Real(1));
    const Real modulus = square_root(norm(Complex<Real>{real, c.y * 4}));
    const Real size_squared =
        cycle.period == 1 ? 1 + modulus - square_root(2 * (modulus + real)) : 16 * norm(Complex<Real>{c.x + 1, c.y});
    cycle.pull = static_cast<float>(1 - square_root(max(size_squared, Real(0))));
    return cycle;
}

// Of a sample of a Julia set that does not escape.
struct Approach {
    float settling = 0;   // as in Interior
    float steepness = 0;  // about 1 / its distance to the edge, in samples
};

// Follows a lane, which has taken `steps`, until a period moves it by little, and by less each time. That moment is
// taken between two periods as a typed formula's smooth count is, so it is continuous. An orbit that is still on its
// way after the last move is taken to go on at the multiplier's rate.
//
// Neighbours near the edge part until they are about as far from each other as from the Julia set, and the cycle then
// draws them together again. So the greatest derivative on the way gives the distance, within a small factor. That
// needs no cycle, so a sample that is undecided, as in a parabolic basin, has it too.
template <class Stage>
HADAL_HD Approach approach_of(const Stage& stage, typename Stage::Lane& lane, uint64_t steps, Cycle cycle) {
    constexpr float usual_clearance = 0.25F;  // from the Julia set, where the derivative is greatest
    constexpr uint64_t moves_without_cycle = 256;
    constexpr float rounding = 0x1p-42F;  // this, the moves and the derivatives are squares
    // An orbit that only turns, as in a Siegel disc, comes back by chance after any number of steps.
    if (500 * cycle.pull < static_cast<float>(cycle.period)) cycle.period = 0;
    const float little = max(cycle.pull * cycle.pull * 0x1p-8F, 0x1p-28F);
    float derivative = stage.derivative_norm(lane);
    float greatest = derivative;
    // Each point of a cycle has a scale of its own, so all samples look at the same steps.
    uint64_t count =
        cycle.period == 0 ? min(lane.left, moves_without_cycle) : (cycle.period - steps % cycle.period) % cycle.period;
    const uint64_t first_period = cycle.period == 0 ? 0 : (steps + count) / cycle.period;
    float older = 0;
    float old = 0;
    float last = 0;
    uint32_t periods = 0;
    for (;; ++periods, count = cycle.period) {
        const auto from = stage.ending(lane).z;
        for (lane.left = count; lane.left != 0 && stage.move(lane);)
            greatest = max(greatest, derivative = stage.derivative_norm(lane));
        older = old;
        old = last;
        last = static_cast<float>(norm(stage.ending(lane).z - from));
        const bool has_settled = old < little && last < max(old, rounding) && derivative < greatest;
        if (cycle.period == 0 || (periods > 1 && (has_settled || periods * cycle.period > longest_period_search)))
            break;
    }
    const float steepness = min(sqrtf(greatest) / usual_clearance, steepest_gradient);
    if (cycle.period == 0) return {0, steepness};
    ThresholdCrossing crossing;
    if (periods > 2) crossing.offer(older, old, little, true);
    const float shrinking = quick_log2(1 - min(max(cycle.pull, 1e-4F), 0.9F));
    const float way = old < little ? crossing.moment - 1 : quick_log2(little / old) / (2 * shrinking);
    return {static_cast<float>(first_period + periods - 2) + way, steepness};
}

}  // namespace hadal
