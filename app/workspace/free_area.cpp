#include "app/workspace/free_area.hpp"

#include <algorithm>
#include <cmath>

namespace hadal {

View framed(const View& home, Size size, FreeArea area) {
    constexpr double home_aspect = 4.0 / 3;
    constexpr double least_share = 0.2;  // of each side of the picture
    if (area.right - area.left < least_share * size.width || area.bottom - area.top < least_share * size.height) {
        area = whole_area(size);
    }
    const double height = std::min<double>(area.bottom - area.top, (area.right - area.left) / home_aspect);
    Vec2 shift = area.middle() - whole_area(size).middle();
    // The two bars differ a little in height, which is no reason to leave the real axis.
    if (std::abs(shift.y) < 0.01 * size.height) shift.y = 0;
    if (height == size.height && shift == Vec2{}) return home;

    // Both are rounded, to about a pixel, so that they read well.
    View view = home;
    const double zoom = std::max(home.zoom.plain() * height / size.height, std::pow(10, min_zoom_log10));
    const int decades = static_cast<int>(std::floor(std::log10(zoom)));
    view.zoom = Decimal::rounded(WideDouble(zoom), std::max(0, 2 - decades)).wide();
    const Point center = panned(view, size, shift).center;
    view.center = {center.re.rounded(decades + 3), center.im.rounded(decades + 3)};
    return view;
}

}  // namespace hadal
