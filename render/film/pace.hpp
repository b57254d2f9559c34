// How a leg's time is spread over its way.
#pragma once

#include <algorithm>
#include <vector>

namespace hadal {

// From 0 to 1, with no slope at either end, and level beyond them.
inline double smooth_step(double x) {
    x = std::clamp(x, 0.0, 1.0);
    return x * x * (3 - 2 * x);
}

// Takes a share of the time to a share of the way. Its speed is continuous.
//
// Within the leg each place has a dwell: the time spent on a unit of the way. The ends have ramps, along which the
// speed goes from that of the keyframes to the cruise and back.
class Pace {
public:
    Pace() = default;
    // `length` and `slow_at` are in a FlightPath's units, from its start. A long leg lingers at `slow_at`, where it
    // would otherwise cross from one place to the other in an instant. `dwell` is for evenly spaced places between the
    // ends, and has a mean of about 1.
    Pace(double length, double slow_at, const std::vector<double>& dwell);

    // Each ramp takes `ramp` of the time, at most half. The speeds are 0 for rest, up to 1 for the mean.
    void set_ramps(double ramp, double first_speed, double last_speed);

    [[nodiscard]] double share_at(double time) const;
    // Shares of the way for a share of the time, at an end (0 or 1) whose speed is 1.
    [[nodiscard]] double rate_at(double end) const;

private:
    [[nodiscard]] double ramped(double time) const;
    // The integral of the dwell.
    [[nodiscard]] double time_to(double share) const;

    double length_ = 1;
    double slow_at_ = 0;
    double slowing_ = 0;
    std::vector<double> dwell_{1, 1};  // with the ends
    std::vector<double> sums_{0, 1};   // its integral up to each
    double ramp_ = 0.5;
    double first_speed_ = 1;
    double last_speed_ = 1;
};

}  // namespace hadal
