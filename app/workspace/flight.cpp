#include "app/workspace/flight.hpp"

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

// The shorter way round, for angles that repeat after `turn`.
double angle_between(double from, double to, double share, double turn) {
    return from + std::remainder(to - from, turn) * share;
}

Stretch stretch_between(Stretch from, Stretch to, double share) {
    if (from.factor == 1) from.angle = to.angle;
    if (to.factor == 1) to.angle = from.angle;
    const double factor = from.factor * std::pow(to.factor / from.factor, share);
    return {std::clamp(factor, std::min(from.factor, to.factor), std::max(from.factor, to.factor)),
            angle_between(from.angle, to.angle, share, 180)};
}

Point shifted(const Point& point, WideVec2 by, int places) {
    return {point.re.rounded(places) + Decimal::rounded(by.x, places),
            point.im.rounded(places) + Decimal::rounded(by.y, places)};
}

}  // namespace

Flight::Flight(View from, View to)
    : from_(std::move(from)), to_(std::move(to)), way_(difference(to_.center, from_.center)) {
    const WideDouble start = altitude(from_);
    const WideDouble end = altitude(to_);
    // A pure zoom is the limit of a short way across.
    const WideDouble across = std::max(length(way_), scaled(std::min(start, end), -20));
    const WideDouble drop = (start - end) * (start + end);
    first_ = wide_asinh((drop - across * across) / (across * start * 2.0));
    last_ = wide_asinh((drop + across * across) / (across * end * 2.0));
}

double Flight::duration() const { return std::min(longest, 0.5 + 0.65 * std::log1p(last_ - first_)); }

View Flight::at(double seconds) const {
    if (seconds <= 0) return from_;
    if (seconds >= duration()) return to_;
    const double t = seconds / duration();
    const double share = t * t * t * (10 + t * (6 * t - 15));  // no speed and no acceleration at either end
    const double s = std::lerp(first_, last_, share);

    View view = share < 0.5 ? from_ : to_;
    const WideDouble zoom = from_.zoom * wide_exp2(log2_cosh(s) - log2_cosh(first_));
    const WideDouble widest = std::min({from_.zoom, to_.zoom, WideDouble(0.1)});
    view.zoom = std::clamp(zoom, widest, std::max(from_.zoom, to_.zoom));
    view.rotation = angle_between(from_.rotation, to_.rotation, share, 360);
    if (from_.stretch != to_.stretch) view.stretch = stretch_between(from_.stretch, to_.stretch, share);

    // The way has only 53 bits, so the centre is measured from the nearer end.
    const double whole = log2_sinh(last_ - first_) + log2_cosh(s);
    const double behind = log2_sinh(s - first_) + log2_cosh(last_) - whole;
    const double ahead = log2_sinh(last_ - s) + log2_cosh(first_) - whole;
    view.center = behind < ahead ? shifted(from_.center, way_ * wide_exp2(behind), decimal_places(view))
                                 : shifted(to_.center, way_ * -wide_exp2(ahead), decimal_places(view));
    return view;
}

}  // namespace hadal
