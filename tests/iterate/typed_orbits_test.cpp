// Typed formulas: their starts, their smooth counts, and that the work's division changes nothing.
#include <numbers>

#include "render/deep/orbit_path.hpp"
#include "render/plan/pass.hpp"
#include "render/plan/typed/interpreted_plan.hpp"
#include "tests/support/backend_fixture.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(TypedOrbits);

Scene scene_of_text(const std::string& text, uint64_t limit = 300) {
    Scene scene = scene_at(point("0.013", "0.007"), "1", limit);
    set_typed(scene.formula, TypedFormula(text));
    return scene;
}

Vec2 start_of(const std::string& text, const Point& c) {
    BuildControl control;
    return trace_orbit(scene_of_text(text).formula, c, WideDouble(1), 1, control).head.front();
}

TEST(TypedStart, IsTheCriticalPointNearestToZeroAndOfEqualsTheRightmost) {
    const std::vector<std::pair<std::string, Vec2>> cases{
        {"z^5 + z^2 + c", {0, 0}},  {"z^2.5 + c", {0, 0}},
        {"fold(z)^2 + c", {0, 0}},  {"c e^z", {0, 0}},  // it has none
        {"c z (1 - z)", {0.5, 0}},  {"c sin z", {std::numbers::pi / 2, 0}},
        {"z^3 - 3z + c", {1, 0}},   {"z - (z^3 - 1)/(3z^2) + c", {1, 0}},
        {"(z - 2i)^2 + c", {0, 2}}, {"z^2 + c z", {-2, 0}},  // -c / 2
        {"z^2 + 4c/z^2", {2, 0}},                            // a fourth root of 4c
    };
    for (const auto& [text, start] : cases) EXPECT_LT(length(start_of(text, point("4", "0")) - start), 1e-9) << text;
}

TEST(TypedHome, FramesTheSetOrElseTheOrigin) {
    const View shifted = home_view(scene_of_text("z^2 + 4(c - 1 - i)").formula);
    EXPECT_LT(length(plain(shifted.center) - Vec2{0.85, 1}), 0.12);
    EXPECT_NEAR(shifted.zoom.plain(), 6, 2.5);
    const View newton = home_view(scene_of_text("z - (z^3 - 1)/(3z^2)").formula);
    EXPECT_EQ(newton.center, Point{});
    EXPECT_EQ(newton.zoom.plain(), 1);
}

TEST(TypedParameter, IsReadInItsUsualSpellings) {
    for (const auto& [text, re, im] : std::vector<std::array<const char*, 3>>{{"0.5+0.2i", "0.5", "0.2"},
                                                                              {"-1e-3 - 2E+2 i", "-0.001", "-200"},
                                                                              {"-i", "0", "-1"},
                                                                              {"3*I", "0", "3"},
                                                                              {"−2−i", "-2", "-1"},
                                                                              {"7", "7", "0"}}) {
        EXPECT_EQ(parse_complex(text), (ComplexDecimal{Decimal::parse(re), Decimal::parse(im)})) << text;
    }
    for (const char* text : {"", "i+1", "1+2", "x", "2*3"}) EXPECT_THROW(parse_complex(text), InputError) << text;
}

TEST_P(TypedOrbits, TheTypedShipHasTheBuiltInOnesSmoothCounts) {
    constexpr Size size{96, 54};
    const Scene typed = scene_of_text("fold(z)^2 + c", 40);
    Scene built_in = typed;
    built_in.formula = {{step_of(families[1], 2)}, {}};
    expect_true(built_in, size, counts_of(context(), typed, size), 0.01, 200);
}

TEST_P(TypedOrbits, SmoothCountsHaveNoJumpsWhetherOrbitsEscapeOrConverge) {
    constexpr Size line{3000, 1};
    for (const char* text : {"z^3 + z + c", "z - (z^3 - 1)/(3z^2)", "z/2 + 1", "start z = c\nz^2 + c/9\nuntil |z| > 90",
                             "start z = c\n1.5z + c\nuntil re(z) > 200"}) {
        Scene scene = scene_of_text(text);
        scene.view.center = point("5.4", "0.3");
        scene.view.zoom = WideDouble(2000);  // from 2.4 to 8.4
        const std::vector<double> counts = counts_of(context(), scene, line);
        EXPECT_GT(std::abs(counts.front() - counts.back()), 0.5) << text;
        for (size_t i = 1; i < counts.size(); ++i) ASSERT_NEAR(counts[i], counts[i - 1], 0.02) << text << " " << i;
    }
}

// On one side z reaches exactly 0, which is infinitely far below the escape radius, and crosses nothing.
TEST_P(TypedOrbits, ARootAtZeroIsLikeAnyOther) {
    Scene scene = scene_of_text("z - tan(z)");
    scene.view.center = point("1.57079632679489662", "0.2");
    scene.view.zoom = WideDouble(260);
    const std::vector<double> counts = counts_of(context(), scene, {200, 1});
    int alike = 0;
    for (size_t i = 0; i < 60; ++i) alike += std::abs(counts[i] - counts[199 - i]) < 0.02 ? 1 : 0;
    EXPECT_EQ(alike, 60);
}

TEST_P(TypedOrbits, DivisionByZeroAndOverflowEndOnlyTheirSamples) {
    for (const char* text :
         {"start z = 0\n1/z + c", "start z = 9\ne^e^z + c\nuntil 0 > 1", "start z = 0\nlog(z) + c"}) {
        for (const double count : counts_of(context(), scene_of_text(text), {8, 6})) ASSERT_LT(count, 1) << text;
    }
}

TEST_P(TypedOrbits, ThresholdsThatFloatsCannotServeGetDoubles) {
    for (const char* text : {"z^2 + c\nuntil |z| > 1e60", "z - (z^3 - 1)/(3z^2)\nuntil |z - prev| < 1e-12"}) {
        EXPECT_EQ(counts_of(context(Precision::fp32), scene_of_text(text), {32, 18}),
                  counts_of(context(Precision::fp64), scene_of_text(text), {32, 18}));
    }
}

TEST_P(TypedOrbits, AnOrbitThatFallsToZeroIsInsideUnlessItsTestAwaitsThat) {
    const auto middle_of = [&](const char* text) {
        Scene scene = scene_of_text(text, 1000);
        scene.view.center = point("0.9", "0");
        const Patch patch{scene.view, scene.formula, {1, 1}, 0, 1, scene.iterations.limit};
        Pass pass(backend(), interpreted_plan(backend(), patch, Precision::fp64), patch);
        while (!pass.done()) pass.run_slice(1);
        uint64_t word = 0;
        backend().copy(&word, pass.field()->samples().words, 1);
        return Samples{&word}.load(0);
    };
    EXPECT_EQ(middle_of("c sin z").status, SampleStatus::inside);
    const Sample awaited = middle_of("start z = 1\nc z\nuntil |z| < 1e-40");
    EXPECT_EQ(awaited.status, SampleStatus::converged);
    EXPECT_EQ(awaited.count, std::ceil(-40 / std::log10(0.9)));
}

TEST_P(TypedOrbits, PicturesDoNotDependOnSlicesOrProcessor) {
    constexpr Size size{64, 36};
    const auto plain = make_cpu_backend(1, InstructionSet::baseline);
    for (const char* text :
         {"conj(z)^2 + c", "z - (z^3 - 1)/(3z^2) + c\nuntil |z - prev| < 1e-4",
          "w = w/2 + prev\nv = v/3 + w\nz^2 + v/20 + c", "z^3 + c sin z", "z^2.5 + sqrt(c)\nuntil |z| > 3|c|"}) {
        for (const uint64_t limit : {7, 16, 63, 65, 500}) {
            Scene scene = scene_of_text(text, limit);
            set_strength(scene.look, Colouring::period, period_tint);
            set_strength(scene.look, Colouring::stripes, 1);
            for (const Precision precision : {Precision::fp32, Precision::fp64}) {
                const RenderContext sliced{backend(), precision, 1e-6};
                EXPECT_EQ(counts_of({*plain, precision}, scene, size), counts_of(sliced, scene, size)) << text;
                EXPECT_TRUE(pixels_of({backend(), precision, 1}, scene, size) ==
                            pixels_of({backend(), precision, 1e-6}, scene, size))
                    << text;
            }
        }
    }
}

}  // namespace
}  // namespace hadal::test
