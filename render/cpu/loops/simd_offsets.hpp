// A round of the Offsets stage in doubles, for a Packet of samples at once.
#pragma once

#include <cstddef>

#include "render/cpu/loops/doubles.hpp"
#include "render/cpu/loops/worker_cursor.hpp"
#include "render/iterate/offsets.hpp"

namespace hadal::HADAL_ISA {

HADAL_HD Mask within(Complex<Doubles> z, Doubles bound) { return (abs(z.x) < bound) & (abs(z.y) < bound); }

template <bool HasDerivative>
[[gnu::flatten]] uint32_t advance_together(const Offsets<double, HasDerivative>& stage,
                                           typename WorkerCursor<Offsets<double, HasDerivative>>::Work* work,
                                           uint32_t occupied) {
    using Lane = typename Offsets<double, HasDerivative>::Lane;
    const Packet packet(work, occupied);
    const Lane& first = work->lane;
    Complex<Doubles> z = packet.pairs(&first.z);
    const Complex<Doubles> c = packet.pairs(&first.c);
    Complex<Doubles> dz;
    if constexpr (HasDerivative) dz = packet.pairs(&first.dz.value);
    static_assert(offsetof(Lane, orbit_index) == offsetof(Lane, left) + 8 &&
                  offsetof(Lane, end) == offsetof(Lane, left) + 12);
    const auto [left, indices] = packet.pairs(&first.left);
    Doubles orbit_index = integer_in<uint32_t, 0>(indices);
    Doubles end = integer_in<uint32_t, 1>(indices);
    Places points(stage.orbit, orbit_index);

    const Doubles bound(stage.bound);
    Doubles done(0);
    Mask running = packet.mask & ~(whole_from(left) < Doubles(stage.round_steps));
    // Until one rebases, the lanes go on from the same places.
    for (uint32_t i = 0, ahead = 0; i < stage.round_steps && running.any(); ++i) {
        const Complex<Doubles> reference = points.pairs(ahead++ * sizeof(Vec2));
        const Complex<Doubles> full = reference + z;
        const Mask rebases = (orbit_index == end) | (within(reference, twice(bound)) & (taxicab(full) < taxicab(z)));
        running = running & within(z, bound) & (~rebases | within(full, bound));
        z = select(running, mul_add(select(rebases, full, full + reference), select(rebases, full, z), c), z);
        if constexpr (HasDerivative) dz = select(running, next_derivative(full, dz, Doubles(stage.scale.dc)), dz);
        done = select(running, done + Doubles(1), done);
        orbit_index = select(running, orbit_index + Doubles(1), orbit_index);
        if (const Mask moves = running & rebases; moves.any()) {
            end = select(moves, Doubles(stage.ends.first), end);
            points = Places(stage.orbit, orbit_index = select(moves, Doubles(1), orbit_index));
            ahead = 0;
        }
    }

    const auto keep = [&](auto& own, double x, double y, double dx, double dy, double index, double next_end,
                          double steps) {
        Lane& lane = own.lane;
        if (lane.left < stage.round_steps) return stage.advance(lane);
        lane.z = {x, y};
        if constexpr (HasDerivative) lane.dz.value = {dx, dy};
        lane.orbit_index = static_cast<uint32_t>(index);
        lane.end = static_cast<uint32_t>(next_end);
        return stage.end_round(lane, static_cast<uint32_t>(steps));
    };
    return packet.scatter(keep, z.x, z.y, dz.x, dz.y, orbit_index, end, done);
}

}  // namespace hadal::HADAL_ISA
