#include "render/scene/dive_path.hpp"

#include <algorithm>

#include "render/math/error.hpp"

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

DivePath::DivePath(const Scene& scene, int frames, double turn)
    : home_(home_view(scene.formula)),
      end_(scene.view),
      frames_(frames),
      turn_(turn),
      doublings_(log2_of(end_.zoom / home_.zoom)) {
    if (!(doublings_ > 0.01)) throw InputError("this place is no deeper than home, so there is nothing to dive to");
}

View DivePath::view(int frame) const {
    if (frame >= frames_ - 1) return end_;
    const double share = eased(static_cast<double>(frame) / (frames_ - 1));
    const double done = share * doublings_;
    View view = end_;
    view.zoom = home_.zoom * wide_exp2(done);
    // Turned on the screen's side of the stretch, which then goes on undoing the same skew.
    view.rotation += turn_ * (1 - share);
    if (view.stretch.factor != 1) view.stretch.angle -= turn_ * (1 - share);

    // The destination glides from where home shows it to the middle of the screen.
    if (const double x = done / std::min(centring_doublings, doublings_); x < 1) {
        const WideVec2 offset = difference(home_.center, end_.center) * (wide_exp2(-done) * (1 - x * x * (3 - 2 * x)));
        const int places = decimal_places(view);
        view.center = {end_.center.re.rounded(places) + Decimal::rounded(offset.x, places),
                       end_.center.im.rounded(places) + Decimal::rounded(offset.y, places)};
    }
    return view;
}

}  // namespace hadal
