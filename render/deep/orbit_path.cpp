#include "render/deep/orbit_path.hpp"

#include <algorithm>
#include <deque>

#include "render/deep/cycle_stepper.hpp"

namespace hadal {

OrbitPath trace_orbit(const Formula& formula, const Point& point, WideDouble spacing, uint64_t limit,
                      BuildControl& control) {
    constexpr double escape_radius = 256;
    const Point start = formula.julia ? point : Point{};
    const Point c = formula.julia.value_or(point);
    const OrbitSpec spec{formula, start, c, 0, !formula.julia, {}, {}, limit};
    // Near 0 a step raises the distance between neighbours to its power, and in a Julia set no c holds them apart.
    const int squeeze = formula.julia ? std::ranges::max(formula.steps, {}, &Step::power).power : 1;
    const int bits = 64 + squeeze * std::max(0, -spacing.exponent);

    CycleStepper stepper(spec);
    OrbitPath path;
    path.head.push_back(plain(start));
    path.escaped = length(plain(start)) > escape_radius;
    std::deque<Vec2> tail;
    while (path.steps < limit && !path.escaped) {
        control.check();
        const Vec2 z = joined(stepper.step(path.steps++ % formula.steps.size(), bits)).plain();
        path.escaped = length(z) > escape_radius;
        if (path.head.size() < OrbitPath::kept) {
            path.head.push_back(z);
        } else {
            tail.push_back(z);
            if (tail.size() > OrbitPath::kept) tail.pop_front();
        }
    }
    path.tail.assign(tail.begin(), tail.end());
    return path;
}

}  // namespace hadal
