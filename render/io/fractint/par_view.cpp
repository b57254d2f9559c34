#include "render/io/fractint/par_view.hpp"

#include <numbers>

namespace hadal {
namespace {

constexpr double fractint_aspect = 0.75;  // the screen's height over its width
constexpr double radians_a_degree = std::numbers::pi / 180;

// The screen, as a parallelogram in the plane.
struct ScreenShape {
    Point center;
    WideDouble unit;
    Vec2 right;  // from the centre to the middle of the right edge, in those units
    Vec2 up;
};

Decimal midway(const Decimal& a, const Decimal& b) {
    const Decimal sum = a + b;
    return Decimal::parse((sum + sum + sum + sum + sum).to_string() + "e-1");
}

// Left, right, bottom and top, which give the top left and bottom right corners; then perhaps the bottom left one.
ScreenShape shape_of_corners(const ParSetting& setting) {
    const std::vector<Decimal> n = setting.numbers(4, 6);
    if (n.size() == 5) throw InputError("corners: it takes 4 or 6 numbers, not 5");
    const Point corner = n.size() == 6 ? Point{n[4], n[5]} : Point{n[0], n[2]};
    const WideVec2 bottom = difference({n[1], n[2]}, corner);
    const WideVec2 left = difference({n[0], n[3]}, corner);
    const WideDouble unit = length(left);
    if (unit.mantissa == 0) throw InputError("corners: they enclose no area");
    const auto half = [&](WideVec2 side) { return Vec2{(side.x / unit).plain(), (side.y / unit).plain()} * 0.5; };
    return {{midway(n[0], n[1]), midway(n[2], n[3])}, unit, half(bottom), half(left)};
}

// The centre and the magnification; then perhaps a further one along x, the picture's rotation and its skew.
ScreenShape shape_of_center(const ParSetting& setting) {
    std::vector<Decimal> n = setting.numbers(3, 6);
    n.resize(6);
    if (n[2] == Decimal()) throw InputError("center-mag: the magnification is 0");
    const double along_x = n[3] == Decimal() ? 1 : n[3].to_double();
    const double angle = -n[4].to_double() * radians_a_degree;
    const WideDouble magnification = n[2].wide();
    const double sign = magnification.mantissa < 0 ? -1 : 1;
    const Vec2 turn = Vec2{std::cos(angle), std::sin(angle)} * sign;
    return {{n[0], n[1]},
            WideDouble(sign) / magnification,
            turn * (1 / (fractint_aspect * along_x)),
            unfused_product(turn, {std::tan(n[5].to_double() * radians_a_degree), 1})};
}

// `viewwindows=reduction/aspect/crop/width/height` draws the same parallelogram into a picture of another shape.
double picture_aspect(const ParSettings& settings) {
    const ParSetting* window = settings.find("viewwindows");
    if (window == nullptr) return fractint_aspect;
    const std::vector<std::string> words = window->words();
    const auto number = [&](size_t i) {
        return i < words.size() && !words[i].empty() ? with_context(
                                                           window->key, [&] { return parse_real(words[i]); })
                                                     : 0;
    };
    if (number(3) > 0 && number(4) > 0) return number(4) / number(3);
    return number(1) > 0.001 ? number(1) : fractint_aspect;
}

double tidy_degrees(double radians) { return std::round(radians / radians_a_degree * 1e10) / 1e10 + 0.0; }

// Without its scale and mirror, the map from the screen to the plane is a rotation times a symmetric matrix, which is
// the stretch: its polar decomposition.
View view_of_shape(const ScreenShape& shape, double aspect) {
    const Mat2 axes{shape.right.x * aspect, shape.up.x, shape.right.y * aspect, shape.up.y};
    const double scale = std::sqrt(std::abs(determinant(axes)));
    if (!std::isnormal(scale)) throw InputError("its view encloses no area");
    View view{.center = shape.center, .zoom = WideDouble(2 / scale) / shape.unit, .stretch = {}};
    view.mirror = determinant(axes) < 0;
    const Mat2 proper = axes * Mat2{1, 0, 0, view.mirror ? -1.0 : 1.0} * (1 / scale);
    const double turn = std::atan2(proper.yx - proper.xy, proper.xx + proper.yy);
    view.rotation = tidy_degrees(turn);
    const Mat2 stretch = Mat2{std::cos(turn), std::sin(turn), -std::sin(turn), std::cos(turn)} * proper;
    // Less than this comes of rounded numbers in the file, and moves no pixel.
    if (const double factor = largest_gain(stretch); factor > 1 + 1e-5)
        view.stretch = {factor, tidy_degrees(std::atan2(2 * stretch.xy, stretch.xx - stretch.yy) / 2)};
    return view;
}

}  // namespace

View par_view(const ParSettings& settings, std::string_view usual_corners) {
    const ParSetting usual{"corners", std::string(usual_corners)};
    const ParSetting* given = settings.find("corners", "center-mag");
    const ParSetting& place = given != nullptr ? *given : usual;
    return view_of_shape(place.key == "corners" ? shape_of_corners(place) : shape_of_center(place),
                         picture_aspect(settings));
}

}  // namespace hadal
