#pragma once

#include "render/math/plane.hpp"

namespace hadal {

// For samples on rings, in the back end's memory: each column's direction, y upwards, and each row's radius in samples.
struct Polar {
    const Complex<float>* directions = nullptr;
    const float* radii = nullptr;
    bool operator==(const Polar&) const = default;
};

// Takes a sample's index to its point. A point depends only on the sample's place in the whole picture, so tiles
// of any size give the same bits.
template <class Real>
struct Grid {
    Complex<Real> origin;  // the point at the middle of the picture
    Matrix<Real> axes;     // the steps from one column and from one row to the next
    Complex<float> first;  // sample 0's distance from the middle, in samples; exact, being a multiple of 1/128
    uint32_t width = 1;
    uint64_t width_inverse = 0;  // 2^47 / width, rounded up: exact division for sides to 2^17 and indices to 2^30
    Polar polar;                 // if set, in place of the rows and columns of a picture

    [[nodiscard]] HADAL_HD uint32_t row_of(uint32_t index) const {
        return static_cast<uint32_t>((index * width_inverse) >> 47U);
    }
    // The length, in samples, that a gradient is given for.
    [[nodiscard]] HADAL_HD float gradient_unit(uint32_t index) const {
        return polar.radii != nullptr ? polar.radii[row_of(index)] : 1;
    }

    [[nodiscard]] HADAL_HD Complex<Real> point(uint32_t index) const {
        const uint32_t row = row_of(index);
        const uint32_t column = index - row * width;
        Complex<float> at = first + Complex<float>{static_cast<float>(column), static_cast<float>(row)};
        if (polar.radii != nullptr)
            at = Complex<float>{polar.directions[column].x, -polar.directions[column].y} * polar.radii[row];
        return origin + axes * Complex<Real>{Real(at.x), Real(at.y)};
    }
};

}  // namespace hadal
