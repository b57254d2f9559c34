// Anti-aliasing and the colourings, against references made in other ways.

#include <complex>
#include <numbers>
#include <numeric>
#include <set>

#include "render/color/srgb.hpp"
#include "render/paint/painter.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/deep_places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Coloring);

constexpr Size card{96, 64};

Scene with_plain_look(Scene scene) {
    scene.look = {};
    scene.look.palette = {"white on black", {{0, {255, 255, 255}}}, {}};
    scene.look.range = {false, 0, 10};
    return scene;
}

Scene with_everything(Scene scene) {
    for (const Colouring colouring : {Colouring::filaments, Colouring::relief, Colouring::stripes, Colouring::trap})
        set_strength(scene.look, colouring, 0.5);
    edit_basic_layer(scene.look, Colouring::relief, [](Layer& layer) { layer.gloss = 0.5; });
    set_strength(scene.look, Colouring::period, period_tint);
    scene.look.curve = Curve::histogram;
    return scene;
}

double light_of(Pixel pixel) { return srgb_to_linear(pixel.green / 255.0); }

template <class T>
std::vector<T> channel_of(T* Channels::* channel, Backend& backend, const Scene& scene, Size size,
                          Precision precision = Precision::automatic) {
    Runner runner({.backend = backend, .precision = precision});
    const Field& field = *settle(runner, scene, size).fields.back();
    std::vector<T> values(size.area());
    backend.copy(values.data(), field.channels().*channel, values.size());
    return values;
}

TEST_P(Coloring, AntiAliasingGivesEachPixelsCoverageInLinearLight) {
    const Scene scene = with_plain_look(scene_at(point("-0.12", "0.75"), "12", 30));
    constexpr int fine = 16;
    const std::vector<double> counts = counts_of(context(), scene, {card.width * fine, card.height * fine});
    std::vector<double> coverage(card.area());
    for (size_t i = 0; i < counts.size(); ++i) {
        const size_t width = card.width * fine;
        coverage[i / width / fine * card.width + i % width / fine] +=
            std::isfinite(counts[i]) ? 1.0 / (fine * fine) : 0;
    }
    const auto error_with = [&](int samples) {
        const std::vector<Pixel> pixels = pixels_of(context(), scene, card, samples);
        const auto apart = [](Pixel pixel, double share) { return std::abs(light_of(pixel) - share); };
        return std::inner_product(pixels.begin(), pixels.end(), coverage.begin(), 0.0, std::plus(), apart);
    };
    EXPECT_LT(error_with(32), error_with(1) / 5);
    EXPECT_LT(error_with(256), error_with(32));
}

TEST_P(Coloring, DitherKeepsTheMeanOfAColourBetweenTwoLevels) {
    Scene scene = with_plain_look(scene_at(point("1", "1"), "100", 30));
    scene.look.palette.stops = {{0, {100, 100, 100}}, {0.5, {101, 101, 101}}};
    scene.look.density = 1e-6;
    scene.look.offset = 0.25;
    const std::vector<Pixel> pixels = pixels_of(context(), scene, card);
    const auto sum = std::accumulate(pixels.begin(), pixels.end(), 0.0,
                                     [](double total, Pixel pixel) { return total + pixel.green; });
    EXPECT_NEAR(sum / static_cast<double>(pixels.size()), 100.5, 0.05);
    scene.look.offset = 0;
    EXPECT_EQ(pixels_of(context(), scene, card), std::vector(card.area(), Pixel{100, 100, 100, 255}));
}

TEST_P(Coloring, BandsLeaveNoSeamAndTheViewSettlesOnTheSamePicture) {
    for (Scene scene : {with_everything(scene_at(point("-0.745", "0.113"), "200", 500)),
                        with_everything(DeepPlaceFinder(backend(), {}, 1).dive_to(90))}) {
        set_strength(scene.look, Colouring::period, 0);  // whether a slow cycle is noticed depends on where slices end
        Runner runner(context());
        const Picture& picture = settle(runner, scene, card, 8);
        scene.look.range = picture.range;
        const std::vector<Pixel> whole = pixels_of(context(), scene, card, 8);
        EXPECT_EQ(pixels_of({.backend = backend(), .band_samples = 2000}, scene, card, 8), whole);
        std::vector<Pixel> shown(card.area());
        Painter(backend()).paint(picture, scene, card, shown.data(), Side::host);
        EXPECT_EQ(shown, whole);
    }
}

TEST_P(Coloring, ANewPaletteNeedsNoIterationAndAPlainLookOnlyCounts) {
    Runner runner(context());
    Scene scene = with_plain_look(default_scene());
    const std::shared_ptr<const Field> field = settle(runner, scene, card).fields.back();
    EXPECT_EQ(field->channels().orbit_stats, nullptr);
    EXPECT_EQ(field->channels().period, nullptr);
    scene.look.palette = palette_named("ember");
    EXPECT_EQ(settle(runner, scene, card, 4).fields.back(), field);

    EXPECT_EQ(field->channels().gradient, nullptr);
    set_strength(scene.look, Colouring::relief, 1);
    const std::shared_ptr<const Field> sloped = settle(runner, scene, card).fields.back();
    EXPECT_NE(sloped->channels().gradient, nullptr);
    set_strength(scene.look, Colouring::relief, 0.5);
    set_strength(scene.look, Colouring::filaments, 0.5);
    EXPECT_EQ(settle(runner, scene, card, 4).fields.back(), sloped);
}

// Outside the disc |z| <= 1, the Julia set of 0, the distance to the set is known.
TEST_P(Coloring, FilamentsFollowTheTrueDistanceAndReliefTheLight) {
    Scene scene = with_plain_look(scene_at(point("0", "0"), "1", 200, {{Step{}}, point("0", "0")}));
    constexpr Size square{432, 432};  // the disc's radius is 108 pixels
    const auto at = [&](const std::vector<Pixel>& pixels, int x, int y) {
        return light_of(pixels[(216 - y) * 432 + 216 + x]);
    };
    scene.look.layers.push_back({.colouring = Colouring::filaments, .width = 4});
    const std::vector<Pixel> inked = pixels_of(context(), scene, square);
    EXPECT_LT(at(inked, 109, 0), 0.02);
    // The distance is r ln r, and the width 2.4 pixels at this size.
    const double nearness = 2.4 / (113.5 * std::log(113.5 / 108));
    EXPECT_NEAR(at(inked, 113, 0), 1 - nearness * nearness * (3 - 2 * nearness), 0.01);
    EXPECT_GT(at(inked, 160, 0), 0.98);

    set_strength(scene.look, Colouring::filaments, 0);
    scene.look.palette.stops[0].color = {128, 128, 128};
    scene.look.layers.push_back(
        {.colouring = Colouring::relief, .blend = Blend::multiply, .depth = 1, .light_angle = 90});
    const std::vector<Pixel> lit = pixels_of(context(), scene, square);
    EXPECT_GT(at(lit, 0, 112), 1.5 * at(lit, 0, -112));
    EXPECT_NEAR(at(lit, 112, 0), at(lit, -113, 0), 0.01);
}

TEST_P(Coloring, ReliefShowsNoEdgeAlongTheBurningShipsFirstFold) {
    // The imaginary axis runs down the middle, from 1 to 0.6.
    Scene scene = with_plain_look(scene_at(point("0", "0.8"), "10", 200, {{step_of(families[1], 2)}, {}}));
    scene.look.palette.stops[0].color = {128, 128, 128};
    scene.look.layers.push_back({.colouring = Colouring::relief, .blend = Blend::multiply, .gloss = 0.45});
    const std::vector<Pixel> pixels = pixels_of(context(), scene, card);
    for (int row = 0; row < card.height; ++row) {
        const int middle = row * card.width + card.width / 2;
        EXPECT_NEAR(pixels[middle - 2].green, pixels[middle + 1].green, 3) << row;
    }
}

TEST_P(Coloring, TheInsideHasItsTruePeriodAtAnyDepth) {
    const Formula ship{{step_of(families[1], 2)}, {}};
    const std::vector<std::pair<Scene, uint32_t>> places{{scene_at(point("0.1", "0.1"), "100", 1000), 1},
                                                         {scene_at(point("-1", "0.1"), "100", 1000), 2},
                                                         {scene_at(point("-0.12", "0.75"), "100", 1000), 3},
                                                         {scene_at(point("0.28", "0.53"), "1e6", 1000), 4},
                                                         {scene_at(point("-1.755", "0"), "1e30", 5000, ship), 3},
                                                         {scene_at(point("-0.12", "0.75"), "1e40", 5000), 3},
                                                         {scene_at(nucleus_near_tip(50), "1e61", 100'000), 50},
                                                         {scene_at(nucleus_near_tip(50), "1e90", 100'000), 50},
                                                         {scene_at(nucleus_near_tip(50), "1e61", 100'000, ship), 50}};
    for (auto [scene, period] : places) {
        set_strength(scene.look, Colouring::period, period_tint);
        for (const Precision precision : {Precision::automatic, Precision::fp32}) {
            EXPECT_EQ(channel_of(&Channels::period, backend(), scene, {4, 4}, precision),
                      std::vector<uint32_t>(16, period))
                << log10_of(scene.view.zoom);
        }
    }
}

// Near the tip, zooming by 4 adds one step at the start of each orbit and changes none at its end. So a shallow
// picture, iterated directly step by step, has the stats of a deep one in which nearly all steps are skipped.
TEST_P(Coloring, StripesAndTrapsAreTheSameWhereStepsAreSkipped) {
    Scene scene = with_everything(scene_at(point("-2", "0"), "1", 5000));
    scene.look.trap_shape = TrapShape::ring;
    scene.view.zoom = WideDouble(1, 34);
    const std::vector<OrbitStats> shallow = channel_of(&Channels::orbit_stats, backend(), scene, card);
    std::set<uint32_t> distinct;
    for (const OrbitStats stats : shallow) distinct.insert(bits_as<uint32_t>(stats));
    EXPECT_GT(distinct.size(), 1000);
    scene.view.zoom = WideDouble(1, 2034);
    const std::vector<OrbitStats> deep = channel_of(&Channels::orbit_stats, backend(), scene, card);
    for (size_t i = 0; i < deep.size(); ++i) {
        ASSERT_NEAR(deep[i].stripes, shallow[i].stripes, 300) << i;
        ASSERT_NEAR(deep[i].trap, shallow[i].trap, 300) << i;
    }
}

TEST_P(Coloring, StripesHaveNoStepWhereTheWholeCountChanges) {
    for (const int power : {2, 3, 5}) {
        const Scene line =
            with_everything(scene_at(point("2.1", "0.9"), "4000", 100, {{step_of(families[0], power)}, {}}));
        const std::vector<OrbitStats> stats = channel_of(&Channels::orbit_stats, backend(), line, {2000, 1});
        const std::vector<double> counts = counts_of(context(), line, {2000, 1});
        EXPECT_GT(std::abs(counts.front() - counts.back()), 0.5);
        for (size_t i = 1; i < stats.size(); ++i) {
            ASSERT_NEAR(stats[i].stripes, stats[i - 1].stripes, 1500) << power << " " << i;
        }
    }
}

// In the Julia set of 0 for z^d, z_n is z_0^(d^n), so every raw channel has a closed form.
TEST_P(Coloring, RawChannelsMatchTheirClosedForms) {
    for (const int power : {2, 16}) {
        const Scene scene = scene_at(point("1.3", "0.4"), "40", 100, {{step_of(families[0], power)}, point("0", "0")});
        std::vector<RawSample> raw;
        const auto keep = [&](const Band& band) {
            EXPECT_EQ(band.light.size(), band.raw.size());
            raw.insert(raw.end(), band.raw.begin(), band.raw.end());
        };
        Runner({.backend = backend(), .band_samples = 3000}).run({scene, card, Output::raw, 1, keep, 2});
        ASSERT_EQ(raw.size(), card.area());
        for (const int row : {5, 31, 50}) {
            const std::complex<double> z(1.3 + (70.5 - 48) / 640, 0.4 + (31.5 - row) / 640);
            const double steps = std::log(std::log(256) / std::log(std::abs(z))) / std::log(power);
            const RawSample got = raw[row * card.width + 70];
            EXPECT_EQ(got.count, std::ceil(steps));
            EXPECT_NEAR(got.fraction, steps - std::floor(steps), 1e-4);
            EXPECT_NEAR(got.angle, std::fmod(std::arg(z) * std::pow(power, got.count) / (2 * std::numbers::pi), 1),
                        1e-3);
            const std::complex<double> distance = z * std::log(std::abs(z)) * 640.0;
            EXPECT_LT(std::abs(std::complex<double>(got.distance_x, got.distance_y) / distance - 1.0), 0.02);
        }
    }
}

TEST_P(Coloring, TheHistogramSharesTheGradientOutEvenly) {
    Scene scene = with_plain_look(scene_at(point("-0.7436", "0.1318"), "3000", 3000));
    scene.look.palette.stops = {{0, {255, 0, 0}}, {0.249, {255, 0, 0}}, {0.251, {}}, {0.998, {}}};
    scene.look.range = {};
    scene.look.curve = Curve::histogram;
    const std::vector<Pixel> pixels = pixels_of(context(), scene, card);
    const auto red = std::ranges::count_if(pixels, [](Pixel pixel) { return pixel.red > 128; });
    EXPECT_NEAR(static_cast<double>(red) / static_cast<double>(pixels.size()), 0.25, 0.02);
}

TEST_P(Coloring, AFlatViewSettlesWithNoFurtherPass) {
    const Scene scene = scene_at(point("-0.1", "0"), "100", 100);
    Runner runner(context());
    EXPECT_NE(settle(runner, scene, card, default_samples).antialiased, nullptr);
}

TEST(VectorShading, GivesThePixelsOfOneSampleAtATime) {
    const auto scalar = make_cpu_backend(1, InstructionSet::baseline);
    for (const InstructionSet instructions : {InstructionSet::avx2, InstructionSet::avx512}) {
        const auto vectors = make_cpu_backend(2, instructions);
        for (const Look& look : {default_scene().look, plain_look()}) {
            Scene scene = scene_at(point("-1.76", "-0.03"), "40", 300, {{step_of(families[1], 2)}, {}});
            scene.look = look;
            for (const int samples : {1, 8})
                EXPECT_EQ(pixels_of({.backend = *vectors}, scene, card, samples),
                          pixels_of({.backend = *scalar}, scene, card, samples));
        }
    }
}

}  // namespace
}  // namespace hadal::test
