// The camera's way and all that moves with it.
#include "render/film/blending.hpp"
#include "render/film/shots.hpp"
#include "render/io/film/simple_films.hpp"
#include "render/scene/layers.hpp"
#include "tests/film/films.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {
namespace {

constexpr Size screen{1920, 1080};

double zoom_rate(const FilmPath& path, double time, double step) {
    return log2_of(scene_of(path, time + step).view.zoom / scene_of(path, time).view.zoom) / step;
}

TEST(Film, ALongerDurationLeavesTheFirstKeyframesUnusedTravel) {
    Film film{.keyframes = {{default_scene()}, {default_scene()}}};
    film.keyframes[0].seconds = 1000;
    film.keyframes[1].seconds = 0.1;
    set_duration(film, 9000);
    EXPECT_DOUBLE_EQ(duration(film), 9000);
    EXPECT_EQ(film.keyframes[0].seconds, 1000);
}

TEST(FilmPath, ADiveGoesFromAnUprightHomeToTheSceneAndNeverBack) {
    for (const double factor : {1.0, 50.0, 0.1}) {
        Scene scene = place("-1.25", "0.03", factor == 1 ? "1e5000" : "1e9");
        scene.view.rotation = 700;
        scene.view.stretch = {factor, factor == 1 ? 0.0 : 65.0};
        const FilmPath path(dive_film({.turn = 90}, scene, 60));
        View home = home_view({});
        home.rotation = 90;
        EXPECT_EQ(scene_of(path, 0).view, home);
        EXPECT_EQ(scene_of(path, 60), scene);
        double turned = 0;
        View view = home;
        for (int frame = 1; frame <= 1200; ++frame) {
            const View next = scene_of(path, frame / 20.0).view;
            ASSERT_GT(next.zoom, view.zoom) << frame;
            ASSERT_LT(largest_gain(inverse(transform(view)) * transform(next)), 1.05) << frame;
            ASSERT_LT(length(position_of(next, {100, 100}, scene.view.center) - Vec2{50, 50}), 29) << frame;
            turned += std::remainder(view.rotation - next.rotation, 360);
            view = next;
        }
        EXPECT_NEAR(turned, 110, 1e-6);
    }
    EXPECT_THROW(dive_film({}, default_scene(), 10), InputError);
}

// The rate changes by a tenth as much over a tenth of the step only where it is continuous.
TEST(FilmPath, TheZoomsRateIsContinuousThroughKeyframesHoldsAndLoops) {
    Dice dice;
    int passed_at_speed = 0;
    for (int round = 0; round < 40; ++round) {
        const std::string digits = dice.digits(1000);
        Film film;
        film.loop = dice.flag();
        std::vector<std::vector<double>> dwells;
        for (int k = 0; k < 4; ++k) {
            const int depth = round % 2 == 0 ? (k + 1) * dice.whole(200, 250) : dice.whole(1, 1000);
            const std::string own = dice.whole(0, 3) == 0 ? dice.digits(1000) : digits;
            film.keyframes.push_back({place("-0.7" + own, "0.1", ("1e" + std::to_string(depth)).c_str()),
                                      dice.real(3, 30), dice.whole(0, 4) == 0 ? 1.0 : 0.0});
            dwells.push_back({dice.real(0.3, 2.5), dice.real(0.3, 2.5)});
        }
        const FilmPath path(film, dwells);
        const std::vector<double> times = arrivals(film);
        for (size_t k = 0; k < 4; ++k) {
            EXPECT_EQ(scene_of(path, times[k]), film.keyframes[k].scene);
            constexpr double step = 1e-5;
            const double before = zoom_rate(path, times[k] - step, step);
            const double after = zoom_rate(path, times[k], step);
            ASSERT_NEAR(before, after, 0.01 + 0.001 * std::abs(after)) << round << " " << k;
            passed_at_speed += std::abs(after) > 5 ? 1 : 0;
        }
        for (int probe = 0; probe < 40; ++probe) {
            const double time = dice.real(0, times.back());
            // These films reach 400 doublings a second, so the step is short.
            ASSERT_NEAR(zoom_rate(path, time, 2e-6), zoom_rate(path, time + 2e-6, 2e-6), 0.1) << round << " " << time;
        }
    }
    EXPECT_GT(passed_at_speed, 10);
}

TEST(FilmPath, NothingDriftsOrJittersAt1e1000) {
    const std::string digits(1000, '3');
    const Scene from = place("-0.7" + digits, "0.1" + digits, "1e1000");
    Scene to = from;
    to.view = panned(from.view, screen, {3000, 1000});
    const FilmPath across(film_through({from, to}, 10));
    const auto seen_at = [&](int frame) {
        return position_of(scene_of(across, frame / 60.0).view, screen, to.view.center);
    };
    for (int frame = 0; frame + 3 <= 600; ++frame) {
        const Vec2 jerk = seen_at(frame + 3) - (seen_at(frame + 2) - seen_at(frame + 1)) * 3.0 - seen_at(frame);
        ASSERT_LT(length(jerk), 0.01) << frame;
    }
    EXPECT_LT(scene_of(across, 5).view.zoom, from.view.zoom * 0.5);

    // Far from the top of a flight, the nearer place stays in the middle.
    to = place("0.2" + digits, "0", "1e700");
    const FilmPath far(film_through({from, to}, 60));
    for (const double time : {0.1, 3.0, 12.0, 52.0, 59.9}) {
        const Vec2 seen = position_of(scene_of(far, time).view, screen, (time < 30 ? from : to).view.center);
        EXPECT_LT(length(seen - Vec2{960, 540}), 1e-6) << time;
    }
    int wide_tenths = 0;
    for (int tenth = 0; tenth < 600; ++tenth)
        wide_tenths += scene_of(far, tenth / 10.0).view.zoom < WideDouble(30) ? 1 : 0;
    EXPECT_GT(wide_tenths, 30) << "it must not cross over in an instant";
}

TEST(FilmPath, NumbersAndGradientsBlend) {
    Scene from = place("0", "0", "1");
    set_typed(from.formula, TypedFormula("param a = 1\nstart z = 0\nz = z^2 + a*z^3 + c"));
    from.look.palette.stops = {{0, {255, 0, 0}}, {0.5, {255, 0, 0}}};
    Scene to = from;
    to.formula.typed->set_parameter("a", parse_complex("3+2i"));
    to.look.density = 4 * from.look.density;
    to.look.offset = from.look.offset + 3;
    to.look.layers[0].opacity = 0.5;
    edit_basic_layer(from.look, Colouring::relief, [](Layer& layer) { layer.light_angle = 350; });
    edit_basic_layer(to.look, Colouring::relief, [](Layer& layer) { layer.light_angle = 30; });
    to.look.palette.stops = {{0.1, {0, 0, 255}}};
    const std::vector<WeightedScene> middle = FilmPath(film_through({from, to}, 2)).scenes_at(1);
    ASSERT_EQ(middle.size(), 1);
    const Look& look = middle[0].scene.look;
    EXPECT_EQ(middle[0].scene.formula.typed->parameters()[0].value, parse_complex("2+1i"));
    EXPECT_DOUBLE_EQ(look.density, 2 * from.look.density);
    EXPECT_DOUBLE_EQ(look.offset, from.look.offset + 1.5);
    EXPECT_DOUBLE_EQ(look.layers[0].opacity, 0.75);
    EXPECT_DOUBLE_EQ(basic_layer(look, Colouring::relief).light_angle, 370);
    for (const Stop& stop : look.palette.stops)
        EXPECT_EQ(stop.color, (Srgb8{140, 83, 162}));  // CSS's color-mix in OKLab
}

TEST(FilmPath, WhatCannotBlendFadesWhereTheViewIsWidest) {
    const Scene from = place("-0.745", "0.113", "1e30");
    Scene to = place("-1.76", "-0.03", "1e20");
    to.formula.steps = {step_of(families[1], 2)};
    const FilmPath path(film_through({from, to}, 20));
    int mixed = 0;
    for (int frame = 0; frame <= 1200; ++frame) {
        const std::vector<WeightedScene> scenes = path.scenes_at(frame / 60.0);
        if (scenes.size() == 1) continue;
        ++mixed;
        EXPECT_DOUBLE_EQ(scenes[0].weight + scenes[1].weight, 1);
        EXPECT_EQ(scenes[0].scene.formula, from.formula);
        EXPECT_EQ(scenes[1].scene.formula, to.formula);
        EXPECT_LT(scenes[0].scene.view.zoom, WideDouble(20));
    }
    EXPECT_GT(mixed, 60);
}

TEST(FilmPath, ALoopEndsAsItBeganAndACutWaits) {
    Film film = film_through({julia("-0.8", "0.2"), julia("0", "1"), julia("0.3", "0")}, 2);
    film.loop = true;
    film.cycling = 0.3;
    const FilmPath loop(film);
    const Scene last = scene_of(loop, 6 - 1e-7);
    EXPECT_LT(length(plain(*last.formula.julia) - Vec2{-0.8, 0.2}), 1e-6);
    EXPECT_NEAR(std::remainder(last.look.offset - scene_of(loop, 0).look.offset, 1), 0, 1e-4);
    EXPECT_NEAR(std::remainder(scene_of(loop, 0.75).look.offset - film.keyframes[0].scene.look.offset, 1), 0.25, 1e-4);

    film.keyframes[1].easing = Easing::cut;
    EXPECT_EQ(scene_of(FilmPath(film), 1.99).formula, film.keyframes[0].scene.formula);
    EXPECT_EQ(scene_of(FilmPath(film), 2).formula, film.keyframes[1].scene.formula);
}

Film random_film(Dice& dice) {
    Film film;
    film.loop = dice.flag();
    for (int k = dice.whole(1, 5); k > 0; --k) {
        Scene scene = dice.whole(0, 5) == 0 ? julia(dice.flag() ? "0.3" : "-1", "0.1") : default_scene();
        scene.view.center = {Decimal::parse(dice.flag() ? "-0.75" : dice.coordinate(40)), Decimal::parse("0.1")};
        scene.view.zoom = wide_exp2(dice.whole(0, 3) == 0 ? 1 : dice.real(0, 100));
        scene.view.rotation = dice.real(-400, 400);
        if (dice.whole(0, 3) == 0) scene.view.stretch = {std::exp(dice.real(-4, 4)), dice.real(0, 180)};
        if (dice.whole(0, 3) == 0) scene.look = builtin_looks()[dice.whole(0, 19)];
        film.keyframes.push_back({scene, dice.whole(0, 9) == 0 ? 0 : dice.real(1, 12), dice.real(0, 2),
                                  static_cast<Easing>(std::max(dice.whole(-4, 3), 0))});
    }
    return film;
}

TEST(Shots, EveryPictureOfAMapOnlyZoomsTurnsAndRecolours) {
    Dice dice;
    int64_t mapped = 0;
    int64_t all = 0;
    for (int round = 0; round < 60; ++round) {
        const FilmPath path(random_film(dice));
        const auto count = static_cast<int64_t>(path.duration() * 20) + 1;
        const auto time_of = [](int64_t picture) { return static_cast<double>(picture) / 20; };
        int64_t next = 0;
        for (const Shot& shot : shots_of(path, count, time_of)) {
            ASSERT_EQ(std::exchange(next, shot.end), shot.first);
            const Scene first = scene_of(path, time_of(shot.first));
            for (int64_t picture = shot.first; picture < shot.end; ++picture, ++all) {
                const std::vector<WeightedScene> scenes = path.scenes_at(time_of(picture));
                ASSERT_NO_THROW(validate(scenes[0].scene));
                if (!shot.pole) continue;
                const Scene& pole = path.film().keyframes[*shot.pole].scene;
                const View& view = scenes[0].scene.view;
                ASSERT_EQ(scenes.size(), 1);
                ASSERT_EQ(scenes[0].scene.formula, pole.formula);
                ASSERT_TRUE(can_blend(scenes[0].scene.look, first.look)) << round << " " << picture;
                ASSERT_LE(log2_of(view.zoom / pole.view.zoom), std::log2(1.02));
                ASSERT_LT(length(position_of(view, {1, 1}, pole.view.center) - Vec2{0.5, 0.5}), 1.05 * most_off_pole);
                ++mapped;
            }
        }
        ASSERT_EQ(next, count);
    }
    EXPECT_GT(all, 15'000);
    EXPECT_GT(mapped, all / 2);
    EXPECT_LT(mapped, all * 9 / 10);
}

}  // namespace
}  // namespace hadal::test
