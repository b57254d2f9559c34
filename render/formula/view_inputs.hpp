// What a formula may read of the picture that it is drawn in. Only Fractint's formulas do.
#pragma once

#include <array>

#include "render/math/plane.hpp"

namespace hadal {

// The index of an Op::view.
enum class ViewInput : uint8_t {
    limit,
    size,  // the picture's width and height in pixels
    center,
    magnifications,  // Fractint's magnification and x-magnification
    angles,          // its rotation and skew, in degrees
    // With d = c - center, a sample lies in the pixel floor(pixel_origin + pixel_gain d + pixel_conj_gain conj d).
    pixel_origin,
    pixel_gain,
    pixel_conj_gain,
};
constexpr size_t view_input_count = 8;

using ViewInputs = std::array<Vec2, view_input_count>;

}  // namespace hadal
