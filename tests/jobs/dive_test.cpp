// Zoom videos: the path, and frames from the exponential map against direct renders.
#include <map>

#include "render/jobs/dive_job.hpp"
#include "render/jobs/engine.hpp"
#include "render/plan/direct_plan.hpp"
#include "tests/support/deep_places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Dives);

constexpr Size film{97, 55};

struct DiveFrame {
    Scene scene;
    std::vector<Pixel> pixels;
    bool operator==(const DiveFrame&) const = default;
};
using Frames = std::map<int, DiveFrame>;

Frames frames_of(Backend& backend, DiveRequest request) {
    Frames frames;
    const auto count = static_cast<size_t>(request.end_frame - request.first_frame);
    request.deliver = [&](int frame, const Scene& scene, std::span<const Pixel> pixels) {
        frames[frame] = {scene, {pixels.begin(), pixels.end()}};
    };
    Engine engine(backend, Precision::automatic);
    engine.submit_dive(std::move(request))->result.get();
    EXPECT_EQ(frames.size(), count);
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

// How far the means of 10x10 pixels lie apart in a channel, on average over the 2x2 blocks in the middle, those along
// the edges, and all.
struct BlockErrors {
    double middle = 0;
    double edges = 0;
    double all = 0;

    BlockErrors(const std::vector<Pixel>& a, const std::vector<Pixel>& b, Size size) {
        const int across = size.width / 10;
        const int down = size.height / 10;
        for (int block = 0; block < across * down; ++block) {
            const int x = block % across;
            const int y = block / across;
            double error = 0;
            for (const auto channel : {&Pixel::red, &Pixel::green, &Pixel::blue}) {
                int difference = 0;
                for (int i = 0; i < 100; ++i) {
                    const int index = (y * 10 + i / 10) * size.width + x * 10 + i % 10;
                    difference += a[index].*channel - b[index].*channel;
                }
                error += std::abs(difference) / 300.0;
            }
            all += error / (across * down);
            if (std::abs(2 * x + 1 - across) == 1 && std::abs(2 * y + 1 - down) == 1) middle += error / 4;
            if (x == 0 || y == 0 || x == across - 1 || y == down - 1) edges += error / (2 * (across + down) - 4);
        }
    }

    [[nodiscard]] double worst() const { return std::max({middle, edges, all}); }
};

Scene stretched_ship(Backend& backend, double factor) {
    Scene ship = DeepPlaceFinder(backend, {{step_of(families[1], 2)}, {}}, 2).dive_to(40);
    ship.view.stretch = {factor, 30};
    ship.view.rotation = 20;
    ship.view.mirror = true;
    return ship;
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

TEST(DivePath, StretchAndRotationEaseInFromAnUprightHome) {
    for (const double factor : {50.0, 0.1}) {
        Scene scene = scene_at(point("-1.25", "0.03"), "1e9", 1);
        scene.view.rotation = 700;
        scene.view.stretch = {factor, 65};
        const DivePath path(scene, 1000, 0);
        EXPECT_EQ(path.view(0), home_view({}));
        EXPECT_EQ(path.view(999), scene.view);
        double turned = 0;
        for (int frame = 0; frame < 999; ++frame) {
            const View view = path.view(frame);
            const View next = path.view(frame + 1);
            const Mat2 change = inverse(transform(view)) * transform(next);
            ASSERT_LT(largest_gain(change), 1.05) << frame;
            turned += std::abs(std::remainder(next.rotation - view.rotation, 360));
            const Vec2 destination = position_of(view, {100, 100}, scene.view.center) - Vec2{50, 50};
            ASSERT_LT(length(destination), 100 * path.farthest_off_middle() + 1e-6) << frame;
        }
        EXPECT_NEAR(turned, 20, 1e-6);
    }
}

TEST(DiveKeyframes, TheRangeAndTheLimitMoveSmoothlyThroughAbruptKeyframes) {
    Scene scene = scene_at(point("0", "1"), "384", 0);  // eight octaves from home
    scene.iterations.limit = 4096;
    scene.look.range = {true, 9000, 50, 3};
    constexpr std::array<double, 8> starts{2, 5, 9, 4000, 4100, 4200, 0, 8000};
    constexpr std::array<double, 8> spans{2, 3, 4, 2000, 20, 30, 1, 40};  // nothing escapes in keyframe 6
    constexpr std::array<uint64_t, 8> limits{1024, 1024, 1024, 1U << 20U, 4096, 4096, 4096, 4096};
    const DivePath path(scene, 2, 0);
    DiveKeyframes keyframes(scene, path, max_iterations);
    while (const auto key = keyframes.missing(0, 1)) {
        Scene surveyed = keyframes.scene_of(*key);
        surveyed.iterations.limit = limits.at(*key);
        surveyed.look.range = {true, starts.at(*key), spans.at(*key)};
        keyframes.store(*key, surveyed);
    }
    EXPECT_EQ(keyframes.scene_at(1), scene);
    EXPECT_EQ(keyframes.scene_at(3.0 / 8).iterations.limit, 1U << 20U);

    constexpr int steps = 8000;
    Scene last = keyframes.scene_at(0);
    for (int step = 1; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        const Scene next = keyframes.scene_at(share);
        ASSERT_NO_THROW(validate(next));
        ASSERT_NEAR(next.look.range.span / last.look.range.span, 1, 0.01) << step;
        ASSERT_NEAR(next.look.range.start, last.look.range.start, 0.2 * last.look.range.span) << step;
        ASSERT_GE(next.look.range.start, last.look.range.start - 1e-9) << step;
        ASSERT_NEAR(static_cast<double>(next.iterations.limit) / static_cast<double>(last.iterations.limit), 1, 0.01);
        ASSERT_LE(next.iterations.limit, keyframes.highest_limit(share, share));
        last = next;
    }
}

TEST(DiveMemory, FollowsTheDiagonalAndFitsSmallCards) {
    Scene scene = scene_at(point("-2", "0"), "1e100", 1);
    EXPECT_GT(dive_bytes(scene, {8192, 2}, 1), dive_bytes(scene, {3840, 2160}, 1));
    scene.look = look_named("Silk");
    EXPECT_LT(dive_bytes(scene, {1920, 1080}, 1), size_t{1} << 30U);
    EXPECT_LT(dive_bytes(scene, {3840, 2160}, 1), size_t{4} << 30U);
}

TEST_P(Dives, FramesMatchDirectRendersTheCentreIncluded) {
    for (Scene scene : {scene_at(point("0", "1"), "1e25", 400), stretched_ship(backend(), 1.5)}) {
        scene.look = plain_look();
        scene.look.curve = Curve::linear;
        scene.look.range = {false, 0, 1, 5};
        const DivePath path(scene, 5, 50);
        for (const auto& [frame, shown] : frames_of(backend(), {scene, film, 5, 50, 0, 5, 16})) {
            Scene direct = scene;
            direct.view = path.view(frame);
            EXPECT_EQ(shown.scene, direct);
            const std::vector<Pixel> truth = pixels_of(context(), direct, film, 64);
            direct.view = zoomed(direct.view, film, {0, 0}, 0.05);
            const double if_a_little_off = apart(pixels_of(context(), direct, film, 64), truth, film.width);
            EXPECT_LT(apart(shown.pixels, truth, film.width), std::min(if_a_little_off / 2, 5.0))
                << frame << " " << if_a_little_off;
            EXPECT_LT(apart(shown.pixels, truth, 1), 8) << frame;
        }
    }
}

// The way passes a minibrot, where the range and the limit change most, and the frame is large enough for both tiers.
TEST_P(Dives, EachFrameLooksLikeAStillOfItsSceneInEveryLook) {
    constexpr Size size{100, 60};
    ASSERT_GE(builtin_looks().size(), 12);
    std::vector<Look> looks(builtin_looks().begin(), builtin_looks().end());
    looks.push_back(plain_look());
    looks.back().layers = {new_layer(TypedColouring("turns log(smooth)")),
                           new_layer(TypedColouring("if im z > 0 then value age/4 end"))};
    for (const Look& look : looks) {
        Scene scene = scene_at(point("-1.7685954329", "0.0020594823"), "1e7", 0);
        scene.look = look;
        for (const auto& [frame, shown] : frames_of(backend(), {scene, size, 6, 0, 0, 6})) {
            ASSERT_NE(shown.scene.iterations.limit, 0);
            ASSERT_NE(shown.scene.look.range.span, 0);
            const BlockErrors errors(shown.pixels, pixels_of(context(), shown.scene, size, 16), size);
            EXPECT_LT(errors.worst(), 6) << look.name << ", frame " << frame << ": " << errors.middle
                                         << " in the middle";
        }
    }
}

TEST_P(Dives, NoiseDoesNotDarkenTheEdgesWhereSamplesAreFew) {
    constexpr Size size{160, 100};
    Scene scene = scene_at(point("0.62654023517", "-1.17118640803"), "1e6", 500, {{step_of(families[1], 2)}, {}});
    scene.view.stretch = {2.9382, -117.3};
    scene.look = look_named("Ember");
    const DiveFrame shown = frames_of(backend(), {scene, size, 2, 0, 1, 2}).at(1);
    const std::vector<Pixel> still = pixels_of(context(), shown.scene, size, default_samples);
    EXPECT_LT(BlockErrors(shown.pixels, still, size).worst(), 6);
    EXPECT_GT(BlockErrors(pixels_of(context(), shown.scene, size, 1), still, size).edges, 10);
}

TEST_P(Dives, ReliefIsLitFromTheScreenHoweverTheViewIsTurnedAndStretched) {
    constexpr Size size{100, 60};
    Scene scene = scene_at(point("0", "1"), "1e9", 0);
    scene.view = {scene.view.center, scene.view.zoom, 110, {8, 30}, true};
    scene.look = look_named("Gold Leaf");
    for (const auto& [frame, shown] : frames_of(backend(), {scene, size, 7, 200, 0, 7})) {
        const BlockErrors errors(shown.pixels, pixels_of(context(), shown.scene, size, 16), size);
        Scene other = shown.scene;
        edit_basic_layer(other.look, Colouring::relief, [](Layer& layer) { layer.light_angle += 90; });
        EXPECT_LT(errors.worst(), 6) << frame;
        EXPECT_LT(2 * errors.all, BlockErrors(shown.pixels, pixels_of(context(), other, size, 16), size).all) << frame;
    }
}

TEST_P(Dives, SamplesPastAFramesLimitHaveNotEscaped) {
    constexpr Size size{100, 60};
    Scene scene = scene_at(point("-0.75", "0.1"), "8", 1000);
    scene.look = look_named("Ink");
    scene.look.range = {false, 0, 10, 5};
    ExponentialMap map(backend(), scene, DivePath(scene, 2, 0), size, 1);
    map.aim(scene.view);
    while (const auto ring = map.missing()) {
        const Patch patch = map.patch(*ring, scene.iterations.limit);
        Pass pass(backend(), {{direct_stage<double>(patch, {})}, "direct"}, patch);
        while (!pass.done()) pass.run_slice(0.01);
        map.store(*ring, *pass.field());
    }

    const std::vector<Pixel> with_high_limit = pixels_of(context(), scene, size, 16);
    scene.iterations.limit = 10;
    Shader shader(backend());
    shader.adopt(scene.look, scene.iterations.limit);
    std::vector<Pixel> pixels(size.area());
    backend().fill_host(pixels.data(), pixels.size(),
                        [&](Pixel* to) { map.draw(shader.shading(), scene.iterations.limit, to); });
    EXPECT_LT(BlockErrors(pixels, pixels_of(context(), scene, size, 16), size).worst(), 6);
    EXPECT_GT(BlockErrors(pixels, with_high_limit, size).worst(), 20);
}

// Stills of two views so close together differ by their samples' noise, and frames must not.
TEST_P(Dives, ASlowDiveFlickersLessThanStillsDo) {
    Scene scene = scene_at(point("-0.745", "0.113"), "200", 500);
    scene.look = look_named("Gold Leaf");
    const Frames frames = frames_of(backend(), {scene, film, 2000, 0, 1800, 1802});
    const auto change = [](const std::vector<Pixel>& a, const std::vector<Pixel>& b) {
        double squares = 0;
        for (size_t i = 0; i < a.size(); ++i) squares += std::pow(a[i].green - b[i].green, 2);
        return std::sqrt(squares / static_cast<double>(a.size()));
    };
    const auto still = [&](int frame) { return pixels_of(context(), frames.at(frame).scene, film, default_samples); };
    EXPECT_LT(change(frames.at(1800).pixels, frames.at(1801).pixels), change(still(1800), still(1801)));
}

TEST_P(Dives, AFrameRenderedAloneEqualsThatOfTheWholeRun) {
    for (Scene scene : {DeepPlaceFinder(backend(), {}, 3).dive_to(70), stretched_ship(backend(), 4)}) {
        if (scene.view.stretch.factor == 1) scene.iterations = {};
        set_strength(scene.look, Colouring::stripes, 0.5);
        const Frames whole = frames_of(backend(), {scene, film, 12, 30, 0, 12});
        for (const int frame : {1, 6, 11}) {
            const Frames alone = frames_of(backend(), {scene, film, 12, 30, frame, frame + 1});
            EXPECT_TRUE(alone.at(frame) == whole.at(frame)) << frame;
        }
    }
}

}  // namespace
}  // namespace hadal::test
