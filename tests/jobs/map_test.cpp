// Frames from the exponential map against direct renders.
#include <map>

#include "app/video/film_renderer.hpp"
#include "render/io/film/simple_films.hpp"
#include "render/jobs/map_job.hpp"
#include "render/plan/direct_plan.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/deep_places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(MapFrames);

constexpr Size film{97, 55};

struct DiveFrame {
    Scene scene;
    std::vector<Pixel> pixels;
    bool operator==(const DiveFrame&) const = default;
};
using Frames = std::map<int, DiveFrame>;

constexpr int dive_frames = 600;

Video dive_to(const Scene& scene, Size size, double turn, std::optional<int> samples = 1) {
    return {dive_film({.size = size, .turn = turn}, scene, dive_frames / 60.0), samples};
}

// Each range is rendered by itself.
Frames frames_of(Backend& backend, const Video& video, const std::vector<FrameRange>& ranges) {
    Engine engine(backend, Precision::automatic);
    Frames frames;
    for (const auto [first, end] : ranges) {
        std::atomic<double> orbit_steps;
        FilmRenderer(engine, video, orbit_steps, {})
            .render(first, end, [&, number = first](const Frame& frame) mutable {
                frames[number++] = {frame.scene, {frame.pixels.begin(), frame.pixels.end()}};
            });
    }
    return frames;
}

// So many, evenly spread over the part of a dive that is drawn from its map alone.
Frames map_frames_of(Backend& backend, const Video& video, int count) {
    const FilmPath path(video.film);
    const Shot shot =
        shots_of(path, dive_frames, [&](int64_t frame) { return Shutter(path).time_of_frame(frame); }).back();
    EXPECT_TRUE(shot.pole && shot.first < dive_frames / 2);
    std::vector<FrameRange> ranges;
    for (int i = 0; i < count; ++i) {
        const auto frame =
            static_cast<int>(dive_frames - 1 - (dive_frames - 7 - shot.first) * i / std::max(count - 1, 1));
        ranges.push_back({frame, frame + 1});
    }
    return frames_of(backend, video, ranges);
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

TEST(MapMemory, FollowsTheDiagonalAndFitsSmallCards) {
    Scene scene = scene_at(point("-2", "0"), "1e100", 1);
    EXPECT_GT(map_bytes(scene, {8192, 2}, 1), map_bytes(scene, {3840, 2160}, 1));
    scene.look = look_named("Silk");
    EXPECT_LT(map_bytes(scene, {1920, 1080}, 1), size_t{1} << 30U);
    EXPECT_LT(map_bytes(scene, {3840, 2160}, 1), size_t{4} << 30U);
}

TEST_P(MapFrames, FramesMatchDirectRendersTheCentreIncluded) {
    for (Scene scene : {scene_at(point("0", "1"), "1e25", 400), stretched_ship(backend(), 1.5)}) {
        scene.look = plain_look();
        scene.look.curve = Curve::linear;
        scene.look.range = {false, 0, 1, 5};
        for (const auto& [frame, shown] : map_frames_of(backend(), dive_to(scene, film, 50, 16), 5)) {
            Scene direct = scene;
            direct.view = shown.scene.view;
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
TEST_P(MapFrames, EachFrameLooksLikeAStillOfItsSceneInEveryLook) {
    constexpr Size size{100, 60};
    ASSERT_GE(builtin_looks().size(), 12);
    std::vector<Look> looks(builtin_looks().begin(), builtin_looks().end());
    looks.push_back(plain_look());
    looks.back().layers = {new_layer(TypedColouring("turns log(smooth)")),
                           new_layer(TypedColouring("if im z > 0 then value age/4 end"))};
    for (const Look& look : looks) {
        Scene scene = scene_at(point("-1.7685954329", "0.0020594823"), "1e7", 0);
        scene.look = look;
        for (const auto& [frame, shown] : map_frames_of(backend(), dive_to(scene, size, 0), 6)) {
            ASSERT_NE(shown.scene.iterations.limit, 0);
            ASSERT_NE(shown.scene.look.range.span, 0);
            const BlockErrors errors(shown.pixels, pixels_of(context(), shown.scene, size, 16), size);
            EXPECT_LT(errors.worst(), 6) << look.name << ", frame " << frame << ": " << errors.middle
                                         << " in the middle";
        }
    }
}

TEST_P(MapFrames, TheInsideOfAJuliaSetIsShadedAsInAStill) {
    constexpr Size size{100, 60};
    Scene scene = scene_at(point("0.3", "0.2"), "30", 0, {{Step{}}, point("-0.12", "0.75")});
    scene.look = look_named("Hadal");
    for (const auto& [frame, shown] : map_frames_of(backend(), dive_to(scene, size, 0), 3)) {
        EXPECT_LT(BlockErrors(shown.pixels, pixels_of(context(), shown.scene, size, 16), size).worst(), 6) << frame;
        Scene unshaded = shown.scene;
        ASSERT_EQ(std::erase_if(unshaded.look.layers, [](const Layer& layer) { return layer.julia_only; }), 1);
        EXPECT_GT(BlockErrors(shown.pixels, pixels_of(context(), unshaded, size, 16), size).worst(), 12) << frame;
    }
}

TEST_P(MapFrames, NoiseDoesNotDarkenTheEdgesWhereSamplesAreFew) {
    constexpr Size size{160, 100};
    Scene scene = scene_at(point("0.62654023517", "-1.17118640803"), "1e6", 500, {{step_of(families[1], 2)}, {}});
    scene.view.stretch = {2.9382, -117.3};
    scene.look = look_named("Ember");
    const DiveFrame shown = map_frames_of(backend(), dive_to(scene, size, 0), 1).begin()->second;
    const std::vector<Pixel> still = pixels_of(context(), shown.scene, size, default_samples);
    EXPECT_LT(BlockErrors(shown.pixels, still, size).worst(), 6);
    EXPECT_GT(BlockErrors(pixels_of(context(), shown.scene, size, 1), still, size).edges, 10);
}

TEST_P(MapFrames, ReliefIsLitFromTheScreenHoweverTheViewIsTurnedAndStretched) {
    constexpr Size size{100, 60};
    Scene scene = scene_at(point("0", "1"), "1e9", 0);
    scene.view = {scene.view.center, scene.view.zoom, 110, {8, 30}, true};
    scene.look = look_named("Gold Leaf");
    for (const auto& [frame, shown] : map_frames_of(backend(), dive_to(scene, size, 200), 7)) {
        const BlockErrors errors(shown.pixels, pixels_of(context(), shown.scene, size, 16), size);
        Scene other = shown.scene;
        edit_basic_layer(other.look, Colouring::relief, [](Layer& layer) { layer.light_angle += 90; });
        EXPECT_LT(errors.worst(), 6) << frame;
        EXPECT_LT(2 * errors.all, BlockErrors(shown.pixels, pixels_of(context(), other, size, 16), size).all) << frame;
    }
}

TEST_P(MapFrames, SamplesPastAFramesLimitHaveNotEscaped) {
    constexpr Size size{100, 60};
    Scene scene = scene_at(point("-0.75", "0.1"), "8", 1000);
    scene.look = look_named("Ink");
    scene.look.range = {false, 0, 10, 5};
    ExponentialMap map(backend(), scene, size, 1);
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
TEST_P(MapFrames, ASlowDiveFlickersLessThanStillsDo) {
    Scene scene = scene_at(point("-0.745", "0.113"), "200", 500);
    scene.look = look_named("Gold Leaf");
    const Frames frames = frames_of(backend(), dive_to(scene, film, 0), {{540, 542}});
    const auto change = [](const std::vector<Pixel>& a, const std::vector<Pixel>& b) {
        double squares = 0;
        for (size_t i = 0; i < a.size(); ++i) squares += std::pow(a[i].green - b[i].green, 2);
        return std::sqrt(squares / static_cast<double>(a.size()));
    };
    const auto still = [&](int frame) { return pixels_of(context(), frames.at(frame).scene, film, default_samples); };
    EXPECT_LT(change(frames.at(540).pixels, frames.at(541).pixels), change(still(540), still(541)));
}

TEST_P(MapFrames, AFrameRenderedAloneEqualsThatOfTheWholeRun) {
    for (Scene scene : {DeepPlaceFinder(backend(), {}, 3).dive_to(70), stretched_ship(backend(), 4)}) {
        if (scene.view.stretch.factor == 1) scene.iterations = {};
        set_strength(scene.look, Colouring::stripes, 0.5);
        const Video video = dive_to(scene, film, 30);
        const Frames whole = frames_of(backend(), video, {{0, dive_frames}});
        for (const auto& [frame, alone] : frames_of(backend(), video, {{1, 2}, {90, 91}, {300, 301}, {599, 600}}))
            EXPECT_TRUE(alone == whole.at(frame)) << frame;
    }
}

// The mean difference between neighbours along the rows, from `inner` to `outer` of the way to the corners.
double contrast_of(const std::vector<Pixel>& pixels, Size size, double inner, double outer) {
    double sum = 0;
    for (int row = 0; row < size.height; ++row) {
        for (int column = 1; column < size.width; ++column) {
            const double way =
                std::hypot(2 * column - size.width, 2 * row - size.height) / std::hypot(size.width, size.height);
            const size_t i = static_cast<size_t>(row) * size.width + column;
            if (way >= inner && way < outer) sum += std::abs(pixels[i].green - pixels[i - 1].green);
        }
    }
    return sum;
}

TEST_P(MapFrames, AtTheUsualSamplesTheEdgesAreAsSharpAndAsSmoothAsTheMiddle) {
    constexpr Size size{240, 136};
    Scene scene = scene_at(point("-0.77568377", "0.13646737"), "2e4", 5000);
    scene.look = default_scene().look;
    const auto contrasts = [&](std::optional<int> samples) {
        const DiveFrame shown = map_frames_of(backend(), dive_to(scene, size, 0, samples), 1).begin()->second;
        const std::vector<Pixel> still = pixels_of(context(), shown.scene, size, 64);
        return std::pair(contrast_of(shown.pixels, size, 0, 0.4) / contrast_of(still, size, 0, 0.4),
                         contrast_of(shown.pixels, size, 0.75, 1) / contrast_of(still, size, 0.75, 1));
    };
    const auto [middle, edges] = contrasts(std::nullopt);
    EXPECT_NEAR(middle, 1, 0.1);
    EXPECT_NEAR(edges, 1, 0.1);
    EXPECT_LT(contrasts(1).second, 0.9);
}

// The seed moves by nothing that can be seen, so all that changes is how the frames are drawn.
TEST_P(MapFrames, AMapGivesWayToStillsWithoutAJump) {
    Scene held = scene_at(point("0.1", "0.2"), "3", 500, {.julia = point("-0.8", "0.156")});
    held.look = default_scene().look;
    Scene moved = held;
    moved.formula.julia = point("-0.8", "0.1560000000000000001");
    const Video video{
        {.keyframes = {{.scene = held, .hold = 3}, {.scene = moved, .seconds = 1}}, .size = film, .fps = 10}};
    const Frames frames = frames_of(backend(), video, {{0, 40}});
    const auto change = [&](int from, int to) {
        double sum = 0;
        for (size_t i = 0; i < film.area(); ++i)
            sum += std::abs(frames.at(from).pixels[i].green - frames.at(to).pixels[i].green);
        return sum;
    };
    ASSERT_GT(change(0, 39), film.area());
    for (int frame = 0; frame < 39; ++frame) EXPECT_LT(change(frame, frame + 1), change(0, 39) / 4) << frame;
}

TEST_P(MapFrames, AZoomOutFromOneStretchIntoAnotherLooksLikeItsStills) {
    constexpr Size size{100, 60};
    Scene first = scene_at(point("0", "1"), "1e6", 300);
    first.view.stretch = {0.2, 10};
    Scene second = scene_at(point("0", "1"), "100", 300);
    second.view.stretch = {3, 55};
    const Video video{{.keyframes = {{first}, {.scene = second, .seconds = 10}}, .size = size, .fps = 8}, 1};
    ASSERT_EQ(
        shots_of(FilmPath(video.film), 80, [](int64_t frame) { return static_cast<double>(frame) / 7.9; }).front().pole,
        0);
    for (const auto& [frame, shown] : frames_of(backend(), video, {{0, 80}}))
        EXPECT_LT(BlockErrors(shown.pixels, pixels_of(context(), shown.scene, size, 16), size).worst(), 6) << frame;
}

}  // namespace
}  // namespace hadal::test
