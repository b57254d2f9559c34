#pragma once

#include <vector>

#include "render/color/srgb.hpp"
#include "render/scene/look.hpp"

namespace hadal {

// The palette's colours at positions 0, 1/count, 2/count and so on.
std::vector<LinearRgb> sample_gradient_linear(const Palette& palette, int count);
// The same in sRGB.
std::vector<Srgb> sample_gradient(const Palette& palette, int count);
// Its opacity there, from 0 to 1.
std::vector<float> sample_opacity(const Palette& palette, int count);

}  // namespace hadal
