// What the two finders, that for z^2 + c and that for any graph, have in common.
#pragma once

#include "render/scene/view.hpp"

namespace hadal {

struct FoundMinibrot {
    uint64_t period = 0;
    Point nucleus;           // where the cycle holds a critical point, to about 24 digits below `size`
    WideDouble size;         // its scale against the set of z^power + c, or of that with the formula's folds
    WideDouble symmetric;    // the distance from which on the shapes round it repeat `power` times
    double orientation = 0;  // degrees by which it is turned against that set
    Stretch stretch{};       // for a view that is not rotated
    double power = 2;        // the step's, at that critical point
    bool bulb = false;       // it sits on another component, so it is round and has no cusp
};

// One step of a small disc of points, followed to first order.
struct BallStep {
    WideDouble slope;                   // the size of the next step's derivative
    bool holds_critical_point = false;  // so a nucleus may lie in the disc
};

constexpr int nucleus_guard_bits = 128;
constexpr int nucleus_settled_log2 = -48;  // Newton's last move, of the size; the error after it is its square
constexpr int most_nucleus_rounds = 64;
// An orbit has fallen into a cycle once its derivative by its first value has shrunk this far.
constexpr int fallen_log2 = -64;

// The point, rounded to 24 digits below `size`.
inline Point rounded_nucleus(const BigFloat& re, const BigFloat& im, WideDouble size) {
    const int places = 24 - static_cast<int>(std::floor(log10_of(size)));
    return {Decimal::rounded(re, places), Decimal::rounded(im, places)};
}

}  // namespace hadal
