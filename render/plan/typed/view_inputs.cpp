#include "render/plan/typed/view_inputs.hpp"

#include <numbers>

namespace hadal {

ViewInputs view_inputs(const Patch& patch) {
    ViewInputs inputs{};
    const auto input = [&](ViewInput which) -> Vec2& { return inputs[static_cast<size_t>(which)]; };
    const Vec2 size{static_cast<double>(patch.picture.width), static_cast<double>(patch.picture.height)};
    input(ViewInput::limit) = {static_cast<double>(patch.limit), 0};
    input(ViewInput::size) = size;
    input(ViewInput::center) = plain(patch.view.center);

    // Fractint gives a view as the parallelogram of a screen 4 wide and 3 high: it is 2 / magnification high, at right
    // angles to its bottom edge. A mirror makes the x-magnification negative.
    constexpr double degrees = 180 / std::numbers::pi;
    const Mat2 axes = screen_axes(patch.view) * pixel_size(patch.view, patch.picture).plain();
    const double side = patch.view.mirror ? -1 : 1;
    const Vec2 bottom = axes * Vec2{side * size.x, 0};
    const Vec2 left = unfused_product(axes * Vec2{0, -size.y}, Vec2{bottom.x, -bottom.y} * (1 / length(bottom)));
    input(ViewInput::magnifications) = {2 / left.y, side * left.y / (0.75 * length(bottom))};
    input(ViewInput::angles) = Vec2{-std::atan2(bottom.y, bottom.x), std::atan2(left.x, left.y)} * degrees;

    // In a Julia set c is the seed, which tells nothing of the pixel.
    if (patch.formula.julia) return inputs;
    const Mat2 to_pixels = inverse(axes);
    input(ViewInput::pixel_origin) = size * 0.5 - patch.jitter;
    input(ViewInput::pixel_gain) = Vec2{to_pixels.xx + to_pixels.yy, to_pixels.yx - to_pixels.xy} * 0.5;
    input(ViewInput::pixel_conj_gain) = Vec2{to_pixels.xx - to_pixels.yy, to_pixels.yx + to_pixels.xy} * 0.5;
    return inputs;
}

}  // namespace hadal
