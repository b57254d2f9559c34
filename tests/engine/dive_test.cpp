// Zoom videos: the path, and frames from the exponential map against direct renders.
#include <map>

#include "render/engine/engine.hpp"
#include "render/scene/dive_path.hpp"
#include "tests/engine/diver.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Dives);

constexpr Size film{97, 55};
using Frames = std::map<int, std::vector<Pixel>>;

Frames frames_of(Backend& backend, DiveRequest request) {
    Frames frames;
    request.deliver = [&](int frame, std::span<const Pixel> pixels) {
        frames[frame].assign(pixels.begin(), pixels.end());
    };
    Engine engine(backend, Precision::automatic);
    engine.submit_dive(std::move(request))->result.get();
    return frames;
}

// The mean difference of a channel within `reach` of the middle, over squares of 3x3 pixels: a frame's filter is a
// little softer than a direct render's box.
double apart(const std::vector<Pixel>& a, const std::vector<Pixel>& b, int reach) {
    double sum = 0;
    double count = 0;
    for (int row = 1; row < film.height - 1; ++row) {
        for (int column = 1; column < film.width - 1; ++column) {
            if (std::max(std::abs(column - film.width / 2), std::abs(row - film.height / 2)) > reach) continue;
            for (const auto channel : {&Pixel::red, &Pixel::green, &Pixel::blue}) {
                int difference = 0;
                for (int i = 0; i < 9; ++i) {
                    const int index = (row + i / 3 - 1) * film.width + column + i % 3 - 1;
                    difference += a[index].*channel - b[index].*channel;
                }
                sum += std::abs(difference) / 9.0;
                ++count;
            }
        }
    }
    return sum / count;
}

TEST(DivePath, GoesFromHomeToTheSceneAndNeverBack) {
    const Scene scene = scene_at(point("-1.25", "0.03"), "1e5000", 1);
    const DivePath path(scene, 3600, 90);
    EXPECT_EQ(path.view(3599), scene.view);
    EXPECT_EQ(path.view(0).center, home_view({}).center);
    EXPECT_NEAR(log2_of(path.view(0).zoom / home_view({}).zoom), 0, 1e-9);
    EXPECT_NEAR(path.view(0).rotation, 90, 1e-9);
    const auto step = [&](int frame) { return log2_of(path.view(frame + 1).zoom / path.view(frame).zoom); };
    for (int frame = 0; frame < 3599; ++frame) ASSERT_GT(step(frame), 0) << frame;
    EXPECT_LT(std::max(step(0), step(3598)), step(1800) / 50);
    EXPECT_THROW(DivePath(default_scene(), 10, 0), InputError);
}

TEST_P(Dives, FramesMatchDirectRendersTheCentreIncluded) {
    Scene ship = Diver(backend(), {{step_of(families[1], 2)}, {}}, 2).dive_to(40);
    ship.view.stretch = {1.5, 30};
    ship.view.rotation = 20;
    ship.view.mirror = true;
    for (Scene scene : {scene_at(point("0", "1"), "1e25", 400), ship}) {
        scene.look = plain_look();
        scene.look.curve = Curve::linear;
        scene.look.range = {false, 0, 1, 5};
        const DivePath path(scene, 5, 50);
        for (const auto& [frame, pixels] : frames_of(backend(), {scene, film, 5, 50, 0, 5, 16})) {
            Scene direct = scene;
            direct.view = path.view(frame);
            const std::vector<Pixel> truth = pixels_of(workshop(), direct, film, 64);
            direct.view = zoomed(direct.view, film, {0, 0}, 0.05);
            const double if_a_little_off = apart(pixels_of(workshop(), direct, film, 64), truth, film.width);
            EXPECT_LT(apart(pixels, truth, film.width), std::min(if_a_little_off / 2, 5.0))
                << frame << " " << if_a_little_off;
            EXPECT_LT(apart(pixels, truth, 1), 8) << frame;
        }
    }
}

TEST_P(Dives, AFrameRenderedAloneEqualsThatOfTheWholeRun) {
    Scene scene = Diver(backend(), {}, 3).dive_to(70);
    scene.iterations = {};
    scene.look.stripes.strength = 0.5;
    const Frames whole = frames_of(backend(), {scene, film, 12, 30, 0, 12});
    ASSERT_EQ(whole.size(), 12);
    for (const int frame : {1, 6, 11}) {
        EXPECT_EQ(frames_of(backend(), {scene, film, 12, 30, frame, frame + 1}), (Frames{{frame, whole.at(frame)}}));
    }
}

}  // namespace
}  // namespace hadal::test
