// Numbers and names as the panels show them. No locale is involved.
#pragma once

#include <string>

#include "render/math/powers_of_ten.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

// "950", "12.3 k", "4.56 G".
std::string with_prefix(double value);
// "12%", "0.3%", "under 0.1%".
std::string percent_text(double share);
// "−0.8 + 0.156i", with at most `places` digits after each point.
std::string complex_text(const Point& point, int places);
// The point at a position on the screen; where that takes too many digits, its offset from the centre.
std::string position_text(const View& view, Size size, Vec2 position);
// "Mandelbrot", "Tricorn, power 3", "Hybrid of 3 steps"; a typed formula's text if that is short.
std::string formula_title(const Formula& formula);

}  // namespace hadal
