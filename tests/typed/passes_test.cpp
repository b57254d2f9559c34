// All that a deep picture needs beside its first counts: further references, tiles, slices, channels and colours.
#include "render/plan/pass.hpp"
#include "render/plan/planner.hpp"
#include "tests/typed/checks.hpp"
#include "tests/typed/places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(DeepTypedPasses);

// The root is near i above the cut and near -i below it. Both have detail at every depth, and no orbit of one side is
// like those of the other.
Scene across_a_cut(std::string_view zoom) {
    return scene_of("start z = 0; z^2 + sqrt(c)", point("-1", "0"), zoom, zoom == "1e330" ? 1000 : 600);
}

std::vector<double> counts_of_one_pass(const RenderContext& context, const Scene& scene, bool redoes) {
    const Patch patch{scene.view, scene.formula, checked_size, 0, checked_size.height, scene.iterations.limit};
    Planner planner(context, false);
    std::optional<Plan> plan;
    while (!(plan = planner.plan(patch, patch))) std::this_thread::yield();
    const std::shared_ptr<Redo> owner_of_marks = plan->redo;
    if (!redoes) plan->redo.reset();
    Pass pass(context.backend, *plan, patch);
    while (!pass.done()) pass.run_slice(1);
    std::vector<double> counts(checked_size.area());
    context.backend.fill_host(counts.data(), counts.size(), [&](double* to) {
        context.backend.apply(CountKernel{pass.field()->samples(), to, checked_size.width, true}, checked_size);
    });
    return counts;
}

TEST_P(DeepTypedPasses, ASecondReferenceRightsWhatOneAloneGetsWrong) {
    const Scene scene = across_a_cut("1e40");
    RenderContext one = context();
    one.wake = [] {};
    Checks checks;
    checks.expect_true(scene, checked_size, counts_of_one_pass(one, scene, true), 60);
    checks.expect_enough(1);
    const TypedVerdict alone = judge_typed(scene, checked_size, counts_of_one_pass(one, scene, false), 20);
    EXPECT_NE(alone.faults, "");
    EXPECT_GE(alone.right, 5);
}

TEST_P(DeepTypedPasses, TilesSlicesAndProcessorChangeNoCount) {
    Dice dice;
    std::vector<Scene> scenes{across_a_cut("1e30"), across_a_cut("1e200"),
                              scene_of("start z = 0; fold(z)^2 + c", point("-2", "0"), "1e18", 300)};
    for (const char* text :
         {"start z = 0; z^2 + c - prev/2", "start z = pi/2; c sin(z); until |im(z)| > 50", "z - (z^3 - 1)/(3z^2)"}) {
        scenes.push_back(scene_of(text, point("0.013", "0.007"), "1", 150));
        ASSERT_TRUE(dive(context(), scenes.back(), 18, dice)) << text;
    }
    const auto plain = make_cpu_backend(1, InstructionSet::baseline);
    for (const Scene& scene : scenes) {
        SCOPED_TRACE(scene.formula.typed->text());
        const std::vector<double> whole = counts_of({.backend = *plain, .slice_seconds = 1}, scene, checked_size);
        EXPECT_GT(std::set(whole.begin(), whole.end()).size(), whole.size() / 4);
        const auto differing_in = [&](const RenderContext& other) {
            return differing(whole, counts_of(other, scene, checked_size));
        };
        EXPECT_EQ(differing_in({.backend = backend(), .slice_seconds = 1e-6}), 0);
        EXPECT_EQ(differing_in({.backend = backend(), .band_samples = size_t{3} * checked_size.width}), 0);
        EXPECT_EQ(differing(counts_of({*plain, Precision::fp32}, scene, checked_size),
                            counts_of({backend(), Precision::fp32, 1e-6}, scene, checked_size)),
                  0);
    }
}

TEST_P(DeepTypedPasses, FloatsAloneGiveMostSamples) {
    Dice dice;
    Checks checks;
    for (const char* text : {"start z = 0; z^2 + c - prev/2", "start z = pi/2; c sin(z); until |im(z)| > 50",
                             "z - (z^3 - 1)/(3z^2); until |z - prev| < 1e-5", "start z = 0; z^2.5 + c"}) {
        Scene scene = scene_of(text, point("0.013", "0.007"), "1", 150);
        for (const int depth : {6, 25}) {
            SCOPED_TRACE(testing::Message() << text << " " << depth);
            ASSERT_TRUE(dive(context(), scene, depth, dice));
            RenderContext floats = context(Precision::fp32);
            Runner runner(floats);
            EXPECT_EQ(settle(runner, scene, checked_size).method, "perturbation, fp32");
            floats.wake = [] {};
            const std::vector<double> counts = counts_of_one_pass(floats, scene, true);
            checks.expect_true(scene, checked_size, counts, 20, float_slack(scene));
            EXPECT_LT(differing(counts, counts_of_one_pass(floats, scene, false)), counts.size() / 4);
        }
    }
    checks.expect_enough(0.7);
}

TEST_P(DeepTypedPasses, StretchedTurnedAndMirroredViewsAreTrue) {
    Checks checks;
    for (const double factor : {1.0, 30.0, 1e4}) {
        for (const char* zoom : {"1e9", "1e14", "1e160", "1e330"}) {
            Scene scene = across_a_cut(zoom);
            scene.view = {scene.view.center, scene.view.zoom, 37, {factor, 110}, factor == 30};
            checks.expect_true(context(), scene);
        }
    }
    checks.expect_enough(0.7);
}

// 0 is a fixed point that repels. So the picture round it is the same after a zoom by any power of its multiplier,
// with counts that are higher by that power, and doubles can draw the shallow one directly.
struct SelfSimilar {
    Scene shallow;
    Scene deep;

    SelfSimilar(const char* text, double multiplier, int power, const Look& look)
        : shallow(scene_of(text, {}, "1e9", 3000)) {
        shallow.view.rotation = 20;
        shallow.look = look;
        shallow.look.range = {false, 10, 4};
        deep = shallow;
        deep.view.zoom = deep.view.zoom * wide_exp2(power * std::log2(multiplier));
        deep.iterations.limit += power;
        deep.look.range.start += power;
    }
};

TEST_P(DeepTypedPasses, EachColouringOfADeepViewIsThatOfTheSameShallowOne) {
    struct Case {
        const char* text;
        double multiplier;
        std::function<void(Look&)> add;
    };
    const char* logistic = "3.2z (1 - z); until |z| > 256";
    for (const auto& [text, multiplier, add] : std::vector<Case>{
             {logistic, 3.2, [](Look& look) { set_strength(look, Colouring::stripes, 1); }},
             {logistic, 3.2, [](Look& look) { set_strength(look, Colouring::trap, 1); }},
             {logistic, 3.2, [](Look& look) { set_strength(look, Colouring::period, period_tint); }},
             {logistic, 3.2,
              [](Look& look) { look.layers.push_back({.colouring = Colouring::filaments, .width = 60}); }},
             {"3z/(2 + z^3); until |z^3 - 1| < 1e-5", 1.5,
              [](Look& look) { set_strength(look, Colouring::roots, 1); }}}) {
        Look bare = plain_look();
        set_strength(bare, Colouring::roots, 0);
        Look look = bare;
        add(look);
        for (const auto& [power, samples] : {std::pair{60, 1}, {60, 8}, {900, 1}}) {
            SCOPED_TRACE(testing::Message() << text << ", power " << power << ", samples " << samples);
            const auto picture = [&](const Scene& scene) { return pixels_of(context(), scene, checked_size, samples); };
            const SelfSimilar views(text, multiplier, power, look);
            const std::vector<Pixel> deep = picture(views.deep);
            const auto unlike = [&](const std::vector<Pixel>& other) {
                int count = 0;
                for (size_t i = 0; i < deep.size(); ++i) {
                    const auto [a, b] = std::pair{deep[i], other[i]};
                    count += std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue) > 6;
                }
                return count;
            };
            EXPECT_LE(unlike(picture(views.shallow)), 2);
            EXPECT_GE(unlike(picture(SelfSimilar(text, multiplier, power, bare).shallow)), 20);
        }
    }
}

TEST_P(DeepTypedPasses, ADeepMinibrotHasItsPeriod) {
    Scene scene = scene_of("c z (1 - z)", point("4", "0"), "1e10", 4000);
    scene.view.center = point_that_reaches(scene, point("0.5", "0"), 45).value();
    set_strength(scene.look, Colouring::period, period_tint);
    TypedOracle oracle(scene.formula, 0, 45);
    uint32_t period = 1;
    while (length(difference(oracle.z_after(scene.view.center, static_cast<int>(period)), point("0.5", "0"))).plain() >
           1e-20)
        ++period;
    // The main cardioid's size is about the square of its distance from the tip.
    const WideDouble distance = length(difference(scene.view.center, point("4", "0")));
    scene.view.zoom = WideDouble(8) / (distance * distance);

    Runner runner(context());
    const Field& field = *settle(runner, scene, checked_size).fields.back();
    std::vector<uint32_t> periods(checked_size.area());
    backend().copy(periods.data(), field.channels().period, periods.size());
    std::vector<uint64_t> words(checked_size.area());
    backend().copy(words.data(), field.samples().words, words.size());
    std::map<uint32_t, int> found;
    for (size_t i = 0; i < words.size(); ++i) {
        if (Samples{words.data()}.status(i) == SampleStatus::inside) ++found[periods[i]];
    }
    EXPECT_GE(found[period], 30);
    for (const auto& [other, count] : found) EXPECT_EQ(other % period, 0) << count << " have the period " << other;
}

}  // namespace
}  // namespace hadal::test
