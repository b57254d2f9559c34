// The stages for views of a minibrot, where one period of the orbit is one step of a plain formula in other units.
#pragma once

#include "render/iterate/direct.hpp"
#include "render/iterate/period_rule.hpp"

namespace hadal {

// It counts periods, and hands a sample over just before it leaves the region where the rescaling holds.
template <class RealType, class Rule, bool HasDerivative>
struct PeriodCounter : Direct<RealType, Rule, HasDerivative> {
    using Real = RealType;
    using Base = Direct<Real, Rule, HasDerivative>;

    struct Lane : Base::Lane {
        uint32_t remainder = 0;  // the steps to the limit that make no whole period
    };

    static constexpr bool hands_over = true;

    uint32_t steps = 1;      // in a period
    WideComplex<Real> unit;  // the offset that z = 1 stands for
    Complex<Real> turn;      // the direction of its own c, for the step in the plane that the next stage derives by

    HADAL_HD bool load(const WorkItem<typename Base::State>& item, Lane& lane) const {
        const bool running = Base::load(item, lane) && within(lane.c, this->bound);
        lane.left = item.left / steps;
        lane.remainder = static_cast<uint32_t>(item.left - lane.left * steps);
        return running;
    }

    HADAL_HD Cycle cycle(Lane& lane) const {
        const Cycle own = Base::cycle(lane);
        return {own.period * steps, own.pull};
    }
    void derivative_norm(const Lane& lane) const = delete;  // it serves no Julia set
    [[nodiscard]] HADAL_HD uint64_t steps_left(const Lane& lane) const { return lane.left * steps + lane.remainder; }

protected:
    HADAL_HD void take_last_periods(Lane& lane) const {
        while (lane.left != 0 && within(this->rule.step(lane.z, lane.c, 0), this->bound)) this->move(lane);
    }
    [[nodiscard]] HADAL_HD WideComplex<Real> as_offset(Complex<Real> z) const {
        return (WideComplex<Real>{z, 0} * unit).normalized();
    }
};

// For z^2 + c, before Jumps.
template <class Real, bool HasDerivative = false, class Rule = QuadraticRule>
struct Minibrot : PeriodCounter<Real, Rule, HasDerivative> {
    uint32_t node = 0;  // the jump over one period

    HADAL_HD JumpState<Real, HasDerivative> hand_over(typename Minibrot::Lane& lane) const {
        this->take_last_periods(lane);
        JumpState<Real, HasDerivative> state{this->as_offset(lane.z), node, node};
        if constexpr (HasDerivative) state.dz = this->as_offset(lane.dz.along[0] * this->turn);
        return state;
    }
};

// For samples so close together that a period is not plain z^2 + c to them.
template <bool HasDerivative>
using BentMinibrot = Minibrot<double, HasDerivative, PeriodRule<double>>;

}  // namespace hadal
