// Slow orbits, at necks and cusps and in the Julia sets of seeds beside them: none is lost, and the work ends.
#include "render/plan/direct_plan.hpp"
#include "tests/support/deep_places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(SlowOrbits);

Formula julia_of(std::string_view re, std::string_view im) { return {{Step{}}, point(re, im)}; }

double escaping(const std::vector<double>& counts) {
    return static_cast<double>(std::ranges::count_if(counts, [](double n) { return std::isfinite(n); }));
}

struct Searched {
    Scene scene;
    std::vector<double> counts;
    double undecided = 0;
};

Searched searched(const RenderContext& context, const Scene& scene, Size size) {
    Searched result;
    Runner runner(context);
    const auto keep = [&](const Band& band) { result.counts.assign(band.counts.begin(), band.counts.end()); };
    std::unique_ptr<Job> job = runner.scheduler().make_job({scene, size, Output::counts, 1, keep});
    const auto handle = job->handle();
    runner.scheduler().add(std::move(job));
    while (runner.scheduler().has_jobs()) runner.step();
    result.scene = handle->result.get();
    result.undecided = handle->undecided;
    return result;
}

// A parameter where a cycle is neutral, and the direction in which orbits escape.
struct Parabolic {
    Step step;
    Vec2 c;
    Vec2 outwards;
    bool is_cusp;  // at a distance e the counts are about pi / sqrt(e) there, and pi / e in a neck
};

std::vector<Parabolic> parabolic_points() {
    return {{Step{}, {0.25, 0}, {1, 0}, true},
            {Step{}, {-0.75, 0}, {0, 1}, false},
            {Step{}, {-1.25, 0}, {0, 1}, false},
            {Step{}, {0.25, 0.5}, {1, -1}, false},
            {step_of(families[0], 3), {2 / std::sqrt(27.0), 0}, {1, 0}, true},
            {step_of(families[0], 3), {0, 4 / std::sqrt(27.0)}, {1, 0}, false},
            {step_of(families[1], 2), {0.25, 0}, {1, 0}, true},
            {step_of(families[2], 2), {0.25, 0}, {1, 0}, true},
            {step_of(families[3], 2), {0.25, 0}, {1, 0}, true},
            {{.before = {}, .after = {}, .factor = {2, 0}}, {-0.375, 0}, {0, 1}, false}};
}

Point beside(const Parabolic& place, double distance) {
    const Vec2 c = place.c + place.outwards * distance;
    return {Decimal::rounded(WideDouble(c.x), 14), Decimal::rounded(WideDouble(c.y), 14)};
}

TEST_P(SlowOrbits, TheMiddleOfANearlyParabolicJuliaSetHasItsTrueCount) {
    // From 40-digit decimal arithmetic.
    for (const auto& [seed, count] : {std::pair{"0.25001", 992.4583},
                                      {"0.25000001", 31414.9228},
                                      {"0.250000001", 99344.8788},
                                      {"0.250000000001", 3141591.6497}}) {
        for (const Precision precision : {Precision::automatic, Precision::fp32, Precision::fp64}) {
            const Searched found = searched(context(precision), scene_at({}, "1.5", 0, julia_of(seed, "0")), {5, 3});
            EXPECT_NEAR(found.counts[7], count, 0.01) << seed;
            EXPECT_EQ(escaping(found.counts), 15) << seed;
        }
    }
}

TEST_P(SlowOrbits, NoSlowOrbitIsTakenForACycleUnderAFixedLimit) {
    const Scene scene = scene_at({}, "1.5", 200'000, julia_of("0.250000001", "0"));
    expect_true(scene, {64, 36}, counts_of(context(Precision::fp64), scene, {64, 36}), 0.01, 12);
}

TEST_P(SlowOrbits, SeedsBesideNeutralCyclesMatchTheOracle) {
    std::mt19937 random(11);
    for (const Parabolic& place : parabolic_points()) {
        const double count = std::pow(10.0, std::uniform_real_distribution(1.8, 3.3)(random));
        const Point seed = beside(place, std::pow(3 / count, place.is_cusp ? 2 : 1));
        SCOPED_TRACE(seed.re.to_string() + " " + seed.im.to_string());
        for (const char* zoom : {"5", "1e20"})
            expect_true_in_each_precision(scene_at(point("0.01", "0.02"), zoom, 30'000, {{place.step}, seed}), {48, 27},
                                          6);
    }
}

TEST_P(SlowOrbits, TheAutomaticLimitLosesUnderHalfAPercent) {
    std::mt19937 random(12);
    const auto uniform = [&](double from, double to) { return std::uniform_real_distribution(from, to)(random); };
    int beyond_the_least_limit = 0;
    for (const Parabolic& place : parabolic_points()) {
        for (const bool julia : {true, false}) {
            const double distance = std::pow(3 / std::pow(10.0, uniform(3, julia ? 4.3 : 3.5)), place.is_cusp ? 2 : 1);
            const Point c = beside(place, distance);
            Scene scene =
                scene_at(julia ? Point{} : c, "2", 0, {{place.step}, julia ? std::optional(c) : std::nullopt});
            // About as wide as the gap between the two parts of the set.
            if (!julia) scene.view.zoom = WideDouble(uniform(0.3, 2) / std::pow(distance, place.is_cusp ? 1.5 : 2));
            const auto height = static_cast<int>(uniform(9, julia ? 70 : 14));
            const Size size{height * 3 / 2, height};
            SCOPED_TRACE(testing::Message() << c.re.to_string() << " " << c.im.to_string() << (julia ? " Julia" : ""));

            const Searched found = searched(context(), scene, size);
            scene.iterations = {false,
                                std::min<uint64_t>(found.scene.iterations.limit * 1000, julia ? 1U << 28U : 1U << 22U)};
            const double all = escaping(counts_of(context(), scene, size));
            EXPECT_GE(escaping(found.counts), 0.995 * all);
            scene.iterations.limit = 1024;
            beyond_the_least_limit += escaping(counts_of(context(), scene, size)) < 0.9 * all ? 1 : 0;
        }
    }
    EXPECT_GE(beyond_the_least_limit, 14);
}

TEST_P(SlowOrbits, TheViewFindsASecondGroupOfCountsAndCountsPastAllLimitsSoFar) {
    for (const auto& [scene, size, share] :
         {std::tuple{scene_at({}, "3", 0, julia_of("-0.75", "0.002")), Size{96, 54}, 0.995},
          {scene_at({}, "1.5", 0, julia_of("0.250000001", "0")), Size{48, 27}, 0.995},
          {scene_at(point("-1.25", "0.00002"), "1e9", 0), Size{32, 18}, 0.55}}) {
        Runner runner(context());
        const Picture& picture = settle(runner, scene, size);
        EXPECT_GT(escaping(counts_in(backend(), *picture.fields.back())), share * static_cast<double>(size.area()));
        EXPECT_GT(escaping(counts_of(context(), scene, size)), share * static_cast<double>(size.area()));
    }
}

// The period-4 disc begins at -1.25. So near its edge an orbit would need 1e10 steps to settle.
TEST_P(SlowOrbits, TheMultiplierShowsTheInsideOfANeck) {
    const Searched found = searched(context(), scene_at(point("-1.25000001", "0.00002"), "4e9", 0), {12, 8});
    EXPECT_EQ(escaping(found.counts), 0);
    EXPECT_EQ(found.undecided, 0);
}

TEST_P(SlowOrbits, WhereNothingCanBeDecidedTheSearchEndsAndSaysSo) {
    const Formula siegel = julia_of("-0.39054087021840005", "-0.58678790734696875");
    for (const Scene& scene : {scene_at(point("0.25", "0"), "1e20", 0), scene_at(point("-0.75", "0"), "1e20", 0),
                               scene_at(point("-0.3", "-0.3"), "1e20", 0, siegel)}) {
        const RenderContext shared = context();
        const Searched found = searched(shared, scene, {32, 18});
        EXPECT_EQ(found.undecided, 1);
        EXPECT_EQ(found.scene.iterations.limit, least_automatic_limit);
        ASSERT_EQ(shared.references->size(), 1);
        EXPECT_LE(shared.references->front()->steps, 1U << 23U);
    }
    const Scene cauliflower = scene_at({}, "1.5", 0, julia_of("0.25", "0"));
    const Searched found = searched(context(), cauliflower, {32, 18});
    EXPECT_DOUBLE_EQ(found.undecided, 1 - escaping(found.counts) / (32 * 18));
    Runner runner(context());
    EXPECT_EQ(settle(runner, cauliflower, {32, 18}).undecided, found.undecided);
    EXPECT_EQ(settle(runner, default_scene(), {96, 54}).undecided, 0);
    EXPECT_EQ(searched(context(), scene_at(point("0.25", "0"), "1e12", 0), {32, 18}).undecided, 0);
}

TEST_P(SlowOrbits, AnOrbitTooLongForMemoryEndsTheSearchAndNotThePicture) {
    RenderContext cramped = context();
    cramped.reference_bytes = size_t{256} * 5'000'000;
    // The centre escapes after 1e7 steps.
    EXPECT_EQ(searched(cramped, scene_at(point("-0.75", "0.0000003"), "1e30", 0), {8, 6}).undecided, 1);
}

class RefusedRedo final : public Redo {
public:
    [[nodiscard]] uint8_t* marks() const override { return nullptr; }
    bool is_needed() override { return true; }
    std::vector<StageCall> stages(double /*seconds*/) override { throw std::length_error("too many orbits"); }
};

TEST_P(SlowOrbits, AFurtherOrbitThatIsRefusedEndsTheSearchAndNotThePicture) {
    // The counts are about 31,000.
    const Scene scene = scene_at(point("-0.75", "0.0001"), "1e10", 0);
    const Patch patch{scene.view, scene.formula, {8, 6}, 0, 6, least_automatic_limit};
    Pass pass(backend(), {{direct_stage<double>(patch, {})}, "direct"}, patch);
    while (!pass.done()) pass.run_slice(0.01);

    const auto make_plan = [](const Patch& probes) {
        Plan plan{{direct_stage<double>(probes, {})}, "direct"};
        plan.redo = std::make_shared<RefusedRedo>();
        return plan;
    };
    LimitSearch search(backend(), pass.field(), pass.plan(), false);
    while (!search.done()) search.run_slice(0.01, make_plan);
    EXPECT_EQ(search.limit(), least_automatic_limit);
    EXPECT_EQ(search.undecided(), 1);
}

}  // namespace
}  // namespace hadal::test
