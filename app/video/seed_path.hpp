// How the seed of a Julia set moves in a video.
#pragma once

#include <variant>

#include "render/scene/scene.hpp"

namespace hadal {

// Once round, anticlockwise from the right.
struct SeedCircle {
    Point center;
    Decimal radius;
};

// Smoothly through every stop, with equal time between them. An open tour starts and ends at rest.
struct SeedTour {
    std::vector<Point> stops;
    bool closed = false;
};

using SeedPath = std::variant<SeedCircle, SeedTour>;

constexpr int max_tour_stops = 1000;

// Throws InputError if the path goes nowhere or is past a limit.
void validate(const SeedPath& path);
// A closed path stops one frame short of its start, so that the video loops.
Point seed_at(const SeedPath& path, int frame, int frames);
// One line that differs between any two paths.
std::string describe(const SeedPath& path);

// A Julia set's seed, or else the centre of the view.
Point seed_of(const Scene& scene);
// The scene itself if it is a Julia set, or else the whole Julia set of its centre.
Scene julia_scene(Scene scene);

}  // namespace hadal
