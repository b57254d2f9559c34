// Deep pictures against the oracle, at places that a seeded dive finds and at ones that are hard for known reasons.
#include "render/deep/auto_stretch.hpp"
#include "render/formula/offsets/offset_program.hpp"
#include "render/io/scene/gallery.hpp"
#include "render/plan/direct_plan.hpp"
#include "render/scene/step_graph.hpp"
#include "tests/support/deep_places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Deep);

constexpr Size small{96, 64};

Formula hybrid() {
    return {{Step{}, step_of(families[1], 2), {{.negate_x = true}, 3, {.abs_y = true}, {0.8, 0.3}}}, {}};
}

Scene minibrot(uint64_t limit, Formula formula = {}) {
    return scene_at(nucleus_near_tip(50), "3e58", limit, std::move(formula));
}

TEST_P(Deep, EveryFamilyAndItsJuliaSets) {
    unsigned seed = 0;
    for (const Family& family : families) {
        for (const int power : {2, 3 + static_cast<int>(seed * 5 % 14)}) {
            for (const auto& julia : {std::optional<Point>(), std::optional(point("-0.81", "0.7"))}) {
                SCOPED_TRACE(testing::Message() << family.name << " " << power << (julia ? " Julia" : ""));
                DeepPlaceFinder finder(backend(), {{step_of(family, power)}, julia}, ++seed);
                expect_true_in_each_precision(finder.dive_to(140), small, 20);
            }
        }
    }
}

TEST_P(Deep, HybridsWithTheirJuliaSets) {
    Formula formula = hybrid();
    expect_true_in_each_precision(DeepPlaceFinder(backend(), formula, 1).dive_to(150), small);
    formula.julia = point("-0.9", "0.35");
    expect_true_in_each_precision(DeepPlaceFinder(backend(), formula, 2).dive_to(150), small);
}

TEST(DerivedCycles, EveryStepFitsItsStage) {
    int programs = 0;
    for (int power = min_power; power <= max_power; ++power) {
        for (unsigned folds = 0; folds < 256; folds += 17) {
            const auto fold = [](unsigned bits) {
                return Fold{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0};
            };
            const Step step{fold(folds), power, fold(folds / 16 + power), {folds % 3 * 0.5 + 0.5, folds % 2 * 0.25}};
            const OffsetProgram program(endless_graph_of(step), power % 2 == 0, StartKind::given, true);
            for (const Instruction& instruction : program.tangent.value().instructions) {
                ASSERT_TRUE(operand_count(instruction.op) == 0 || CycleShape::has(instruction.op))
                    << static_cast<int>(instruction.op);
                ASSERT_LT(instruction.result, CycleShape::registers);
            }
            ++programs;
        }
    }
    EXPECT_EQ(programs, 240);
}

// The orbit of the deepest passes so near a minibrot that it seems to contract onto a cycle.
TEST_P(Deep, TheGallerysPlacesInFoldsAndPowers) {
    int deep = 0;
    for (const GalleryPlace& place : gallery_places()) {
        if (is_quadratic(place.scene.formula) || is_interpreted(place.scene.formula)) continue;
        SCOPED_TRACE(place.name);
        deep += log10_of(place.scene.view.zoom) > 100 ? 1 : 0;
        Scene scene = place.scene;
        scene.iterations.automatic = false;
        expect_true_in_each_precision(scene, {320, 180}, 6);
    }
    EXPECT_GE(deep, 2);
}

TEST_P(Deep, BothSidesOfEachChangeOfMethod) {
    for (const Formula& formula : {Formula{}, Formula{{Step{}}, point("-0.8", "0.156")}, hybrid()}) {
        DeepPlaceFinder finder(backend(), formula, 3);
        std::vector<DirectType> seen;
        // Floats end at a spacing of 2^-13 and doubles at 2^-42; offsets leave a float's range at 2^-126.
        for (const double zoom_log2 : {1.0, 8.9, 9.1, 17.0, 25.0, 31.0, 37.9, 38.1, 120.0, 128.0}) {
            SCOPED_TRACE(testing::Message() << formula.steps.size() << (formula.julia ? " Julia " : " ") << zoom_log2);
            const Scene& scene = finder.dive_to(zoom_log2);
            seen.push_back(direct_type({scene.view, formula, small, 0, small.height, 400}, Precision::automatic));
            expect_true_in_each_precision(scene, small, 20);
        }
        using enum DirectType;
        if (!formula.julia) {
            EXPECT_EQ(seen, (std::vector{fp32, fp32, fp64, fp64, fp64, fp64, fp64, none, none, none}));
        }
    }
    for (const char* zoom : {"1e305", "1e310"})
        expect_true_in_each_precision(scene_at(point("0", "1"), zoom, 3000), small, 10);
}

// At the tip of the needle, zooming by 4 gives the same picture with counts higher by 1.
TEST_P(Deep, TheNeedleRepeatsItselfToTheDeepestZoom) {
    Scene scene = scene_at(point("-2", "0"), "1", 1'000'000);
    scene.view.zoom = WideDouble(1, 200);
    const std::vector<double> shallow = counts_of(context(), scene, small);
    expect_true(scene, small, shallow, 0.01);
    // With each kind of arithmetic, and past 1e100000.
    for (const int further : {900, 3'000, 13'000, 170'000}) {
        scene.view.zoom = WideDouble(1, 200 + 2 * further);
        for (const Precision precision : {Precision::automatic, Precision::fp32}) {
            const std::vector<double> deep = counts_of(context(precision), scene, small);
            for (size_t i = 0; i < deep.size(); ++i) ASSERT_NEAR(deep[i] - further, shallow[i], 1e-3) << further;
        }
    }
}

TEST_P(Deep, JuliaSetsOnTheCriticalPointAndItsPreimage) {
    const Point preimage = point("-0.70710678118654752440084436210484903928483593768847",
                                 "0.70710678118654752440084436210484903928483593768847");
    for (const char* zoom : {"1e4", "1e9", "1e45"}) {
        SCOPED_TRACE(zoom);
        for (const Point& center : {point("0", "0"), preimage}) {
            expect_true_in_each_precision(scene_at(center, zoom, 3000, {{Step{}}, point("0", "1")}), small, 12);
        }
        // For even powers, c = -2^(1 / (d - 1)) is the tip of the needle.
        const Formula quartic{
            {{.before = {}, .power = 4, .after = {}}},
            point("-1."
                  "2599210498948731647672106072782283505702514647015079800819751121552996765139594837293965624362550941"
                  "543102560356156652593990240406137372284591103042693552469606426166250009774745265654803068671854055",
                  "0")};
        expect_true_in_each_precision(scene_at(point("0", "0"), zoom, 3000, quartic), small, 12);
    }
}

TEST_P(Deep, AMinibrotFromOutsideInsideAndItsEdge) {
    for (const Formula& formula : {Formula{}, Formula{{step_of(families[1], 2)}, {}}}) {
        DeepPlaceFinder finder(backend(), formula, 4);
        finder.scene = minibrot(6000, formula);
        expect_true_in_each_precision(finder.scene, small);
        const std::vector<double> counts = counts_of(context(), finder.scene, small);
        EXPECT_GT(std::ranges::count(counts, INFINITY), 20);
        expect_true_in_each_precision(finder.dive_to(250), small, 20);

        Scene inside = minibrot(max_iterations, formula);
        inside.view = panned(inside.view, small, {0.3, 0.1});
        inside.view.zoom = WideDouble(1, 400);
        for (const Precision precision : {Precision::automatic, Precision::fp32}) {
            EXPECT_EQ(counts_of(context(precision), inside, {9, 5}), std::vector<double>(45, INFINITY));
        }
    }
}

TEST_P(Deep, ACentreThatEscapesEarlyDoesNoHarm) {
    Scene scene = minibrot(6000);
    scene.view = panned(scene.view, small, {30, 25});
    expect_true_in_each_precision(scene, small);
}

TEST_P(Deep, AStretchedViewIsRightAndWidensItsFloats) {
    Scene scene = DeepPlaceFinder(backend(), {{step_of(families[1], 2)}, {}}, 5).dive_to(100);
    scene.view.stretch = {300, 25};
    scene.view.rotation = 70;
    scene.view.mirror = true;
    expect_true_in_each_precision(scene, small);
    Runner runner(context(Precision::fp32));
    EXPECT_EQ(settle(runner, scene, small).method, "perturbation, fp32 pairs");
    scene.formula = {};
    scene.view.center = nucleus_near_tip(50);
    scene.iterations.limit = 2000;
    expect_true_in_each_precision(scene, small);
}

// 1 if the counts change in one direction all over the picture, 0 if in all directions alike.
double streakiness(const std::vector<double>& counts, Size size) {
    Vec2 doubled_angle;
    double total = 0;
    for (int i = 0; i + size.width + 1 < size.width * size.height; ++i) {
        const Vec2 slope{counts[i + 1] - counts[i], counts[i + size.width] - counts[i]};
        if (!std::isfinite(norm(slope)) || norm(slope) == 0) continue;
        doubled_angle = doubled_angle + slope * slope * (1 / norm(slope));
        ++total;
    }
    return length(doubled_angle) / total;
}

// The place, and the stretch that its finders chose, are from the examples of Fractalshades.
TEST_P(Deep, TheAutomaticStretchTakesOutStreaks) {
    const Point center = point(
        "0."
        "53355159357703856176972116149170255596277568013659541530631518952497081896881790006835522786115857010476443369"
        "4",
        "-1."
        "2617507457887031154772122387195536899025551305415518635103436345985290093356689184976405095441020762009343385"
        "6");
    Scene scene = scene_at(center, "1e101", 50'000, {{step_of(families[1], 2)}, {}});
    BuildControl control;
    const Stretch found = automatic_stretch(scene.view, scene.formula, 50'000, control);
    EXPECT_NEAR(found.factor, 2.0067, 0.01);
    EXPECT_NEAR(found.angle, 140.15, 0.5);

    constexpr Size size{200, 200};
    scene.view.rotation = 33;
    const double before = streakiness(counts_of(context(), scene, size), size);
    scene.view.stretch = automatic_stretch(scene.view, scene.formula, 50'000, control);
    EXPECT_LT(streakiness(counts_of(context(), scene, size), size), before / 2);
    EXPECT_EQ(automatic_stretch(minibrot(1).view, {}, 10'000, control), Stretch{});
}

TEST_P(Deep, CountsDoNotDependOnSlicesTilesOrProcessor) {
    const auto plain = make_cpu_backend(1, InstructionSet::baseline);
    const auto avx2 = make_cpu_backend(2, InstructionSet::avx2);
    for (const Scene& scene : {minibrot(6000), DeepPlaceFinder(*plain, {}, 7).dive_to(200),
                               DeepPlaceFinder(*plain, hybrid(), 7).dive_to(90)}) {
        for (const Precision precision : {Precision::fp32, Precision::fp64}) {
            const std::vector<double> expected = counts_of({.backend = *plain, .precision = precision}, scene, small);
            EXPECT_EQ(differing(expected, counts_of(context(precision), scene, small)), 0);
            for (Backend* other : {&backend(), avx2.get()})
                EXPECT_EQ(differing(expected, counts_of({*other, precision, 1e-6, 1000}, scene, small)), 0);
        }
    }
}

}  // namespace
}  // namespace hadal::test
