// The films that need no editing. Each takes the `settings` of a film, and gives it keyframes in place of its own.
// They throw InputError if the film would go nowhere.
#pragma once

#include <span>

#include "render/film/film.hpp"

namespace hadal {

// From the formula's home, upright and unstretched. It begins turned back by the settings' turn.
Film dive_film(Film settings, const Scene& scene, double seconds);
// The seed goes once round the scene's, anticlockwise from the right.
Film seed_circle_film(Film settings, const Scene& scene, const Decimal& radius, double seconds);
// Smoothly through the seeds, with equal time between them, and back to the first if the settings loop.
Film seed_path_film(Film settings, const Scene& scene, std::span<const Point> seeds, double seconds);
// From place to place, with a pause at each.
Film tour_film(Film settings, std::span<const Scene> places);

// The seconds that suit the leg between two scenes.
double usual_seconds(const Scene& from, const Scene& to);
// A Julia set's seed, or else the centre of the view.
Point seed_of(const Scene& scene);

}  // namespace hadal
