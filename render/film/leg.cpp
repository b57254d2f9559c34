#include "render/film/leg.hpp"

#include <numbers>

#include "render/film/blending.hpp"
#include "render/film/pace.hpp"
#include "render/scene/layers.hpp"

namespace hadal {
namespace {

constexpr double change_length = 3;  // along the path
constexpr double look_fade_seconds = 3;
constexpr double degrees_per_radian = 180 / std::numbers::pi;

// The logarithm of the stretch along twice its angle in the plane, which is the same for all that look the same.
Vec2 stretch_vector(const View& view) {
    const double angle = 2 * std::remainder(view.rotation + view.stretch.angle, 180) / degrees_per_radian;
    return Vec2{std::cos(angle), std::sin(angle)} * std::log(view.stretch.factor);
}

// How much of a keyframe's stretch a wider view has: none at the whole set's zoom.
double share_of_depth(WideDouble zoom, const View& key) {
    const double whole_set = std::min(1.0, log2_of(key.zoom) - 1);
    return std::clamp((log2_of(zoom) - whole_set) / (log2_of(key.zoom) - whole_set), 0.0, 1.0);
}

}  // namespace

Leg::Leg(const Keyframe& from, const Keyframe& to)
    : from_(&from),
      to_(&to),
      path_(from.scene.view, to.scene.view),
      fades_formula_(!can_blend(from.scene.formula, to.scene.formula)),
      fades_look_(!can_blend(from.scene.look, to.scene.look) || from.scene.view.mirror != to.scene.view.mirror) {
    const Formula& first = from.scene.formula;
    const Formula& last = to.scene.formula;
    const bool differs =
        first.julia != last.julia || (is_interpreted(first) ? first != last : first.steps != last.steps);
    morphs_ =
        !fades_formula_ && (differs || to.circle != Decimal() ||
                            (!fades_look_ && typed_colourings(from.scene.look) != typed_colourings(to.scene.look)));
    if (first.julia && last.julia) chord_ = first_velocity_ = last_velocity_ = difference(*last.julia, *first.julia);
}

void Leg::set_seed_velocities(std::optional<WideVec2> first, std::optional<WideVec2> last) {
    first_velocity_ = first.value_or(chord_);
    last_velocity_ = last.value_or(chord_);
}

double Leg::slow_place() const {
    const double half = std::min(change_length, path_.length()) / 2;
    return morphs_ || fades_formula_ ? std::clamp(-path_.first(), half, path_.length() - half) : -path_.first();
}

double Leg::change_at(double share) const {
    if (path_.length() <= change_length) return share;
    const double half = change_length / 2;
    const double middle = std::clamp(-path_.first(), half, path_.length() - half);
    return smooth_step((share * path_.length() - middle + half) / change_length);
}

double Leg::fade_at(double share) const {
    if (fades_formula_) return change_at(share);
    if (!fades_look_) return 0;
    if (to_->seconds <= look_fade_seconds) return share;
    // A flight is slow where it crosses over, so a fade there would take too long in any other measure.
    const bool crosses = path_.first() < -change_length && path_.last() > change_length;
    return crosses ? change_at(share) : smooth_step(0.5 + (share - 0.5) * to_->seconds / look_fade_seconds);
}

// It undoes a skew of the plane at its keyframe. So it keeps its direction in the plane, and grows with the depth.
Stretch Leg::stretch_at(double share, const View& view) const {
    const View& first = path_.from();
    const View& last = path_.to();
    const double change = change_at(share);
    const Vec2 stretch = stretch_vector(first) * ((1 - change) * share_of_depth(view.zoom, first)) +
                         stretch_vector(last) * (change * share_of_depth(view.zoom, last));
    if (stretch == Vec2{}) return {};
    return {std::min(std::exp(length(stretch)), max_stretch),
            std::remainder(std::atan2(stretch.y, stretch.x) / 2 * degrees_per_radian - view.rotation, 180)};
}

View Leg::view_at(double share) const {
    const View& first = path_.from();
    const View& last = path_.to();
    if (share <= 0 || share >= 1) return share <= 0 ? first : last;
    View view = first;
    view.rotation += (std::remainder(last.rotation - first.rotation + to_->turn, 360) - to_->turn) * share;
    const bool moves = first.center != last.center || first.zoom != last.zoom;
    const double s = std::lerp(path_.first(), path_.last(), share);
    if (moves) view.zoom = path_.zoom_at(s);
    if (view != first || first.stretch != last.stretch || first.rotation != last.rotation)
        view.stretch = stretch_at(share, view);
    if (moves) view.center = path_.center_at(s, decimal_places(view));
    return view;
}

Formula Leg::formula_at(double share) const {
    const double t = change_at(share);
    if (t <= 0 || t >= 1) return (t <= 0 ? from_ : to_)->scene.formula;
    Formula formula = blended(from_->scene.formula, to_->scene.formula, t);
    if (!formula.julia) return formula;
    // Hermite's cubic, measured from the leg's start.
    const WideVec2 along = chord_ * WideDouble(t * t * (3 - 2 * t)) +
                           first_velocity_ * WideDouble(t * (1 - t) * (1 - t)) +
                           last_velocity_ * WideDouble(t * t * (t - 1));
    const double angle = 2 * std::numbers::pi * t;
    const WideDouble radius = to_->circle.wide();
    formula.julia = displaced(displaced(*formula.julia, along, length(chord_)),
                              {radius * (std::cos(angle) - 1), radius * std::sin(angle)}, radius);
    return formula;
}

Scene Leg::scene_at(double share, Take take) const {
    const bool is_later = fades() ? take == Take::later : share >= 1;
    Scene scene = (is_later ? to_ : from_)->scene;
    const bool mirror = scene.view.mirror;
    scene.view = view_at(share);
    scene.view.mirror = mirror;
    if (!fades_formula_) scene.formula = formula_at(share);
    if (!fades() && share > 0 && share < 1) scene.look = blended(scene.look, to_->scene.look, share, change_at(share));
    return scene;
}

}  // namespace hadal
