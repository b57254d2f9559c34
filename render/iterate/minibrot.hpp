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
        bool concluded = false;
    };

    static constexpr bool hands_over = true;

    uint64_t period = 1;
    WideComplex<Real> unit;  // the offset that z = 1 stands for
    uint32_t gate = 0;       // the jump over one period

    HADAL_HD bool load(const Ticket<Real>& ticket, Lane& lane) const {
        lane.concluded = false;
        return Base::load(ticket, lane) && within(lane.c, this->bound);
    }

    HADAL_HD Sample conclude(Lane& lane) const {
        if (lane.inside) return {Status::inside, (this->limit - lane.left) * period};
        for (; lane.left != 0; --lane.left) {
            const Complex<Real> next = QuadraticRule::step(lane.z, lane.c);
            if (!within(next, this->bound)) break;
            lane.z = next;
        }
        lane.concluded = true;
        return {};
    }

    [[nodiscard]] HADAL_HD Ticket<Real> save(const Lane& lane) const {
        if (!lane.concluded) return Base::save(lane);
        const WideComplex<Real> z = (WideComplex<Real>{lane.z, 0} * unit).normalized();
        return {(this->limit - lane.left) * period, z.mantissa, lane.index, z.exponent, gate, static_cast<int>(gate)};
    }
};

}  // namespace hadal
