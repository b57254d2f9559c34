#include "app/workspace/camera.hpp"

#include <algorithm>
#include <cmath>

namespace hadal {
namespace {

// Seconds.
constexpr double ease_time = 0.08;
constexpr double coast_time = 0.25;
constexpr double flick_window = 0.06;  // the hand's speed is measured over this long; a longer rest means no flick
constexpr double shortest_flick = 0.01;
constexpr double hold_delay = 0.15;
constexpr double first_frame = 1.0 / 60;

// Pixels a second.
constexpr double slowest_flick = 200;
constexpr double fastest_flick = 8000;
constexpr double slowest_coast = 20;

constexpr double taps_per_second = 7;
// A remainder this small, in doublings or view heights, is about a pixel, and is taken in one step.
constexpr double last_step = 1e-3;

}  // namespace

void Camera::start(double now) {
    end_flight();
    // The frame that first shows a gesture must already move.
    if (!moving()) time_ = now - first_frame;
}

void Camera::wheel(double notches, Vec2 position, double now) {
    if (notches == 0 || !std::isfinite(notches)) return;
    start(now);
    velocity_ = {};
    doublings_ += notches * doublings_per_notch;
    anchor_ = position;
}

void Camera::grab(Vec2 position, double now) {
    end_flight();
    velocity_ = {};
    glide_ = {};
    trail_ = {{position, now}};
}

void Camera::drag(Vec2 position, double now) {
    if (!dragging()) return;
    owed_ = owed_ + (position - trail_.back().position);
    trail_.push_back({position, now});
    while (trail_[1].time < now - flick_window) trail_.pop_front();
}

void Camera::release(double now) {
    if (!dragging()) return;
    const Touch first = trail_.front();
    const Touch last = trail_.back();
    anchor_ = last.position;
    trail_.clear();
    if (now - last.time > flick_window || last.time - first.time < shortest_flick) return;
    const Vec2 velocity = (last.position - first.position) * (1 / (now - first.time));
    if (const double speed = length(velocity); speed >= slowest_flick) {
        start(now);
        velocity_ = velocity * std::min(1.0, fastest_flick / speed);
    }
}

void Camera::press_key(int key, Steering steering, double now) {
    start(now);
    velocity_ = {};
    steer(steering, 1);
    keys_[key] = {steering, now};
}

void Camera::release_key(int key) { keys_.erase(key); }

void Camera::steer(Steering steering, double taps) {
    glide_ = glide_ + steering.pan * taps;
    doublings_ += steering.doublings * taps;
    if (steering.doublings != 0) anchor_.reset();
}

void Camera::fly(const View& from, const View& to, double now) {
    stop();
    flight_.emplace(from, to);
    takeoff_ = now;
}

void Camera::let_go() {
    trail_.clear();
    keys_.clear();
}

void Camera::stop() { *this = {}; }

bool Camera::moving() const {
    return flying() || doublings_ != 0 || glide_ != Vec2{} || velocity_ != Vec2{} || !keys_.empty();
}

Vec2 Camera::coast(double seconds) {
    const double kept = std::exp(-seconds / coast_time);
    const Vec2 distance = velocity_ * (coast_time * (1 - kept));
    velocity_ = length(velocity_) * kept < slowest_coast ? Vec2{} : velocity_ * kept;
    return distance;
}

Move Camera::advance(double now, Size size) {
    if (flight_) {
        const Move move{{}, 0, {}, flight_->at(now - takeoff_)};
        if (now - takeoff_ >= flight_->duration()) end_flight();
        return move;
    }
    const double seconds = std::max(0.0, now - time_);
    time_ += seconds;
    for (const auto& [key, held] : keys_) {
        steer(held.steering, std::clamp(now - held.since - hold_delay, 0.0, seconds) * taps_per_second);
    }

    const double kept = std::exp(-seconds / ease_time);
    const double doublings = std::abs(doublings_) * kept < last_step ? doublings_ : doublings_ * (1 - kept);
    const Vec2 glide = length(glide_) * kept < last_step ? glide_ : glide_ * (1 - kept);
    doublings_ -= doublings;
    glide_ = glide_ - glide;

    owed_ = owed_ + glide * size.height + coast(seconds);
    const Vec2 pan{std::round(owed_.x), std::round(owed_.y)};
    owed_ = owed_ - pan;

    // A point that is held stays under the hand while the zoom runs out.
    const Vec2 middle{size.width / 2.0, size.height / 2.0};
    return {pan, doublings, dragging() ? trail_.back().position : anchor_.value_or(middle)};
}

}  // namespace hadal
