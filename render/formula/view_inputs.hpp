// What a formula may read of the picture that it is drawn in. Only Fractint's formulas do.
#pragma once

#include <array>

#include "render/math/plane.hpp"

namespace hadal {

// The index of an Op::view.
enum class ViewInput : uint8_t { limit };
constexpr size_t view_input_count = 1;

using ViewInputs = std::array<Vec2, view_input_count>;

}  // namespace hadal
