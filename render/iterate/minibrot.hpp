// The stage for views of a minibrot, where one period of the orbit is one step of plain z^2 + c in other units.
#pragma once

#include "render/iterate/direct.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal {

// It counts periods, and hands a sample over to Jumps just before it leaves the region where the likeness holds.
template <class RealType>
struct Minibrot : Direct<RealType, QuadraticRule> {
    using Real = RealType;
    using Base = Direct<Real, QuadraticRule>;

    struct Lane : Base::Lane {
        uint32_t spare = 0;  // the steps to the limit that make no whole period
        bool concluded = false;
    };

    static constexpr bool hands_over = true;

    uint32_t steps = 1;      // in a period
    WideComplex<Real> unit;  // the offset that z = 1 stands for
    uint32_t gate = 0;       // the jump over one period

    HADAL_HD bool load(const Ticket<Real>& ticket, Lane& lane) const {
        const bool running = Base::load(ticket, lane) && within(lane.c, this->bound);
        lane.left = ticket.left / steps;
        lane.spare = static_cast<uint32_t>(ticket.left - lane.left * steps);
        lane.concluded = false;
        return running;
    }

    HADAL_HD Sample conclude(Lane& lane) const {
        if (lane.inside) return {Status::inside, this->limit - lane.left * steps - lane.spare};
        for (; lane.left != 0; --lane.left) {
            const Complex<Real> next = QuadraticRule::step(lane.z, lane.c);
            if (!within(next, this->bound)) break;
            lane.z = next;
        }
        lane.concluded = true;
        return {};
    }

    HADAL_HD uint32_t period(Lane& lane) const { return Base::period(lane) * steps; }

    [[nodiscard]] HADAL_HD Ticket<Real> save(const Lane& lane) const {
        const uint64_t left = lane.left * steps + lane.spare;
        if (!lane.concluded) return {left, lane.z, lane.index};
        const WideComplex<Real> z = (WideComplex<Real>{lane.z, 0} * unit).normalized();
        return {left, z.mantissa, lane.index, z.exponent, gate, static_cast<int>(gate)};
    }
};

}  // namespace hadal
