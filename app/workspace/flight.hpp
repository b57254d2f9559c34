// The window's quick flight from one view to another.
#pragma once

#include "render/scene/flight_path.hpp"

namespace hadal {

class Flight {
public:
    static constexpr double longest = 5;  // seconds

    Flight(View from, View to) : path_(std::move(from), std::move(to)) {}

    // Seconds; it grows with the logarithm of the way's length.
    [[nodiscard]] double duration() const;
    // The view this long after the start: from `duration` on, exactly the target.
    [[nodiscard]] View at(double seconds) const;

private:
    FlightPath path_;
};

}  // namespace hadal
