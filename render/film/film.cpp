#include "render/film/film.hpp"

#include <fmt/format.h>

#include "render/system/error.hpp"

namespace hadal {
namespace {

// Written so that NaN fails.
void require_range(std::string_view title, double value, double least, double most) {
    if (!(value >= least && value <= most))
        throw InputError(fmt::format("{} must be from {:.0f} to {:.0f}, not {}", title, least, most, value));
}

void validate_turn(double degrees) {
    if (!(std::abs(degrees) <= max_turn))
        throw InputError(fmt::format("a turn is at most {:.0f} degrees either way, not {}", double{max_turn}, degrees));
}

void validate_circle(const Keyframe& key) {
    if (key.circle == Decimal()) return;
    if (!key.scene.formula.julia) throw InputError("only a Julia set's seed can go round a circle");
    if (!(key.circle.wide() > WideDouble(0)) || log10_of(key.circle.wide()) < -max_zoom_log10)
        throw InputError(fmt::format("the circle's radius must be at least 1e-{}", max_zoom_log10));
    const double radius = key.circle.to_double();
    if (!(length(plain(*key.scene.formula.julia) - Vec2{radius, 0}) + radius <= max_seed))
        throw InputError(fmt::format("the seed must stay within {} of the origin", max_seed));
}

void validate_keyframe(const Keyframe& key) {
    require_range("the seconds", key.seconds, 0, max_frames);
    require_range("the hold", key.hold, 0, max_frames);
    validate_turn(key.turn);
    if (key.title.size() > max_title_bytes)
        throw InputError(fmt::format("a title has at most {} bytes", max_title_bytes));
    validate_circle(key);
    validate(key.scene);
}

}  // namespace

std::vector<double> arrivals(const Film& film) {
    std::vector<double> times;
    double time = 0;
    for (const Keyframe& key : film.keyframes) {
        time += times.empty() ? 0 : key.seconds;
        times.push_back(time);
        time += key.hold;
    }
    times.push_back(time + (film.loop && !film.keyframes.empty() ? film.keyframes.front().seconds : 0));
    return times;
}

double duration(const Film& film) { return arrivals(film).back(); }

void set_duration(Film& film, double seconds) {
    if (duration(film) == 0) film.keyframes.back().hold = 1;
    const double before = duration(film);
    for (Keyframe& key : film.keyframes) {
        const bool has_leg = film.loop || &key != film.keyframes.data();
        if (has_leg) key.seconds = key.seconds / before * seconds;
        key.hold = key.hold / before * seconds;
    }
}

void validate(const Film& film) {
    if (film.keyframes.size() > max_keyframes)
        throw InputError(fmt::format("a film has at most {} keyframes", max_keyframes));
    if (std::min(film.size.width, film.size.height) < 1 || std::max(film.size.width, film.size.height) > max_film_side)
        throw InputError(fmt::format("a video has 1 to {} pixels a side", max_film_side));
    require_range("the frames a second", film.fps, 1, max_fps);
    validate_turn(film.turn);
    require_range("the cycling", film.cycling, -max_cycling, max_cycling);
    require_range("the audio's start", film.audio_start, 0, max_frames);
    for (size_t i = 0; i < film.keyframes.size(); ++i) {
        try {
            validate_keyframe(film.keyframes[i]);
        } catch (const InputError& error) {
            throw InputError(fmt::format("keyframe {}: {}", i + 1, error.what()));
        }
    }
}

}  // namespace hadal
