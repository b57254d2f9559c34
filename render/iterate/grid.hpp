#pragma once

#include "render/math/plane.hpp"

namespace hadal {

// Takes a sample's index to its point. A point depends only on the sample's place in the whole picture, so tiles
// of any size give the same bits.
template <class Real>
struct Grid {
    Complex<Real> origin;  // the point at the middle of the picture
    Matrix<Real> axes;     // the steps from one column and from one row to the next
    Complex<float> first;  // sample 0's distance from the middle, in samples; exact, being a multiple of 1/128
    uint32_t width = 1;
    uint64_t width_inverse = 0;  // 2^47 / width, rounded up: exact division for sides to 2^17 and indices to 2^30

    [[nodiscard]] HADAL_HD Complex<Real> point(uint32_t index) const {
        const uint32_t row = static_cast<uint32_t>((index * width_inverse) >> 47U);
        const Real across(first.x + static_cast<float>(index - row * width));
        const Real down(first.y + static_cast<float>(row));
        return origin + axes * Complex<Real>{across, down};
    }
};

}  // namespace hadal
