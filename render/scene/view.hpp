// Which part of the plane a picture shows, and the moves that change it.
//
// Screen positions are in pixels from the top left corner, y downwards; pixel (column, row) has its centre at
// (column + 1/2, row + 1/2).
#pragma once

#include "render/math/big_complex.hpp"
#include "render/math/decimal.hpp"
#include "render/math/plane.hpp"
#include "render/scene/size.hpp"

namespace hadal {

struct Point {
    Decimal re;
    Decimal im;
    bool operator==(const Point&) const = default;
};

inline void assign_point(BigComplex& target, const Point& point) {
    point.re.to_big(target.x);
    point.im.to_big(target.y);
}

// Lengthens the plane's extent by `factor` along `angle` and shortens it by as much across.
struct Stretch {
    double factor = 1;
    double angle = 0;  // degrees
    bool operator==(const Stretch&) const = default;
};

struct View {
    Point center{Decimal::parse("-0.5"), {}};
    WideDouble zoom{1.5};  // the view is 4 / zoom high
    double rotation = 0;   // degrees
    Stretch stretch;
    bool mirror = false;  // the imaginary axis points down
    bool operator==(const View&) const = default;
};

constexpr double min_zoom_log10 = -2;
constexpr double max_zoom_log10 = 200'000;
constexpr double max_stretch = 1e5;

using WideVec2 = Complex<WideDouble>;

inline Vec2 plain(const Point& point) { return {point.re.to_double(), point.im.to_double()}; }
// `to` minus `from`.
WideVec2 difference(const Point& to, const Point& from);
WideDouble length(WideVec2 v);

// Rotate(rotation) * Stretch * Mirror: takes a screen direction, y upwards, to a direction in the plane.
Mat2 transform(const View& view);
// Takes a screen offset in pixels, y downwards, to an offset in the plane in units of pixel_size.
Mat2 screen_axes(const View& view);
WideDouble pixel_size(const View& view, Size size);
// How many decimal places fix a point of this view to a billionth of its height, and then a thousand times finer.
int decimal_places(const View& view);

Point point_at(const View& view, Size size, Vec2 position);
// Where `point` lies on the screen. Points very far off the screen come out at no more than 2^500 pixels.
Vec2 position_of(const View& view, Size size, const Point& point);

// The picture moved by `pixels`.
View panned(const View& view, Size size, Vec2 pixels);
// Magnified by 2^doublings, as far as the zoom's limits allow, while the point at `anchor` stays there.
View zoomed(const View& view, Size size, Vec2 anchor, double doublings);

}  // namespace hadal
