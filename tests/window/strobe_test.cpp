// Flights and wheeling as the window shows them, on a clock that the test winds.
#include <gtest/gtest.h>

#include "app/window/range_easing.hpp"
#include "app/workspace/scene_flight.hpp"
#include "render/cpu/cpu_backend.hpp"
#include "render/io/scene/gallery.hpp"
#include "render/io/scene/looks.hpp"
#include "render/jobs/runner.hpp"
#include "render/paint/painter.hpp"
#include "tests/support/flashes.hpp"

namespace hadal {
namespace {

bool is_one_colour(const std::vector<Pixel>& frame) {
    const Pixel middle = frame[frame.size() / 2];
    return std::ranges::all_of(frame, [&](Pixel pixel) {
        return std::abs(pixel.red - middle.red) + std::abs(pixel.green - middle.green) +
                   std::abs(pixel.blue - middle.blue) <
               24;
    });
}

// The parameter is how many frames the engine takes for a picture.
class Strobe : public testing::TestWithParam<int> {
protected:
    static constexpr Size size{48, 27};

    Strobe() { workspace.resize(size); }

    // The first place of the gallery lies at 2e157.
    static Scene flake(const Look& look) {
        Scene scene = gallery_places().front().scene;
        scene.look = look;
        return scene;
    }

    void draw_frame() {
        workspace.advance(++frames / 60.0);
        flight.advance();
        Scene scene = workspace.scene();
        if (frames % GetParam() == 0 || picture.fields.empty()) {
            runner.scheduler().aim({scene.view, scene.formula, scene.iterations, size, scene.look, 1});
            const Picture& newest = runner.scheduler().picture();
            while (!newest.settled && newest.error.empty()) runner.step();
            ASSERT_EQ(newest.error, "");
            picture = std::exchange(coming, newest);
            if (picture.fields.empty()) picture = newest;
        }
        scene.iterations.limit = picture.limit;
        if (std::exchange(departures, workspace.departures()) != workspace.departures()) easing.start_afresh();
        const bool is_final = picture.fields.back()->patch.view == scene.view && !workspace.camera().moving();
        scene.look.range = easing.follow(picture.range, is_final, workspace.now());
        fading = painter.paint(picture, scene, size, shown.data(), Side::host, workspace.now()).fading;
        flashes.add(shown, workspace.now());
        flat_frames += is_one_colour(shown) ? 1 : 0;
    }

    void expect_a_calm_way_to_the_exact_picture() {
        while (workspace.camera().moving()) draw_frame();
        for (int frame = 0; frame < 2 * GetParam() + 240; ++frame) draw_frame();
        EXPECT_LE(flashes.most_changes_a_second(), 3);
        EXPECT_LT(flashes.largest_step(), 0.06);
        EXPECT_EQ(flat_frames, 0);
        EXPECT_FALSE(fading || easing.moving());

        Scene scene = workspace.scene();
        scene.iterations.limit = picture.limit;
        scene.look.range = easing.range();
        std::vector<Pixel> rendered;
        const auto keep = [&](const Band& band) { rendered.assign(band.pixels.begin(), band.pixels.end()); };
        runner.run({scene, size, Output::pixels, 1, keep, 1});
        EXPECT_EQ(shown, rendered);
    }

    std::unique_ptr<Backend> backend = make_cpu_backend(1);
    Runner runner{{.backend = *backend}};
    Workspace workspace{default_scene(), {}};
    SceneFlight flight{workspace};
    RangeEasing easing;
    Painter painter{*backend};
    Picture picture;
    Picture coming;
    std::vector<Pixel> shown = std::vector<Pixel>(size.area());
    test::Flashes flashes;
    uint64_t departures = 0;
    int frames = 0;
    int flat_frames = 0;
    bool fading = false;
};

INSTANTIATE_TEST_SUITE_P(, Strobe, testing::Values(3, 20), testing::PrintToStringParamName());

TEST_P(Strobe, AFlightToADeepPlace) {
    draw_frame();
    flight.start(flake(default_scene().look));
    expect_a_calm_way_to_the_exact_picture();
    EXPECT_GT(log10_of(workspace.scene().view.zoom), 150);
}

TEST_P(Strobe, TwoNotchesEitherWayLeaveTheColoursAsTheyWere) {
    for (const Vec2 at : {Vec2{21, 12}, Vec2{8, 13}, Vec2{28, 5}, Vec2{33, 13}, Vec2{40, 4}}) {
        for (const double notches : {2, -2}) {
            workspace.go_home();
            for (int frame = 0; frame < 2 * GetParam() + 60; ++frame) draw_frame();
            const CountRange before = easing.range();
            workspace.camera().wheel(notches, at, workspace.now());
            for (int frame = 0; frame < 2 * GetParam() + 60; ++frame) draw_frame();
            EXPECT_NE(picture.range, before);
            EXPECT_EQ(easing.range(), before) << at.x << " " << notches;
        }
    }
}

TEST_P(Strobe, AFlightFromOneDeepPlaceToAnother) {
    workspace.replace(flake(plain_look()));
    draw_frame();
    Scene other = workspace.scene();
    other.view.center = {Decimal::parse("0"), Decimal::parse("1")};
    other.iterations = {};
    flight.start(other);
    expect_a_calm_way_to_the_exact_picture();
}

TEST_P(Strobe, PastingADeepPlaceAndGoingHome) {
    draw_frame();
    workspace.replace(flake(default_scene().look));
    expect_a_calm_way_to_the_exact_picture();
    workspace.go_home();
    expect_a_calm_way_to_the_exact_picture();
}

TEST_P(Strobe, WheelingOutAndInAtEachSpeed) {
    workspace.replace(flake(plain_look()));
    draw_frame();
    for (const double notches_a_frame : {-0.3, -0.7, -3.0, 3.0, 0.7, 0.3}) {
        for (int frame = 0; frame < 45; ++frame) {
            workspace.camera().wheel(notches_a_frame, {size.width / 2.0, size.height / 2.0}, workspace.now());
            draw_frame();
        }
    }
    expect_a_calm_way_to_the_exact_picture();
}

}  // namespace
}  // namespace hadal
