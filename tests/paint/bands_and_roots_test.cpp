// The colourings that go by the whole count, and by the point that an orbit converges to.

#include <complex>
#include <map>
#include <numbers>
#include <set>

#include "render/color/bands.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/jobs/engine.hpp"
#include "render/paint/painter.hpp"
#include "tests/support/backend_fixture.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(BandsAndRoots);

constexpr Size tile{48, 32};

// The entries are worked out by hand: with an end of 1000, a logmap of 1 has 255 / ln 1000 = 36.915 entries for each
// unit of the logarithm, one of 20 has 254 / ln 980 = 36.878, and one of -20 has 254 / sqrt 980 = 8.1137 for the root.
TEST(BandScale, WrapsAndSqueezesAsFractintDoes) {
    const std::vector<std::pair<Bands, std::map<uint64_t, int>>> cases{
        {{}, {{0, 1}, {1, 1}, {255, 255}, {256, 1}, {511, 1}, {255'000'000'000'007, 7}}},
        {{.shift = -3}, {{2, 1}, {4, 1}, {5, 2}}},
        {{.logmap = 1}, {{1, 1}, {2, 2}, {150, 150}, {500, 230}, {999, 255}}},
        {{.logmap = -1}, {{1, 1}, {2, 26}, {3, 41}, {500, 230}}},
        {{.logmap = 20}, {{5, 1}, {21, 1}, {22, 2}, {520, 230}}},
        {{.logmap = 20, .before_2002 = true}, {{21, 1}, {22, 3}, {520, 230}}},
        {{.logmap = -20}, {{20, 1}, {21, 2}, {85, 66}, {420, 163}}},
        {{.logmap = 5000}, {{500, 1}}},
    };
    for (const auto& [bands, entries] : cases) {
        for (const auto& [count, entry] : entries)
            EXPECT_EQ(BandScale(bands).entry(count), entry) << "logmap " << bands.logmap << ", count " << count;
    }
}

Scene in_random_bands(Scene scene) {
    Dice dice;
    const auto byte = [&] { return static_cast<uint8_t>(dice.whole(0, 255)); };
    scene.look.curve = Curve::bands;
    scene.look.palette.stops.clear();
    for (int entry = 0; entry < band_entries; ++entry)
        scene.look.palette.stops.push_back({entry / 256.0, {byte(), byte(), byte()}});
    return scene;
}

TEST_P(BandsAndRoots, EachWholeCountHasExactlyItsEntryAndCyclesThroughThem) {
    Scene scene = in_random_bands(scene_at(point("-0.745", "0.113"), "200", 900));
    scene.look.bands.shift = 2;
    const std::vector<double> counts = counts_of(context(), scene, tile, true);
    for (const int turn : {0, 51}) {
        scene.look.offset = turn / 255.0;
        const std::vector<Pixel> pixels = pixels_of(context(), scene, tile);
        std::set<double> seen;
        for (size_t i = 0; i < counts.size(); ++i) {
            if (!std::isfinite(counts[i])) continue;
            const Srgb8 color = scene.look.palette.stops[(static_cast<int>(counts[i]) + 1 + turn) % 255 + 1].color;
            ASSERT_EQ(pixels[i], (Pixel{color.red, color.green, color.blue, 255})) << counts[i];
            seen.insert(counts[i]);
        }
        EXPECT_GT(seen.size(), 100);
        EXPECT_GT(*seen.rbegin(), 512);
    }
}

TEST(BandsAndRootsInFiles, OnlyScenesThatShowThemNeedFormat2) {
    Scene scene = default_scene();
    set_strength(scene.look, Colouring::roots, 0.5);
    scene.look.bands = {1, -20, 500, true};
    EXPECT_EQ(scene_to_toml(scene), scene_to_toml(default_scene()));
    scene.look.curve = Curve::bands;
    EXPECT_TRUE(scene_to_toml(scene).starts_with("format = 2"));
    set_typed(scene.formula, TypedFormula("z - tan(z)"));
    EXPECT_EQ(scene_from_toml(scene_to_toml(scene)).scene, scene);
}

Scene typed_scene(const std::string& text, const char* re = "0.013", Language language = Language::hadal) {
    Scene scene = scene_at(point(re, "0.007"), "1.2", 200);
    set_typed(scene.formula, TypedFormula(text, language));
    return scene;
}

std::vector<Root> roots_in(RenderContext context, const Scene& scene) {
    Backend& backend = context.backend;
    Runner runner(std::move(context));
    const Field& field = *settle(runner, scene, tile).fields.back();
    std::vector<Root> roots(tile.area());
    std::vector<uint64_t> words(tile.area());
    backend.copy(roots.data(), field.channels().root, roots.size());
    backend.copy(words.data(), field.channels().count, words.size());
    for (size_t i = 0; i < roots.size(); ++i) {
        if (!may_have_root(Samples{words.data()}.load(i))) roots[i] = {};
    }
    return roots;
}

std::complex<double> sample_point(const Scene& scene, size_t index) {
    const size_t row = index / tile.width;
    const Vec2 at = plain(
        point_at(scene.view, tile, {static_cast<double>(index % tile.width) + 0.5, static_cast<double>(row) + 0.5}));
    return {at.x, at.y};
}

TEST_P(BandsAndRoots, TheRootIsTheOneThatNewtonsMethodFinds) {
    Scene striped = typed_scene("z - (z^3 - 1)/(3z^2)");
    set_strength(striped.look, Colouring::stripes, 0.5);
    const Scene coarse =
        typed_scene("z = pixel: z = (2*z^3 + 1)/(3*z*z), |z^3 - 1| > 0.001", "0.013", Language::fractint);
    for (const Scene& scene : {typed_scene("z - (z^3 - 1)/(3z^2)"), striped, coarse}) {
        for (const Precision precision : {Precision::automatic, Precision::fp32}) {
            const std::vector<Root> roots = roots_in(context(precision), scene);
            size_t right = 0;
            for (size_t i = 0; i < roots.size(); ++i) {
                std::complex<double> z = sample_point(scene, i);
                for (int step = 0; step < 200; ++step) z -= (z * z * z - 1.0) / (3.0 * z * z);
                right += std::abs(z - std::complex<double>(roots[i].z.x, roots[i].z.y)) < 1e-5 ? 1 : 0;
            }
            EXPECT_GT(right, roots.size() * 98 / 100) << scene.formula.typed->text();  // a few leave past |z| = 256
        }
    }
}

TEST_P(BandsAndRoots, RootsOnOneRayHaveColoursOfTheirOwn) {
    Scene scene = typed_scene("z - tan(z)", "1.57");
    scene.view.zoom = WideDouble(6);
    scene.look.density = 1e-6;  // no shade
    const std::vector<Root> roots = roots_in(context(), scene);
    const std::vector<Pixel> pixels = pixels_of(context(), scene, tile);
    std::map<int, Pixel> colors;
    const auto apart = [](Pixel a, Pixel b) {
        return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
    };
    for (size_t i = 0; i < roots.size(); ++i) {
        if (!roots[i].exists()) continue;
        const auto turns = static_cast<int>(std::lround(roots[i].z.x / std::numbers::pi));
        EXPECT_NEAR(roots[i].z.x, turns * std::numbers::pi, 1e-4);
        EXPECT_LE(apart(colors.try_emplace(turns, pixels[i]).first->second, pixels[i]), 3);
    }
    for (int a = -1; a <= 2; ++a) {
        for (int b = -1; b < a; ++b) EXPECT_GT(apart(colors.at(a), colors.at(b)), 60) << a << " and " << b;
    }
}

TEST_P(BandsAndRoots, AnOrbitThatOnlyMeetsItsTestHasNoRoot) {
    const Scene scene = typed_scene("z + 0.1; until |z - 1| < 0.5");
    EXPECT_GT(std::ranges::count_if(counts_of(context(), scene, tile), [](double n) { return std::isfinite(n); }), 200);
    const std::vector<Root> roots = roots_in(context(), scene);
    EXPECT_EQ(std::ranges::count_if(roots, &Root::exists), 0);
}

TEST_P(BandsAndRoots, ASharperPictureShowsOnlyOnceItHasItsRoots) {
    Scene scene = typed_scene("z - (z^3 - 1)/(3z^2)");
    scene.look.range = {false, 1, 4};
    Runner runner(context());
    Picture picture;
    picture.fields = {settle(runner, scene, {tile.width / 2, tile.height / 2}).fields.back()};
    const auto painted = [&] {
        std::vector<Pixel> pixels(tile.area());
        Painter(backend()).paint(picture, scene, tile, pixels.data(), Side::host);
        return pixels;
    };
    const std::vector<Pixel> coarse = painted();
    const std::shared_ptr<const Field> sharp = settle(runner, scene, tile).fields.back();
    picture.fields.push_back(sharp->clone(backend(), sharp->patch));
    EXPECT_EQ(painted(), coarse);
    picture.fields.back() = sharp;
    EXPECT_NE(painted(), coarse);
}

TEST(RootChannel, IsKeptOnlyForFormulasThatMayConverge) {
    const auto is_kept = [](const char* text) { return channels_for({}, typed_scene(text).formula).root; };
    EXPECT_FALSE(channels_for({}, {}).root);
    EXPECT_FALSE(is_kept("z^3 + c*sin(z)"));
    EXPECT_FALSE(is_kept("c sin(z); until |im(z)| > 50"));
    EXPECT_TRUE(is_kept("z - tan(z)"));
    EXPECT_TRUE(is_kept("z/2 + c; until |z - prev| < 1e-5"));
    EXPECT_TRUE(is_kept("z/2 + c; until 1e-5 > |z - prev|"));
}

TEST_P(BandsAndRoots, AVideosFrameHasTheColoursOfAStill) {
    Scene roots = typed_scene("z - (z^3 - 1)/(3z^2)");
    roots.view.zoom = WideDouble(3);
    for (Scene scene : {roots, in_random_bands(roots)}) {
        scene.look.range = {false, 1, 4};
        std::vector<Pixel> frame;
        scene.iterations = {false, 100};
        const auto keep = [&](Array<Pixel> pixels) { frame.assign(pixels.get(), pixels.get() + tile.area()); };
        const std::vector<Pixel> still = pixels_of(context(), scene, tile, 32);
        Engine(backend(), Precision::automatic).submit_map({scene, {scene}, tile, 4, 1, keep})->result.get();
        double apart = 0;
        for (size_t i = 0; i < still.size(); ++i)
            apart += std::abs(frame.at(i).red - still[i].red) + std::abs(frame.at(i).blue - still[i].blue);
        EXPECT_LT(apart / static_cast<double>(still.size()), 16);
    }
}

}  // namespace
}  // namespace hadal::test
