#include "render/io/film/simple_films.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/scene/formula_library.hpp"
#include "render/scene/flight_path.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// The scene itself if it is a Julia set, or else the whole Julia set of its centre.
Scene with_seed(Scene scene, const Point& seed) {
    const bool was_julia = scene.formula.julia.has_value();
    scene.formula.julia = seed;
    if (was_julia) return scene;
    scene.view = library_home(scene.formula);
    forget_automatic(scene);
    return scene;
}

}  // namespace

Point seed_of(const Scene& scene) { return scene.formula.julia.value_or(scene.view.center); }

double usual_seconds(const Scene& from, const Scene& to) {
    const double length = FlightPath(from.view, to.view).length();
    return std::round(std::min(4 + 0.4 * length, 2.5 * std::sqrt(length) + 4));
}

Film dive_film(Film settings, const Scene& scene, double seconds) {
    Scene home = scene;
    home.view = library_home(scene.formula);
    if (!(log2_of(scene.view.zoom / home.view.zoom) > 0.01))
        throw InputError("this place is no deeper than home, so there is nothing to dive to");
    const double turn = std::exchange(settings.turn, 0);
    home.view.mirror = scene.view.mirror;
    home.view.rotation += turn;
    forget_automatic(home);
    settings.keyframes = {{.scene = home}, {.scene = scene, .seconds = seconds, .turn = turn}};
    settings.loop = false;
    return settings;
}

Film seed_circle_film(Film settings, const Scene& scene, const Decimal& radius, double seconds) {
    if (!(radius.wide() > WideDouble(0))) throw InputError("the circle's radius must be above zero");
    const Point middle = seed_of(scene);
    const Scene start = with_seed(scene, {middle.re + radius, middle.im});
    settings.keyframes = {{.scene = start, .seconds = seconds, .easing = Easing::linear, .circle = radius}};
    settings.loop = true;
    return settings;
}

Film seed_path_film(Film settings, const Scene& scene, std::span<const Point> seeds, double seconds) {
    if (std::ranges::adjacent_find(seeds, std::not_equal_to()) == seeds.end())
        throw InputError("a path needs at least two places with different seeds");
    if (seeds.size() > max_keyframes) throw InputError(fmt::format("a path has at most {} places", max_keyframes));
    const auto legs = static_cast<double>(seeds.size() - (settings.loop ? 0 : 1));
    const Scene julia = with_seed(scene, seed_of(scene));
    settings.keyframes.clear();
    for (const Point& seed : seeds)
        settings.keyframes.push_back({.scene = with_seed(julia, seed), .seconds = seconds / legs});
    return settings;
}

Film tour_film(Film settings, std::span<const Scene> places) {
    constexpr double pause = 1.5;
    if (places.size() < 2) throw InputError("a tour needs at least two places");
    settings.keyframes.clear();
    for (const Scene* before = &places.back(); const Scene& place : places) {
        settings.keyframes.push_back({.scene = place, .seconds = usual_seconds(*before, place), .hold = pause});
        before = &place;
    }
    return settings;
}

}  // namespace hadal
