// Cuts a film into the stretches that one exponential map can draw, and those between them.
#pragma once

#include <functional>

#include "render/film/film_path.hpp"

namespace hadal {

// A map serves frames whose middle is no further from its pole than this, in heights of the frame.
constexpr double most_off_pole = 0.22;

// The pictures from `first` to before `end`.
struct Shot {
    int64_t first = 0;
    int64_t end = 0;
    // The keyframe whose centre is the pole. The pictures then only zoom out from its view, turn and recolour.
    std::optional<size_t> pole{};
};

// For `count` pictures, whose times do not fall.
std::vector<Shot> shots_of(const FilmPath& path, int64_t count, const std::function<double(int64_t)>& time_of);

// A formula that reads the view is another fractal in each frame.
bool reads_view(const Formula& formula);

}  // namespace hadal
