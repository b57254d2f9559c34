#include "app/workspace/flight.hpp"

#include <algorithm>
#include <cmath>

namespace hadal {
namespace {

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

}  // namespace

double Flight::duration() const { return std::min(longest, 0.5 + 0.65 * std::log1p(path_.length())); }

View Flight::at(double seconds) const {
    const View& from = path_.from();
    const View& to = path_.to();
    if (seconds <= 0) return from;
    if (seconds >= duration()) return to;
    const double t = seconds / duration();
    const double share = t * t * t * (10 + t * (6 * t - 15));  // no speed and no acceleration at either end
    const double s = std::lerp(path_.first(), path_.last(), share);

    View view = share < 0.5 ? from : to;
    view.zoom = path_.zoom_at(s);
    view.rotation = angle_between(from.rotation, to.rotation, share, 360);
    if (from.stretch != to.stretch) view.stretch = stretch_between(from.stretch, to.stretch, share);
    view.center = path_.center_at(s, decimal_places(view));
    return view;
}

}  // namespace hadal
