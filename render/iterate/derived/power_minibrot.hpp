// The stage for views of a minibrot of z^d + c, before Perturbed.
#pragma once

#include "render/iterate/derived/perturbed.hpp"
#include "render/iterate/minibrot.hpp"

namespace hadal {

// It always carries the derivative, which Perturbed needs as its spacing. A sample goes on from the orbit's first row.
template <class Real>
struct PowerMinibrot : PeriodCounter<Real, PeriodRule<Real>, true> {
    HADAL_HD typename Perturbed<Real, CycleShape>::State hand_over(typename PowerMinibrot::Lane& lane) const {
        this->take_last_periods(lane);
        typename Perturbed<Real, CycleShape>::State state;
        state.offsets[0] = SizedValue<Real>(this->as_offset(lane.z));
        state.spacings[0] = SizedValue<Real>(this->as_offset(lane.dz.along[0] * this->turn));
        return state;
    }
};

}  // namespace hadal
