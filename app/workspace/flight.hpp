// The way from one view to another, at any depth: out as far as needed, across, and in.
#pragma once

#include "render/scene/view.hpp"

namespace hadal {

// With the view's height as a third axis, the way on which the picture moves least is a half circle (van Wijk and
// Nuij): at s along it, the position goes as tanh(s) and the height as 1 / cosh(s).
class Flight {
public:
    static constexpr double longest = 5;  // seconds

    Flight(View from, View to);

    // Seconds; it grows with the logarithm of the way's length.
    [[nodiscard]] double duration() const;
    // The view this long after the start: from `duration` on, exactly the target.
    [[nodiscard]] View at(double seconds) const;

private:
    View from_;
    View to_;
    WideVec2 way_;      // between the centres
    double first_ = 0;  // s at the start
    double last_ = 0;   // s at the end
};

}  // namespace hadal
