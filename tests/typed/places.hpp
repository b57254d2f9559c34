// Finds deep places worth checking, in any formula.
#pragma once

#include "render/plan/render_context.hpp"
#include "render/scene/scene.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {

// Zooms in to 10^`depth` by small pictures, each time on a part that has many different counts, and low ones, so that
// orbits stay short. Where the detail gives out it follows an edge between two counts. The limit rises as it must.
// False if a picture had only one count; the scene is then at that picture.
bool dive(const RenderContext& context, Scene& scene, double depth, Dice& dice);

// These solve to `places` decimal places by Newton's method in the plane, so the formula need not be analytic.

// A point in or near the scene's view whose orbit meets `target`, soon after the view's orbits have spread.
std::optional<Point> point_that_reaches(const Scene& scene, const Point& target, int places);
// The point near `guess` whose z, after `steps`, comes again after `period` more: a Misiurewicz point, round which
// there is detail at every depth. Throws if there is none.
Point point_that_repeats(const Formula& formula, Point guess, int steps, int period, int places);

}  // namespace hadal::test
