// What a film shows at each time, but for the automatic values.
#pragma once

#include <memory>

#include "render/film/leg.hpp"
#include "render/film/pace.hpp"

namespace hadal {

// A place on the leg to a keyframe. The keyframe's hold has a share of 1.
struct FilmPlace {
    size_t leg = 0;
    double share = 1;
};

// One of the one or two scenes that are mixed in a frame.
struct WeightedScene {
    Scene scene;
    double weight = 1;
    Take take = Take::earlier;
};

class FilmPath {
public:
    // The film is valid and has a keyframe. `dwells` are for each leg, as Pace takes them.
    explicit FilmPath(Film film, const std::vector<std::vector<double>>& dwells = {});

    [[nodiscard]] const Film& film() const { return *film_; }
    [[nodiscard]] double duration() const { return arrivals_.back(); }
    // One for each keyframe. Without a loop, the first goes from its keyframe to the same.
    [[nodiscard]] const std::vector<Leg>& legs() const { return legs_; }
    // The keyframe at which a leg begins.
    [[nodiscard]] size_t start_of(size_t leg) const;

    [[nodiscard]] FilmPlace place_at(double time) const;
    [[nodiscard]] std::vector<WeightedScene> scenes_at(double time) const;
    // The most that any leg zooms or pans in a second, in a FlightPath's units, or turns, in radians.
    [[nodiscard]] double top_speed() const;

private:
    // The legs to a keyframe and from it, if the film passes it without a pause.
    [[nodiscard]] std::optional<std::pair<size_t, size_t>> flow_through(size_t key) const;
    // The speeds of those two legs there, as Pace takes them.
    [[nodiscard]] std::pair<double, double> speeds_at(size_t key) const;
    [[nodiscard]] std::optional<WideVec2> seed_velocity_at(size_t key) const;

    std::shared_ptr<const Film> film_;  // the legs point into it
    std::vector<double> arrivals_;
    std::vector<Leg> legs_;
    std::vector<Pace> paces_;
};

}  // namespace hadal
