// The stage for views of a minibrot, where one period of the orbit is one step of plain z^2 + c in other units.
#pragma once

#include "render/iterate/direct.hpp"
#include "render/iterate/jumps.hpp"

namespace hadal {

// It counts periods, and hands a sample over to Jumps just before it leaves the region where the rescaling holds.
template <class RealType, bool HasDerivative = false>
struct Minibrot : Direct<RealType, QuadraticRule, HasDerivative> {
    using Real = RealType;
    using Base = Direct<Real, QuadraticRule, HasDerivative>;

    struct Lane : Base::Lane {
        uint32_t remainder = 0;  // the steps to the limit that make no whole period
    };

    static constexpr bool hands_over = true;

    uint32_t steps = 1;      // in a period
    WideComplex<Real> unit;  // the offset that z = 1 stands for
    Complex<Real> turn;      // the direction of its own c, for a real step in the plane
    uint32_t node = 0;       // the jump over one period

    HADAL_HD bool load(const WorkItem<typename Base::State>& item, Lane& lane) const {
        const bool running = Base::load(item, lane) && within(lane.c, this->bound);
        lane.left = item.left / steps;
        lane.remainder = static_cast<uint32_t>(item.left - lane.left * steps);
        return running;
    }

    HADAL_HD JumpState<Real, HasDerivative> hand_over(Lane& lane) const {
        while (lane.left != 0 && within(QuadraticRule::step(lane.z, lane.c), this->bound)) this->move(lane);
        JumpState<Real, HasDerivative> state{(WideComplex<Real>{lane.z, 0} * unit).normalized(), node, node};
        if constexpr (HasDerivative) state.dz = (WideComplex<Real>{lane.dz.along[0] * turn, 0} * unit).normalized();
        return state;
    }

    HADAL_HD Cycle cycle(Lane& lane) const {
        const Cycle own = Base::cycle(lane);
        return {own.period * steps, own.pull};
    }
    void derivative_norm(const Lane& lane) const = delete;  // it serves no Julia set
    [[nodiscard]] HADAL_HD uint64_t steps_left(const Lane& lane) const { return lane.left * steps + lane.remainder; }
};

}  // namespace hadal
