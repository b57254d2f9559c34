// What fills the channels of a sample's last steps.
//
// That is a second run over a Field whose counts are known. It stops each escaping sample a few steps short of its
// known count and takes those steps one by one, so the stages may skip all the others and pay nothing for this.
#pragma once

#include "render/iterate/channels.hpp"
#include "render/iterate/rules.hpp"

namespace hadal {

constexpr uint32_t stats_steps = 18;

// Where a sample stopped in its last stage.
template <class Real>
struct FinalState {
    Complex<Real> z;
    Complex<Real> c;
    uint64_t left = 0;
    uint32_t phase = 0;
};

HADAL_HD float trap_distance(Complex<float> z, TrapShape shape) {
    if (shape == TrapShape::cross) return min(abs(z.x), abs(z.y));
    const float modulus = sqrtf(norm(z));
    return shape == TrapShape::point ? modulus / 2 : abs(modulus - 1);
}

// `at` lies `left` steps before the sample's last stats_steps, and `age` is its smooth count less its step there.
//
// The stripes are Jussi Härkönen's stripe average, the mean of sin(stripe_count arg z), here over a window of steps.
// A step's age, the smooth count less its number, is continuous across the picture even where the whole count jumps.
// `share` is that age from 0 to 1 across the window, and the step's weight is share^2 (1 - share)^2. So a step enters
// and leaves with no weight and no slope, and the mean has no bands. The weights add up to 1/2, but for a sample that
// escapes at once; the 0.002 takes its mean to 0. A minimum cannot be weighted, so the trap adds to each distance a
// penalty that rises to 1, the most that it stores, over the window's oldest third and youngest twelfth.
template <class Rule, class Real>
HADAL_HD OrbitStats orbit_stats_of(const Rule& rule, FinalState<Real> at, float age, const ChannelSet& spec) {
    constexpr float youngest = -0.25F;  // a step of this age starts within the escape radius, whatever the power
    constexpr float lifetime = stats_steps - 3;
    float weights = 0;
    float stripes = 0;
    float trap = 1;
    for (age += static_cast<float>(at.left); age - 1 > youngest && norm(at.z) < Real(0x1p16F);) {
        at.z = rule.step(at.z, at.c, at.phase);
        at.phase = rule.after(at.phase);
        const float share = (--age - youngest) / lifetime;
        const Complex<float> z{static_cast<float>(at.z.x), static_cast<float>(at.z.y)};
        if (share >= 1 || !(norm(z) < 0x1p40F)) continue;
        const float weight = share * (1 - share) * (1 - share);
        Complex<float> turn = z * (1 / sqrtf(norm(z) + 0x1p-80F));
        if (spec.stripe_count > 1) turn = raised(turn, spec.stripe_count);
        weights += weight * share;
        stripes += weight * share * turn.y;
        const float fade = max(1 - 3 * (1 - share), 0.0F) + max(1 - 12 * share, 0.0F);
        trap = min(trap, trap_distance(z, spec.trap_shape) + fade * fade);
    }
    const float average = stripes / (weights + 0.002F);
    return {static_cast<uint16_t>((average + 1) * 32767), static_cast<uint16_t>(trap * 65535)};
}

template <class Rule, class Real>
HADAL_HD float escape_angle(const Rule& rule, FinalState<Real> at, uint64_t last_steps) {
    for (uint64_t left = at.left + last_steps; left != 0; --left, at.phase = rule.after(at.phase)) {
        // The last step keeps only the direction where it could overflow; c no longer counts there.
        const auto size = static_cast<float>(norm(at.z));
        if (rule.leaps_from(size, at.phase)) {
            at.z = rule.step(at.z * Real(1 / sqrtf(size)), Complex<Real>{}, at.phase);
            break;
        }
        at.z = rule.step(at.z, at.c, at.phase);
        if (Real(0x1p16F) < norm(at.z)) break;
    }
    const float turns = atan2f(static_cast<float>(at.z.y), static_cast<float>(at.z.x)) * 0.15915494F;
    return turns - floorf(turns);
}

// Steps a little past the orbit's end, which sharpens the root where the test is coarse. It also tells a fixed point
// from a region that the test merely waits for, such as a gap in a carpet, where z moves on.
template <class Rule, class Real>
HADAL_HD Root root_of(const Rule& rule, FinalState<Real> at, uint64_t last_steps) {
    constexpr uint64_t further_steps = 2;
    float move = 0;  // the square of the longest step past the end
    for (uint64_t left = at.left + last_steps + further_steps; left != 0; --left, at.phase = rule.after(at.phase)) {
        const Complex<Real> next = rule.step(at.z, at.c, at.phase);
        if (!(static_cast<float>(norm(next)) < 0x1p100F)) break;  // such as 0 / 0, at the very root
        if (left <= further_steps) move = max(move, static_cast<float>(norm(next - at.z)));
        at.z = next;
    }
    if (!(move < 1e-3F && static_cast<float>(norm(at.z)) < 0x1p40F)) return {};
    return {{static_cast<float>(at.z.x), static_cast<float>(at.z.y)}};
}

}  // namespace hadal
