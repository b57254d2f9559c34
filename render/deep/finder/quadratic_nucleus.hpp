// The tuned forms of Ball and find_nucleus, for z^2 + c.
#pragma once

#include <optional>

#include "render/deep/finder/found_minibrot.hpp"
#include "render/deep/orbit.hpp"
#include "render/deep/steppers/stepper.hpp"

namespace hadal {

class QuadraticBall {
public:
    QuadraticBall(const Point& center, WideDouble radius);

    // Nothing once the centre's orbit has escaped, or has fallen into a cycle.
    std::optional<BallStep> step();

private:
    WideDouble radius_;
    std::unique_ptr<Stepper> stepper_;
    WideComplex<double> by_c_{{1, 0}, 0};
    WideComplex<double> by_z_{{1, 0}, 0};
};

// Starts at `guess`, which is known to `resolution`. The period that comes out is the true one, which may be lower than
// the one asked for. Gives nothing if the method does not settle. Throws Cancelled, and counts its steps in `control`.
std::optional<FoundMinibrot> find_quadratic_nucleus(const Point& guess, WideDouble resolution, uint64_t period,
                                                    BuildControl& control);

}  // namespace hadal
