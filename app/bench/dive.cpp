#include "app/bench/dive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/ui/wording.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// The doublings over which the destination leaves its place in the home view, and over which it comes to the middle.
constexpr double blend_doublings = 5;

Vec2 middle_of(Size size) { return {size.width / 2.0, size.height / 2.0}; }

// A loop round the middle, 0.12 to 0.28 of the window's shorter side away from it, once in 63 doublings.
Vec2 wander(double doublings, Size size) {
    const double radius = (0.2 + 0.08 * std::sin(doublings * 0.23)) * std::min(size.width, size.height);
    return Vec2{std::cos(doublings * 0.1), std::sin(doublings * 0.1)} * radius;
}

}  // namespace

Dive::Dive(const Scene& destination, const DiveSpan& span)
    : home_(home_view(destination.formula)),
      destination_(destination.view),
      from_(span.from.value_or(home_.zoom)),
      to_(span.to.value_or(destination_.zoom)) {
    if (from_ < home_.zoom || !(from_ < to_) || destination_.zoom < to_) {
        throw InputError(fmt::format(
            "a dive goes inwards, between home at zoom {} and the scene at {}, not from {} to {}",
            editable(home_.zoom, 6), editable(destination_.zoom, 12), editable(from_, 6), editable(to_, 12)));
    }
}

Vec2 Dive::offset_at(WideDouble zoom, Size size) const {
    const double done = log2_of(zoom / home_.zoom);
    const double left = log2_of(destination_.zoom / zoom);
    const double blend = std::min(blend_doublings, done + left);
    const Vec2 at_home = position_of(home_, size, destination_.center) - middle_of(size);
    const Vec2 offset = at_home + (wander(done, size) - at_home) * std::min(1.0, done / blend);
    return offset * std::min(1.0, left / blend);
}

View Dive::view_at(WideDouble zoom, Size size) const {
    if (zoom == home_.zoom) return home_;
    if (zoom == destination_.zoom) return destination_;
    View view = home_;
    view.zoom = zoom;
    const int places = decimal_places(view);
    view.center = {destination_.center.re.rounded(places), destination_.center.im.rounded(places)};
    return panned(view, size, offset_at(zoom, size));
}

void Dive::steer(Workspace& workspace, double now) {
    const Size size = workspace.size();
    const View& view = workspace.scene().view;
    const double seconds = time_ ? now - *time_ : 1 / frames_per_second;
    const double notches = seconds * doublings_per_second / Camera::doublings_per_notch;
    time_ = now;

    // The camera eases the wheel, so a copy of it tells how far this frame will go.
    Camera trial = workspace.camera();
    trial.wheel(notches, {}, now);
    const double doublings = trial.advance(now, size).doublings;
    if (doublings <= 0) return;
    const WideDouble zoom = view.zoom * wide_exp2(doublings);
    if (!(zoom < to_)) {
        workspace.jump_to(view_at(to_, size));
        arrived_ = true;
        return;
    }

    // Magnifying by k about an anchor a takes a position p to a + k (p - a).
    const Vec2 position = position_of(view, size, destination_.center);
    const Vec2 wanted = middle_of(size) + offset_at(zoom, size);
    const Vec2 anchor = position + (position - wanted) * (1 / (std::exp2(doublings) - 1));
    workspace.camera().wheel(notches, anchor, now);
    workspace.point_to(anchor);
}

}  // namespace hadal
