// A film with its automatic values: the iteration limit, the colour range and the adaptive pace.
//
// They come from surveys, which are small renders that the caller makes on request. A leg has one for about each octave
// of zoom, and a frame gets a smooth blend of the nearest. So a frame depends only on its time.
#pragma once

#include <map>
#include <span>

#include "render/color/pixel.hpp"
#include "render/film/film_path.hpp"

namespace hadal {

struct FilmSurvey {
    enum class Kind : uint8_t { keyframe, values, richness };

    Kind kind = Kind::keyframe;
    size_t leg = 0;
    Take take = Take::earlier;
    int station = 0;  // along the leg
    auto operator<=>(const FilmSurvey&) const = default;
};

class SurveyedFilm {
public:
    // As FilmPath takes it.
    explicit SurveyedFilm(Film film) : path_(std::move(film)) {}
    // Takes an edited film, and keeps the surveys if it has the same scenes.
    void adopt(Film film);

    // Its pace is final once no survey is missing at some time.
    [[nodiscard]] const FilmPath& path() const { return path_; }

    struct Moment {
        std::vector<WeightedScene> scenes;
        std::optional<FilmSurvey> missing;  // if there is one, automatic values are left open
    };
    [[nodiscard]] Moment at(double time) const;

    // What to render for a survey.
    [[nodiscard]] Scene scene_of(const FilmSurvey& survey) const;
    [[nodiscard]] Size size_of(const FilmSurvey& survey) const;
    [[nodiscard]] static bool needs_pixels(const FilmSurvey& survey) {
        return survey.kind == FilmSurvey::Kind::richness;
    }
    // `filled` is that scene with its automatic values.
    void store(const FilmSurvey& survey, const Scene& filled, std::span<const Pixel> pixels);

private:
    struct Result {
        uint64_t limit = 0;
        CountRange range;
        double richness = 0;
    };
    class Blender;

    [[nodiscard]] int last_station(FilmSurvey::Kind kind, size_t leg) const;
    [[nodiscard]] std::optional<FilmSurvey> missing_richness() const;
    void settle_pace();

    FilmPath path_;
    std::map<FilmSurvey, Result> results_;
    bool has_pace_ = !path_.film().adaptive_pace;
};

}  // namespace hadal
