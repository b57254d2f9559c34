// The stage that steps a sample of z^2 + c as a plain offset from the reference orbit, once it is too far from the
// orbit to jump. By then the offset is large enough for a float's range.
#pragma once

#include "render/iterate/cycle_watch.hpp"
#include "render/iterate/direct.hpp"

namespace hadal {

// Aligned for a single load.
template <class Real>
struct alignas(2 * sizeof(Real)) OrbitPoint {
    Complex<Real> z;
};

template <class RealType>
struct Offsets {
    using Real = RealType;

    // In a ticket, `place` is the index in the orbit. One that is handed over holds z itself.
    struct Lane {
        Complex<Real> z;
        Complex<Real> c;
        CycleWatch<Real> watch;
        uint64_t left = 0;
        uint32_t index = 0;
        uint32_t place = 0;
        bool inside = false;
    };

    // A double is exact enough to finish a sample directly once its offset has grown; the others go on to the end.
    static constexpr bool hands_over = std::is_same_v<Real, double>;
    static constexpr uint32_t round_steps = hands_over ? 16 : 32;

    const OrbitPoint<Real>* orbit = nullptr;  // that of 0, then for a Julia set the centre's
    uint32_t critical_end = 0;                // the last index of each
    uint32_t center_end = 0;
    Grid<Real> grid;            // c's offset; all zero for a Julia set
    Complex<Real> reference_c;  // or the seed
    Real bound{};               // a power of two: a sample stops when its offset, or else z itself, passes this
    uint64_t limit = 0;

    HADAL_HD bool load(const Ticket<Real>& ticket, Lane& lane) const {
        lane = {ticket.z, grid.point(ticket.index), {}, limit - ticket.count, ticket.index, ticket.place, false};
        return true;
    }

    HADAL_HD bool advance(Lane& lane) const {
        const auto most = static_cast<uint32_t>(lesser<uint64_t>(lane.left, round_steps));
        uint32_t end = lane.place <= critical_end ? critical_end : center_end;
        uint32_t done = 0;
        for (; done < most; ++done) {
            const Complex<Real> reference = orbit[lane.place].z;
            const Complex<Real> full = reference + lane.z;
            if (!within(hands_over ? lane.z : full, bound)) break;
            Complex<Real> factor = full + reference;
            if (lane.place == end || taxicab(full) < taxicab(lane.z)) {
                factor = lane.z = full;
                lane.place = 0;
                end = critical_end;
                lane.inside = lane.watch.repeats({full, 0});
                if (lane.inside || !within(full, bound)) break;
            }
            lane.z = mul_add(factor, lane.z, lane.c);
            ++lane.place;
        }
        lane.left -= done;
        return done == round_steps;
    }

    HADAL_HD Sample conclude(Lane& lane) const {
        if (lane.inside) return {Status::inside, limit - lane.left};
        lane.z = orbit[lane.place].z + lane.z;
        if constexpr (hands_over) return {};
        return QuadraticRule::finish(lane.z, reference_c + lane.c, limit - lane.left, limit);
    }

    [[nodiscard]] HADAL_HD Ticket<Real> save(const Lane& lane) const {
        return {limit - lane.left, lane.z, lane.index, 0, lane.place};
    }
};

}  // namespace hadal
