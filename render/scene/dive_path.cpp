#include "render/scene/dive_path.hpp"

#include <algorithm>

#include "render/scene/scene_numbers.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

constexpr double ramp = 0.12;  // of the time, at each end
constexpr double centring_doublings = 5;

// The share of the way after a share of the time. The speed rises and falls along a smooth step, from and to a crawl.
double eased(double time) {
    const auto lost = [](double share) {  // the time lost by then in the first ramp, against full speed
        const double x = std::min(share / ramp, 1.0);
        return ramp * (x - x * x * x + x * x * x * x / 2);
    };
    constexpr double crawl = 0.01;
    const double way = time - lost(time) - (ramp / 2 - lost(1 - time));
    return crawl * time + (1 - crawl) * way / (1 - ramp);
}

}  // namespace

DivePath::DivePath(const Scene& scene, int frames, double turn, const std::optional<View>& home)
    : home_(home ? *home : home_view(scene.formula)),
      end_(scene.view),
      frames_(frames),
      turn_(turn),
      doublings_(log2_of(end_.zoom / home_.zoom)) {
    if (!(doublings_ > 0.01)) throw InputError("this place is no deeper than home, so there is nothing to dive to");
}

double DivePath::share(int frame) const {
    if (frame <= 0) return 0;
    return frame >= frames_ - 1 ? 1 : eased(static_cast<double>(frame) / (frames_ - 1));
}

double DivePath::share_at_zoom(double zoom_log2) const { return (zoom_log2 - log2_of(home_.zoom)) / doublings_; }

double DivePath::farthest_off_middle() const {
    return (length(difference(home_.center, end_.center)) * home_.zoom).plain() / 4;
}

View DivePath::view_at(double share) const {
    if (share >= 1) return end_;
    const double done = share * doublings_;
    const double own_rotation = std::remainder(end_.rotation, 360);  // the short way round
    View view = home_;
    view.mirror = end_.mirror;
    view.rotation = scene_number("view.rotation").between(home_.rotation, end_.rotation, share) + turn_ * (1 - share);
    if (share <= 0) return view;

    view.zoom = home_.zoom * wide_exp2(done);
    const Mat2 unstretched = transform(view);
    if (end_.stretch.factor != 1) {
        // Along one direction of the plane throughout, however the picture turns, since it undoes a skew of the plane.
        view.stretch = {scene_number("view.stretch").between(1, end_.stretch.factor, share),
                        std::remainder(end_.stretch.angle + own_rotation - view.rotation, 360)};
    }

    // The destination glides from where home shows it to the middle of the screen, and the stretch does not move it.
    view.center = end_.center;
    if (const double x = done / std::min(centring_doublings, doublings_); x < 1) {
        const Vec2 offset = transform(view) * inverse(unstretched) * (plain(home_.center) - plain(end_.center)) *
                            (std::exp2(-done) * (1 - x * x * (3 - 2 * x)));
        const int places = decimal_places(view);
        view.center = {end_.center.re.rounded(places) + Decimal::rounded(WideDouble(offset.x), places),
                       end_.center.im.rounded(places) + Decimal::rounded(WideDouble(offset.y), places)};
    }
    return view;
}

}  // namespace hadal
