// The way from one view to another, at any depth: out as far as needed, across, and in.
#pragma once

#include "render/scene/view.hpp"

namespace hadal {

// With the view's height as a third axis, the way on which the picture moves least is a half circle (van Wijk and
// Nuij): at s along it, the position goes as tanh(s) and the height as 1 / cosh(s). So it is widest at s = 0, and far
// from there s is the natural logarithm of the zoom, but for a constant.
class FlightPath {
public:
    FlightPath(View from, View to);

    [[nodiscard]] const View& from() const { return from_; }
    [[nodiscard]] const View& to() const { return to_; }
    // s at the two ends.
    [[nodiscard]] double first() const { return first_; }
    [[nodiscard]] double last() const { return last_; }
    [[nodiscard]] double length() const { return last_ - first_; }

    [[nodiscard]] WideDouble zoom_at(double s) const;
    [[nodiscard]] Point center_at(double s, int places) const;

private:
    View from_;
    View to_;
    WideVec2 way_;  // between the centres
    double first_ = 0;
    double last_ = 0;
};

}  // namespace hadal
