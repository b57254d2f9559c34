// The view's progress, the jobs' priorities and the automatic values, with a clock that the test winds.
#include <algorithm>
#include <numeric>

#include "render/jobs/engine.hpp"
#include "render/paint/painter.hpp"
#include "tests/support/backend_fixture.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Scheduling);

constexpr Size screen{320, 200};

Scene spirals(uint64_t limit) { return scene_at(point("-0.7436438870", "0.1318259042"), "1e5", limit); }

Scene filled_in(Scene scene, const Picture& picture) {
    scene.iterations.limit = picture.limit;
    scene.look.range = picture.range;
    return scene;
}

std::vector<Pixel> painted(Backend& backend, const Picture& picture, const Scene& scene) {
    std::vector<Pixel> pixels(screen.area());
    Painter(backend).paint(picture, scene, screen, pixels.data(), Side::host);
    return pixels;
}

double mean_difference(const std::vector<Pixel>& a, const std::vector<Pixel>& b) {
    const auto apart = [](Pixel p, Pixel q) {
        return std::abs(p.red - q.red) + std::abs(p.green - q.green) + std::abs(p.blue - q.blue);
    };
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), apart) / 3 /
           static_cast<double>(a.size());
}

TEST_P(Scheduling, TheSettledPictureEqualsAFreshRenderAndThenItRests) {
    Runner runner(context());
    Scene scene = spirals(0);
    for (int move = 0; move < 12; ++move) {
        scene.view = panned(zoomed(scene.view, screen, {40, 150}, move % 3 == 0 ? -0.7 : 0.5), screen, {9, -4});
        runner.scheduler().aim({scene.view, scene.formula, scene.iterations, screen});
        runner.step();
    }
    const Picture& picture = settle(runner, scene, screen);
    scene = filled_in(scene, picture);
    EXPECT_EQ(painted(backend(), picture, scene), pixels_of(context(), scene, screen));

    int steps = 0;
    while (runner.step() != StepResult::idle) ASSERT_LT(++steps, 1000);
    EXPECT_TRUE(picture.settled);
}

TEST_P(Scheduling, MotionIsPreviewedFromWhatWasPublished) {
    Runner runner(context());
    Scene scene = scene_at(point("-0.2", "0.8"), "9", 300);
    const Picture& picture = settle(runner, scene, screen);
    while (runner.step() != StepResult::idle) {
    }
    scene = filled_in(scene, picture);
    const std::vector<Pixel> before = painted(backend(), picture, scene);
    for (const View& view : {zoomed(scene.view, screen, {50, 60}, 1), zoomed(scene.view, screen, {250, 60}, -1.2),
                             panned(scene.view, screen, {-150, 70})}) {
        Scene moved = scene;
        moved.view = view;
        const std::vector<Pixel> truth = pixels_of(context(), moved, screen);
        EXPECT_LT(mean_difference(painted(backend(), picture, moved), truth), mean_difference(before, truth) / 3);
    }
}

TEST_P(Scheduling, ASlowPictureShowsItsPartsAndNeverAHole) {
    double now = 0;
    Runner runner({.backend = backend(), .slice_seconds = 1e-5, .clock = [&] { return now += 0.15; }});
    // Every sample is white, and where no Field has one the painter puts the palette's first colour.
    constexpr Srgb8 white{255, 255, 255};
    Scene scene = spirals(20'000);
    scene.look.palette = {"", {{0, {255, 0, 0}}, {0.25, white}, {0.75, white}}, white};
    scene.look.density = 1e-6;
    scene.look.offset = 0.5;
    const auto holes = [&](const Picture& some) {
        return std::ranges::count_if(painted(backend(), some, filled_in(scene, some)),
                                     [](Pixel pixel) { return pixel.green < 250; });
    };

    // What was on the screen before must fill in for the pending samples.
    const Picture& picture = settle(runner, scene, screen);
    scene.view = zoomed(scene.view, screen, {100, 80}, 2);
    runner.scheduler().aim({scene.view, scene.formula, scene.iterations, screen});
    int with_pending = 0;
    while (!picture.settled && picture.error.empty() && with_pending < 3) {
        if (runner.step() != StepResult::has_news || picture.fields.back()->complete) continue;
        EXPECT_EQ(holes(picture), 0);
        Picture alone = picture;
        alone.fields = {picture.fields.back()};
        with_pending += holes(alone) > 0 ? 1 : 0;
    }
    EXPECT_GT(with_pending, 0);
}

TEST_P(Scheduling, AFieldOfAnotherDepthKeepsItsColoursAndAViewOutOfReachWaits) {
    Runner runner(context());
    const Scene asked = spirals(2000);
    const Picture& picture = settle(runner, asked, screen);
    const Scene scene = filled_in(asked, picture);
    const std::vector<Pixel> before = painted(backend(), picture, scene);
    for (const View& view : {zoomed(scene.view, screen, {50, 60}, 30), zoomed(scene.view, screen, {50, 60}, -15),
                             panned(scene.view, screen, {1e5, 0})}) {
        Scene moved = scene;
        moved.view = view;
        EXPECT_EQ(painted(backend(), picture, moved), before);
        moved.look.range = {false, 1e6, 50};
        EXPECT_EQ(painted(backend(), picture, moved), before);
    }

    Scene near = scene;
    near.view = zoomed(scene.view, screen, {50, 60}, 1);
    const std::vector<Pixel> magnified = painted(backend(), picture, near);
    near.look.range = {true, 1e6, 50};
    EXPECT_LT(mean_difference(painted(backend(), picture, near), magnified), 0.01);
    near.look.range.automatic = false;
    EXPECT_GT(mean_difference(painted(backend(), picture, near), magnified), 20);
}

TEST_P(Scheduling, RaisingTheLimitKeepsWhatHadEscaped) {
    Runner runner(context());
    const std::shared_ptr<const Field> low = settle(runner, spirals(400), screen).fields.back();
    // A marked sample would lose its mark if it were iterated again.
    const std::vector<double> before = counts_in(backend(), *low);
    const auto marked =
        std::ranges::find_if(before, [](double count) { return std::isfinite(count); }) - before.begin();
    constexpr uint64_t mark = 1'000'000;
    uint64_t word = 0;
    Samples{&word}.store(0, {SampleStatus::escaped, mark});
    backend().copy(low->samples().words + marked, &word, 1);

    std::vector<double> raised = counts_in(backend(), *settle(runner, spirals(5000), screen).fields.back());
    EXPECT_EQ(raised[marked], mark);
    raised[marked] = before[marked];
    EXPECT_GT(differing(raised, before), 100);
    EXPECT_EQ(differing(raised, counts_of(context(), spirals(5000), screen)), 0);
}

TEST(SampleWord, KeepsEveryCountApartFromItsFraction) {
    for (const uint64_t count :
         {uint64_t{0}, uint64_t{977}, (uint64_t{1} << 38U) - 1, uint64_t{1} << 38U, max_iterations}) {
        for (const float fraction : {-6.9F, -1.4711F, 0.38F}) {
            uint64_t word = 0;
            const Samples samples{&word};
            samples.store(0, {SampleStatus::escaped, count, fraction});
            EXPECT_EQ(samples.load(0).status, SampleStatus::escaped);
            EXPECT_EQ(samples.load(0).count, count);
            EXPECT_NEAR(samples.load(0).fraction, fraction, count >> 38U == 0 ? 2e-6 : 2e-3);
        }
    }
}

TEST_P(Scheduling, TheAutomaticLimitLosesUnderOnePercent) {
    for (Scene scene :
         {spirals(0), scene_at(point("-0.75", "0.02"), "150", 0), scene_at(point("-0.5", "0"), "1.5", 0)}) {
        const auto escaping = [&] {
            return std::ranges::count_if(counts_of(context(), scene, screen),
                                         [](double n) { return std::isfinite(n); });
        };
        const auto automatic = static_cast<double>(escaping());
        scene.iterations = {false, 3'000'000};
        EXPECT_GT(automatic, 0.99 * static_cast<double>(escaping()));
    }
}

// Near these cusps and necks cycles close so slowly that a suspended sample's goes unnoticed.
TEST_P(Scheduling, TheAutomaticValuesDoNotDependOnWhereSlicesEnd) {
    for (const Scene& scene :
         {scene_at(point("0.2501", "0.0000016"), "8192", 0), scene_at(point("-0.75", "0.03"), "45.25", 0),
          scene_at(point("-0.75", "0.03"), "90.5", 0)}) {
        const auto filled = [&](double seconds) {
            return Runner({.backend = backend(), .slice_seconds = seconds})
                .run({scene, {96, 54}, Output::nothing, 1, {}});
        };
        const Scene at_once = filled(1);
        const Scene in_bits = filled(0);
        EXPECT_EQ(in_bits.iterations.limit, at_once.iterations.limit);
        EXPECT_EQ(in_bits.look.range, at_once.look.range);
    }
}

TEST_P(Scheduling, JobsGoByPriorityAndFinishWhileTheViewMoves) {
    Runner runner(context());
    Scheduler& scheduler = runner.scheduler();
    std::vector<int> order;
    for (const int priority : {3, 1, 2}) {
        const auto note = [&order, priority](const Band&) { order.push_back(priority); };
        scheduler.add(scheduler.make_job({spirals(2000), {80, 50}, Output::pixels, priority, note}));
    }
    Scene scene = spirals(2000);
    for (int steps = 0; scheduler.has_jobs(); ++steps) {
        ASSERT_LT(steps, 10'000);
        scene.view = panned(scene.view, screen, {1, 0});
        scheduler.aim({scene.view, scene.formula, scene.iterations, screen});
        runner.step();
    }
    EXPECT_EQ(order, (std::vector{1, 2, 3}));
    EXPECT_FALSE(scheduler.picture().fields.empty());
}

// In a Siegel disc orbits go round without escaping or settling, so at this limit they would keep a launch for ever.
// The longest slice is recorded, since it is what a display's watchdog would mind.
TEST_P(Scheduling, SamplesThatNeverEndAreSuspendedWithEachSlice) {
    const Formula siegel{{Step{}}, point("-0.390540870218400", "-0.586787907346969")};
    const Scene scene = scene_at(point("-0.2", "-0.2"), "1e3", max_iterations, siegel);
    Runner runner(context(Precision::fp64));
    std::unique_ptr<Job> job = runner.scheduler().make_job({scene, {3840, 2160}, Output::samples, 1, {}});
    const std::shared_ptr<JobHandle> handle = job->handle();
    runner.scheduler().add(std::move(job));
    for (int slice = 0; slice < 40; ++slice) ASSERT_EQ(runner.step(), StepResult::worked);
    EXPECT_LT(handle->fraction, 0.01);
    handle->cancel();
    runner.step();
    EXPECT_THROW(handle->result.get(), Cancelled);
    RecordProperty("longest_slice_ms", std::to_string(runner.longest_step_seconds() * 1e3));
}

TEST_P(Scheduling, CancellingAndFaultsReachTheCaller) {
    Engine engine(backend(), Precision::automatic);
    const auto endless = engine.submit({spirals(1'000'000), {max_side, max_side}, Output::samples, 2, {}});
    const auto failing =
        engine.submit({spirals(100), {8, 8}, Output::pixels, 1, [](const Band&) { throw std::length_error("full"); }});
    EXPECT_THROW(failing->result.get(), std::length_error);
    endless->cancel();
    EXPECT_THROW(endless->result.get(), Cancelled);
}

}  // namespace
}  // namespace hadal::test
