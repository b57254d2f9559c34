#include "render/film/pace.hpp"

#include <cmath>

namespace hadal {
namespace {

// The slow place adds slowing / (1 + (d / slow_width)^2) to the dwell at a distance d. That is a fifth of a long leg.
constexpr double slow_width = 2;
constexpr double length_per_slowing = 25;

}  // namespace

Pace::Pace(double length, double slow_at, const std::vector<double>& dwell)
    : length_(std::max(length, 1e-9)),
      slow_at_(slow_at),
      slowing_(std::max(length / length_per_slowing - 0.2, 0.0)),
      sums_(1, 0.0) {
    dwell_.insert(dwell_.begin() + 1, dwell.begin(), dwell.end());
    for (size_t i = 1; i < dwell_.size(); ++i)
        sums_.push_back(sums_.back() + (dwell_[i - 1] + dwell_[i]) / 2 / static_cast<double>(dwell_.size() - 1));
}

void Pace::set_ramps(double ramp, double first_speed, double last_speed) {
    ramp_ = ramp;
    first_speed_ = first_speed;
    last_speed_ = last_speed;
}

// The speed follows a smooth step along each ramp.
double Pace::ramped(double time) const {
    const auto eased = [&](double since) {  // the integral of 1 - smooth_step
        const double x = std::min(since / ramp_, 1.0);
        return ramp_ * (x - x * x * x + x * x * x * x / 2);
    };
    const double cruise = (1 - ramp_ * (first_speed_ + last_speed_) / 2) / (1 - ramp_);
    return cruise * time + (first_speed_ - cruise) * eased(time) +
           (last_speed_ - cruise) * (ramp_ / 2 - eased(1 - time));
}

double Pace::time_to(double share) const {
    const auto parts = static_cast<double>(dwell_.size() - 1);
    const size_t part = std::min(static_cast<size_t>(share * parts), dwell_.size() - 2);
    const double into = share * parts - static_cast<double>(part);
    const double own = sums_[part] + into * std::lerp(dwell_[part], dwell_[part + 1], into / 2) / parts;
    const double angle = std::atan((share * length_ - slow_at_) / slow_width) + std::atan(slow_at_ / slow_width);
    return own + slowing_ * slow_width * angle / length_;
}

double Pace::rate_at(double end) const {
    const double distance = (end * length_ - slow_at_) / slow_width;
    return time_to(1) / (1 + slowing_ / (1 + distance * distance));
}

double Pace::share_at(double time) const {
    if (time <= 0 || time >= 1) return time <= 0 ? 0 : 1;
    if (slowing_ == 0 && dwell_.size() == 2) return ramped(time);
    const double wanted = ramped(time) * time_to(1);
    double low = 0;
    double high = 1;
    for (int i = 0; i < 56; ++i) {
        const double middle = (low + high) / 2;
        (time_to(middle) < wanted ? low : high) = middle;
    }
    return low;
}

}  // namespace hadal
