#include "app/video/seed_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "render/io/scene/formula_library.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// With the digits of a double, on the scale of `reach`.
Point moved(const Point& from, WideVec2 offset, WideDouble reach) {
    if (reach == WideDouble(0)) return from;
    const int places = std::clamp(16 - static_cast<int>(log10_of(reach)), 0, max_places);
    return {from.re + Decimal::rounded(offset.x, places), from.im + Decimal::rounded(offset.y, places)};
}

Point on_circle(const SeedCircle& circle, double share) {
    const double angle = 2 * std::numbers::pi * share;
    const WideDouble radius = circle.radius.wide();
    return moved(circle.center, {radius * std::cos(angle), radius * std::sin(angle)}, radius);
}

const Point& stop_of(const SeedTour& tour, int index) {
    const auto count = static_cast<int>(tour.stops.size());
    return tour.stops[tour.closed ? (index + count) % count : std::clamp(index, 0, count - 1)];
}

// Catmull-Rom's velocity, slowed to suit the shorter of the two legs, which the seed would otherwise overshoot.
WideVec2 velocity_at(const SeedTour& tour, int index) {
    const WideVec2 in = difference(stop_of(tour, index), stop_of(tour, index - 1));
    const WideVec2 out = difference(stop_of(tour, index + 1), stop_of(tour, index));
    const WideDouble shorter = std::min(length(in), length(out));
    return shorter == WideDouble(0) ? WideVec2{} : (in + out) * (shorter / (length(in) + length(out)));
}

Point on_tour(const SeedTour& tour, int frame, int frames) {
    const int64_t legs = std::ssize(tour.stops) - (tour.closed ? 0 : 1);
    const int steps = std::max(frames - (tour.closed ? 0 : 1), 1);
    const auto leg = static_cast<int>(frame * legs / steps);
    const double t = static_cast<double>(frame * legs % steps) / steps;
    const WideVec2 chord = difference(stop_of(tour, leg + 1), stop_of(tour, leg));
    // Hermite's cubic, measured from the leg's start.
    const WideVec2 offset = chord * WideDouble(t * t * (3 - 2 * t)) +
                            velocity_at(tour, leg) * WideDouble(t * (1 - t) * (1 - t)) +
                            velocity_at(tour, leg + 1) * WideDouble(t * t * (t - 1));
    return moved(stop_of(tour, leg), offset, length(chord));
}

std::string text_of(const Point& point) { return " (" + point.re.to_string() + ", " + point.im.to_string() + ")"; }

}  // namespace

void validate(const SeedPath& path) {
    const std::string too_far = fmt::format("the seed must stay within {} of the origin", max_seed);
    if (const auto* circle = std::get_if<SeedCircle>(&path)) {
        if (!(circle->radius.wide() > WideDouble(0)) || log10_of(circle->radius.wide()) < -max_zoom_log10) {
            throw InputError(fmt::format("the circle's radius must be at least 1e-{}", max_zoom_log10));
        }
        if (!(length(plain(circle->center)) + circle->radius.to_double() <= max_seed)) throw InputError(too_far);
        return;
    }
    const std::vector<Point>& stops = std::get<SeedTour>(path).stops;
    if (stops.size() > max_tour_stops) throw InputError(fmt::format("a path has at most {} places", max_tour_stops));
    if (std::ranges::adjacent_find(stops, std::not_equal_to()) == stops.end()) {
        throw InputError("a path needs at least two places with different seeds");
    }
    if (std::ranges::any_of(stops, [](const Point& stop) { return length(plain(stop)) > max_seed; })) {
        throw InputError(too_far);
    }
}

Point seed_at(const SeedPath& path, int frame, int frames) {
    if (const auto* circle = std::get_if<SeedCircle>(&path)) return on_circle(*circle, 1.0 * frame / frames);
    return on_tour(std::get<SeedTour>(path), frame, frames);
}

std::string describe(const SeedPath& path) {
    if (const auto* circle = std::get_if<SeedCircle>(&path)) {
        return "a circle of radius " + circle->radius.to_scientific() + " round" + text_of(circle->center);
    }
    const auto& tour = std::get<SeedTour>(path);
    std::string text = tour.closed ? "a loop through" : "a path through";
    for (const Point& stop : tour.stops) text += text_of(stop);
    return text;
}

Point seed_of(const Scene& scene) { return scene.formula.julia.value_or(scene.view.center); }

Scene julia_scene(Scene scene) {
    if (scene.formula.julia) return scene;
    scene.formula.julia = scene.view.center;
    scene.view = library_home(scene.formula);
    forget_automatic(scene);
    return scene;
}

}  // namespace hadal
