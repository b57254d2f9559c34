#include "render/film/surveyed_film.hpp"

#include "render/io/film/simple_films.hpp"
#include "tests/film/films.hpp"

namespace hadal::test {
namespace {

// `survey` fills in the scene, and may change its pixels.
Scene surveyed_at(SurveyedFilm& film, double time,
                  const std::function<void(const FilmSurvey&, Scene&, std::vector<Pixel>&)>& survey) {
    while (const auto missing = film.at(time).missing) {
        Scene scene = film.scene_of(*missing);
        std::vector<Pixel> pixels(SurveyedFilm::needs_pixels(*missing) ? film.size_of(*missing).area() : 0);
        survey(*missing, scene, pixels);
        film.store(*missing, scene, pixels);
    }
    return film.at(time).scenes.at(0).scene;
}

TEST(SurveyedFilm, TheRangeAndTheLimitMoveSmoothlyThroughAbruptSurveys) {
    Scene scene = place("-0.5", "0", "380");  // eight octaves from home
    scene.iterations.limit = 4096;
    scene.look.range = {true, 9000, 50, 3};
    constexpr std::array<double, 8> starts{2, 5, 9, 4000, 4100, 4200, 0, 8000};
    constexpr std::array<double, 8> spans{2, 3, 4, 2000, 20, 30, 1, 40};  // nothing escapes at station 6
    constexpr std::array<uint64_t, 8> limits{1024, 1024, 1024, 1U << 20U, 4096, 4096, 4096, 4096};
    const auto survey = [&](const FilmSurvey& asked, Scene& filled, std::vector<Pixel>&) {
        filled.iterations.limit = limits.at(asked.station);
        filled.look.range = {true, starts.at(asked.station), spans.at(asked.station)};
    };
    Film dive = dive_film({}, scene, 1);
    dive.keyframes[1].easing = Easing::linear;
    SurveyedFilm film(dive);
    EXPECT_EQ(surveyed_at(film, 1, survey), scene);
    EXPECT_EQ(surveyed_at(film, 3.0 / 8, survey).iterations.limit, 1U << 20U);

    constexpr int steps = 8000;
    Scene last = surveyed_at(film, 0, survey);
    for (int step = 1; step <= steps; ++step) {
        const Scene next = surveyed_at(film, static_cast<double>(step) / steps, survey);
        ASSERT_NO_THROW(validate(next));
        ASSERT_NEAR(next.look.range.span / last.look.range.span, 1, 0.01) << step;
        ASSERT_NEAR(next.look.range.start, last.look.range.start, 0.2 * last.look.range.span) << step;
        ASSERT_GE(next.look.range.start, last.look.range.start - 1e-9) << step;
        ASSERT_NEAR(static_cast<double>(next.iterations.limit) / static_cast<double>(last.iterations.limit), 1, 0.01);
        last = next;
    }
}

TEST(SurveyedFilm, TheAdaptivePaceSlowsWhereThePictureIsRich) {
    const auto survey = [](const FilmSurvey&, Scene& filled, std::vector<Pixel>& pixels) {
        filled.iterations.limit = 1000;
        filled.look.range = {true, 1, 10};
        const double depth = log10_of(filled.view.zoom);
        for (size_t i = 0; depth > 40 && depth < 60 && i < pixels.size(); i += 2) pixels[i].green = 200;
    };
    const auto rich_tenths = [&](bool adaptive) {
        SurveyedFilm film(dive_film({.adaptive_pace = adaptive}, place("-0.5", "0", "1e100"), 60));
        int tenths = 0;
        for (int tenth = 0; tenth < 600; ++tenth)
            tenths += std::abs(log10_of(surveyed_at(film, tenth / 10.0, survey).view.zoom) - 50) < 10 ? 1 : 0;
        return tenths;
    };
    EXPECT_NEAR(rich_tenths(false), 106, 3);
    EXPECT_GT(rich_tenths(true), 300);
}

}  // namespace
}  // namespace hadal::test
