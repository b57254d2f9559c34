#include "render/film/film_path.hpp"

#include <numbers>

#include "render/film/blending.hpp"

namespace hadal {
namespace {

constexpr double ramp_seconds = 2;
constexpr double least_ramp = 0.12;  // of a leg's time
constexpr double same_time = 1e-9;   // seconds

}  // namespace

FilmPath::FilmPath(Film film, const std::vector<std::vector<double>>& dwells)
    : film_(std::make_shared<const Film>(std::move(film))), arrivals_(arrivals(*film_)) {
    const std::vector<Keyframe>& keys = film_->keyframes;
    for (size_t k = 0; k < keys.size(); ++k) {
        const Leg& leg = legs_.emplace_back(keys[start_of(k)], keys[k]);
        if (keys[k].easing == Easing::linear) {
            paces_.emplace_back();
        } else {
            paces_.emplace_back(leg.path().length(), leg.slow_place(),
                                dwells.empty() ? std::vector<double>() : dwells[k]);
        }
    }
    for (size_t k = 0; k < keys.size(); ++k) {
        if (keys[k].easing == Easing::linear) continue;
        const double ramp = legs_[k].travels() ? std::clamp(ramp_seconds / keys[k].seconds, least_ramp, 0.5) : 0.5;
        paces_[k].set_ramps(ramp, speeds_at(start_of(k)).second, speeds_at(k).first);
        legs_[k].set_seed_velocities(seed_velocity_at(start_of(k)), seed_velocity_at(k));
    }
}

size_t FilmPath::start_of(size_t leg) const {
    if (leg != 0) return leg - 1;
    return film_->loop ? film_->keyframes.size() - 1 : 0;
}

std::optional<std::pair<size_t, size_t>> FilmPath::flow_through(size_t key) const {
    const std::vector<Keyframe>& keys = film_->keyframes;
    const size_t next = (key + 1) % keys.size();
    const auto moves = [](const Keyframe& to) { return to.seconds > 0 && to.easing != Easing::cut; };
    const bool is_end = !film_->loop && (key == 0 || next == 0);
    if (is_end || keys[key].hold > 0 || keys[key].easing == Easing::ease || !moves(keys[key]) || !moves(keys[next]))
        return std::nullopt;
    return std::pair(key, next);
}

// The zoom's rate is the same on both sides, and that of the slower leg. So the camera stops where it turns back.
std::pair<double, double> FilmPath::speeds_at(size_t key) const {
    const auto legs = flow_through(key);
    if (!legs || legs_[legs->first].travels() != legs_[legs->second].travels()) return {0, 0};
    const auto rate_of = [&](size_t index, double end) {
        const Leg& leg = legs_[index];
        const FlightPath& path = leg.path();
        const double zooming = leg.travels() ? path.length() * std::tanh(std::lerp(path.first(), path.last(), end)) : 1;
        return zooming * paces_[index].rate_at(end) / leg.to().seconds;
    };
    const double in = rate_of(legs->first, 1);
    const double out = rate_of(legs->second, 0);
    if (in * out <= 0) return {0, 0};
    return {std::min(out / in, 1.0), std::min(in / out, 1.0)};
}

// Catmull and Rom's velocity, slowed to suit the shorter of the two legs, which the seed would otherwise overshoot.
std::optional<WideVec2> FilmPath::seed_velocity_at(size_t key) const {
    const auto legs = flow_through(key);
    if (!legs) return std::nullopt;
    const std::optional<Point>& before = legs_[legs->first].from().scene.formula.julia;
    const std::optional<Point>& here = legs_[legs->first].to().scene.formula.julia;
    const std::optional<Point>& after = legs_[legs->second].to().scene.formula.julia;
    if (!before || !here || !after) return std::nullopt;
    const WideVec2 in = difference(*here, *before);
    const WideVec2 out = difference(*after, *here);
    const WideDouble shorter = std::min(length(in), length(out));
    return shorter == WideDouble(0) ? WideVec2{} : (in + out) * (shorter / (length(in) + length(out)));
}

FilmPlace FilmPath::place_at(double time) const {
    const std::vector<Keyframe>& keys = film_->keyframes;
    if (film_->loop && duration() > 0) time -= std::floor(time / duration() + same_time) * duration();
    time = std::max(time, 0.0);
    const size_t reached =
        std::upper_bound(arrivals_.begin(), arrivals_.end() - 1, time + same_time) - arrivals_.begin() - 1;
    const double since = time - arrivals_[reached] - keys[reached].hold;
    const size_t next = (reached + 1) % keys.size();
    if (since <= same_time || (next == 0 && !film_->loop) || keys[next].easing == Easing::cut) return {reached, 1};
    return {next, paces_[next].share_at(since / keys[next].seconds)};
}

std::vector<WeightedScene> FilmPath::scenes_at(double time) const {
    const auto [index, share] = place_at(time);
    const Leg& leg = legs_[index];
    const double fade = leg.fade_at(share);
    std::vector<WeightedScene> scenes;
    if (fade < 1) scenes.push_back({leg.scene_at(share, Take::earlier), 1 - fade, Take::earlier});
    if (fade > 0) scenes.push_back({leg.scene_at(share, Take::later), fade, Take::later});

    // A loop has a whole number of turns of the gradient, so that it ends as it began.
    const double cycles = film_->cycling * duration();
    const double whole_cycles = cycles == 0 ? 0 : std::copysign(std::max(std::round(std::abs(cycles)), 1.0), cycles);
    const double done = duration() > 0 ? time / duration() : 0;
    for (WeightedScene& each : scenes) {
        View& view = each.scene.view;
        cycle_colours(each.scene.look, (film_->loop ? whole_cycles : cycles) * done);
        view.rotation -= film_->turn * done;
        if (view.stretch.factor != 1) view.stretch.angle += film_->turn * done;
    }
    return scenes;
}

double FilmPath::top_speed() const {
    constexpr double radian = 180 / std::numbers::pi;
    constexpr double cruise = 1.5;  // about, over the mean
    double most = 0;
    for (const Leg& leg : legs_) {
        if (leg.to().seconds == 0 || leg.to().easing == Easing::cut) continue;
        const double turned = std::abs(leg.view_at(0.5).rotation - leg.from().scene.view.rotation) * 2 / radian;
        most = std::max(most, cruise * (leg.path().length() + turned) / leg.to().seconds);
    }
    return most + (duration() > 0 ? std::abs(film_->turn) / radian / duration() : 0);
}

}  // namespace hadal
