#include "render/scene/view.hpp"

#include <algorithm>
#include <numbers>

namespace hadal {
namespace {

// Exact at multiples of a right angle, so that an axis stays an axis.
Mat2 rotation_by(double degrees) {
    const double quarters = std::round(std::fmod(degrees, 360) / 90);
    const double radians = (std::fmod(degrees, 360) - 90 * quarters) * std::numbers::pi / 180;
    Vec2 turn{std::cos(radians), std::sin(radians)};
    for (int i = 0; i < static_cast<int>(quarters + 4) % 4; ++i) turn = {-turn.y, turn.x};
    return {turn.x, -turn.y, turn.y, turn.x};
}

Vec2 middle(Size size) { return {size.width / 2.0, size.height / 2.0}; }

// `point` moved by `pixels` of the given size along the view's axes, and rounded for that view. A coordinate that
// does not move keeps all its digits.
Point moved(const Point& point, const View& view, WideDouble pixel, Vec2 pixels) {
    const Vec2 offset = screen_axes(view) * pixels;
    const int places = decimal_places(view);
    const auto move = [&](const Decimal& from, double by) {
        return by == 0 ? from : from.rounded(places) + Decimal::rounded(pixel * by, places);
    };
    return {move(point.re, offset.x), move(point.im, offset.y)};
}

}  // namespace

WideVec2 difference(const Point& to, const Point& from) { return {(to.re - from.re).wide(), (to.im - from.im).wide()}; }

WideDouble length(WideVec2 v) {
    const int top = std::max(v.x.exponent, v.y.exponent);
    return WideDouble(length(Vec2{scaled(v.x, -top).plain(), scaled(v.y, -top).plain()}), top);
}

Mat2 transform(const View& view) {
    Mat2 result = rotation_by(view.rotation);
    if (const auto [factor, angle] = view.stretch; factor != 1) {
        result = result * rotation_by(angle) * Mat2{factor, 0, 0, 1 / factor} * rotation_by(-angle);
    }
    return result * Mat2{1, 0, 0, view.mirror ? -1.0 : 1.0};
}

Mat2 screen_axes(const View& view) { return transform(view) * Mat2{1, 0, 0, -1}; }

WideDouble pixel_size(const View& view, Size size) { return WideDouble(4.0 / size.height) / view.zoom; }

int decimal_places(const View& view) {
    return 12 + static_cast<int>(std::ceil(log10_of(view.zoom) + std::abs(std::log10(view.stretch.factor))));
}

Point point_at(const View& view, Size size, Vec2 position) {
    return moved(view.center, view, pixel_size(view, size), position - middle(size));
}

Vec2 position_of(const View& view, Size size, const Point& point) {
    const WideVec2 pixels = difference(point, view.center) * (WideDouble(1) / pixel_size(view, size));
    const auto bounded = [](WideDouble a) { return std::clamp(a.plain(), -0x1p500, 0x1p500); };
    const Mat2 axes = screen_axes(view);
    return middle(size) + inverse(axes) * Vec2{bounded(pixels.x), bounded(pixels.y)};
}

View panned(const View& view, Size size, Vec2 pixels) {
    View result = view;
    result.center = moved(view.center, view, pixel_size(view, size), pixels * -1.0);
    return result;
}

View zoomed(const View& view, Size size, Vec2 anchor, double doublings) {
    const double now = log2_of(view.zoom);
    const double per_decade = std::log2(10.0);
    constexpr double inside = 1e-9;  // keeps a zoom at its limit from being rounded past it
    doublings = std::clamp(doublings, std::min(0.0, min_zoom_log10 * per_decade + inside - now),
                           std::max(0.0, max_zoom_log10 * per_decade - inside - now));
    if (doublings == 0) return view;
    View result = view;
    result.zoom = view.zoom * wide_exp2(doublings);
    result.center =
        moved(view.center, result, pixel_size(view, size) - pixel_size(result, size), anchor - middle(size));
    return result;
}

}  // namespace hadal
