#include "render/deep/auto_stretch.hpp"

#include "render/deep/derived/orbit_start.hpp"
#include "render/deep/finder/ball.hpp"

namespace hadal {

// The picture is a copy of the dynamical plane, seen through the derivative of z by the point. The stretch undoes that
// matrix's own at the step where the view has become as large as the features it meets, or where the orbit ends.
Stretch automatic_stretch(const View& view, const Formula& formula, uint64_t limit, BuildControl& control) {
    ViewInputs inputs = limit_alone(limit);
    inputs[static_cast<size_t>(ViewInput::center)] = plain(view.center);
    const OrbitGraph graph(formula, inputs);
    if (graph.is_holomorphic) return {};

    Ball ball(graph, view, WideDouble(2) / view.zoom);
    for (uint64_t n = 0; n < limit; ++n) {
        control.count_unstored_step();
        const std::optional<BallStep> step = ball.step();
        if (!step || step->holds_critical_point || ball.reach() > WideDouble(4)) break;
    }
    return turned_back(stretch_of(ball.by_point().inverted().shape), view.rotation);
}

}  // namespace hadal
