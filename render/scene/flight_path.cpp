#include "render/scene/flight_path.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hadal {
namespace {

using std::numbers::ln2;

// Past this, the hyperbolic functions are exponentials to the last bit.
constexpr double large = 40;

double wide_asinh(WideDouble x) {
    return x.exponent < large ? std::asinh(x.plain()) : std::copysign((log2_of(x) + 1) * ln2, x.mantissa);
}
double log2_cosh(double s) { return std::abs(s) < large ? std::log2(std::cosh(s)) : std::abs(s) / ln2 - 1; }
double log2_sinh(double s) { return s < large ? std::log2(std::sinh(std::max(s, 1e-300))) : s / ln2 - 1; }

// Half the view's height, so that at the top of the way both ends are in sight.
WideDouble altitude(const View& view) { return WideDouble(2) / view.zoom; }

}  // namespace

FlightPath::FlightPath(View from, View to)
    : from_(std::move(from)), to_(std::move(to)), way_(difference(to_.center, from_.center)) {
    const WideDouble start = altitude(from_);
    const WideDouble end = altitude(to_);
    // A pure zoom is the limit of a short way across.
    const WideDouble across = std::max(hadal::length(way_), scaled(std::min(start, end), -20));
    const WideDouble drop = (start - end) * (start + end);
    first_ = wide_asinh((drop - across * across) / (across * start * 2.0));
    last_ = wide_asinh((drop + across * across) / (across * end * 2.0));
}

WideDouble FlightPath::zoom_at(double s) const {
    const WideDouble zoom = from_.zoom * wide_exp2(log2_cosh(s) - log2_cosh(first_));
    return std::clamp(zoom, std::min({from_.zoom, to_.zoom, WideDouble(0.1)}), std::max(from_.zoom, to_.zoom));
}

// The way has only 53 bits, so the centre is measured from the nearer end.
Point FlightPath::center_at(double s, int places) const {
    const double whole = log2_sinh(last_ - first_) + log2_cosh(s);
    const double behind = log2_sinh(s - first_) + log2_cosh(last_) - whole;
    const double ahead = log2_sinh(last_ - s) + log2_cosh(first_) - whole;
    const Point& nearer = behind < ahead ? from_.center : to_.center;
    const WideVec2 offset = way_ * (behind < ahead ? wide_exp2(behind) : -wide_exp2(ahead));
    return {nearer.re.rounded(places) + Decimal::rounded(offset.x, places),
            nearer.im.rounded(places) + Decimal::rounded(offset.y, places)};
}

}  // namespace hadal
