// The scenes on the way from one keyframe to the next. A place on it is the share of its FlightPath that is done.
#pragma once

#include "render/film/film.hpp"
#include "render/scene/flight_path.hpp"

namespace hadal {

// What cannot be blended is drawn twice, as each of the two keyframes has it, and cross-faded.
enum class Take : uint8_t { earlier, later };

class Leg {
public:
    // The keyframes outlive it.
    Leg(const Keyframe& from, const Keyframe& to);

    // The seed's velocity at the ends, in the plane for the whole leg. Without this it goes straight.
    void set_seed_velocities(std::optional<WideVec2> first, std::optional<WideVec2> last);

    [[nodiscard]] const Keyframe& from() const { return *from_; }
    [[nodiscard]] const Keyframe& to() const { return *to_; }
    [[nodiscard]] const FlightPath& path() const { return path_; }
    // False if the camera at most turns or stretches.
    [[nodiscard]] bool travels() const { return path_.length() > 0.01; }
    // True if the same points get other samples on the way, as with a moving seed.
    [[nodiscard]] bool morphs() const { return morphs_; }
    [[nodiscard]] bool fades_formula() const { return fades_formula_; }
    [[nodiscard]] bool fades() const { return fades_formula_ || fades_look_; }

    // Along the path from its start: where it crosses over, or its formula changes.
    [[nodiscard]] double slow_place() const;
    // How far the formula has changed, 0 to 1. A deep view means nothing in another formula, so on a long leg that
    // happens where the view is widest.
    [[nodiscard]] double change_at(double share) const;
    // The weight of the later take.
    [[nodiscard]] double fade_at(double share) const;
    [[nodiscard]] View view_at(double share) const;
    // Its limit and range are still those of a keyframe.
    [[nodiscard]] Scene scene_at(double share, Take take) const;

private:
    [[nodiscard]] Stretch stretch_at(double share, const View& view) const;
    [[nodiscard]] Formula formula_at(double share) const;

    const Keyframe* from_;
    const Keyframe* to_;
    FlightPath path_;
    bool fades_formula_;
    bool fades_look_;
    bool morphs_;
    WideVec2 chord_;  // of the seed
    WideVec2 first_velocity_;
    WideVec2 last_velocity_;
};

}  // namespace hadal
