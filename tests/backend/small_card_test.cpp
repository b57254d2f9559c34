// The engine on a card of 2 GB, most of which something else may hold.
#include <gmock/gmock.h>

#include <atomic>

#include "render/paint/painter.hpp"
#include "tests/support/backend_fixture.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(SmallCard);

constexpr size_t megabyte = size_t{1} << 20U;
constexpr size_t card_bytes = 2048 * megabyte;
constexpr Size card_screen{160, 90};

// Lets another back end allocate only so much on Side::backend.
class CappedBackend final : public Backend {
public:
    explicit CappedBackend(Backend& inner) : inner_(inner) {}

    [[nodiscard]] std::string name() const override { return inner_.name(); }
    [[nodiscard]] bool has_fast_fp64() const override { return inner_.has_fast_fp64(); }
    [[nodiscard]] bool shares_host_memory() const override { return false; }
    [[nodiscard]] uint32_t most_suspended() const override { return inner_.most_suspended(); }
    [[nodiscard]] size_t available_bytes() const override { return card_bytes - used_; }

    Array<std::byte> allocate_bytes(size_t bytes, Side side) override {
        if (side == Side::host) return inner_.allocate_bytes(bytes, side);
        if (bytes > available_bytes()) throw OutOfMemory(side);
        Array<std::byte> block = inner_.allocate_bytes(bytes, side);
        used_ += bytes;
        const auto give_back = [this, bytes, release = block.get_deleter()](void* memory) {
            used_ -= bytes;
            release(memory);
        };
        return {block.release(), give_back};
    }
    void copy_bytes(void* to, const void* from, size_t bytes) override { inner_.copy_bytes(to, from, bytes); }
    void clear_bytes(void* memory, size_t bytes) override { inner_.clear_bytes(memory, bytes); }
    SliceResult run(const StageCall& stage, const SliceArgs& args) override { return inner_.run(stage, args); }
    void apply(const KernelCall& kernel, Size cells) override { inner_.apply(kernel, cells); }

    // Another program takes all but `bytes`, for as long as the result lives.
    [[nodiscard]] std::shared_ptr<void> leave_only(size_t bytes) {
        const size_t taken = available_bytes() - bytes;
        used_ += taken;
        return {this, [taken](CappedBackend* self) { self->used_ -= taken; }};
    }

private:
    Backend& inner_;
    std::atomic<size_t> used_ = 0;
};

Scene card_scene() { return scene_at(point("-0.745", "0.113"), "200", 300); }

// Its orbit neither escapes nor closes, so it is as long as the limit.
Scene orbit_of(uint64_t steps, Formula formula) {
    return scene_at(point("-1.4011551890920506004", "0"), "1e30", steps, std::move(formula));
}

TEST_P(SmallCard, APosterThatDoesNotFitFailsAloneAndLeavesNothingBehind) {
    CappedBackend capped(backend());
    Runner runner({.backend = capped});
    const std::vector<double> counts = counts_of(context(), card_scene(), card_screen);
    settle(runner, default_scene(), card_screen);
    while (runner.step() != StepResult::idle) {
    }
    const auto others = capped.leave_only(60 * megabyte);
    const RenderRequest poster{card_scene(), {3840, 2160}, Output::pixels, 1, [](const Band&) {}};
    EXPECT_THAT([&] { runner.run(poster); },
                testing::ThrowsMessage<OutOfMemory>(testing::StartsWith("out of memory on the GPU")));
    EXPECT_EQ(capped.available_bytes(), 60 * megabyte);
    EXPECT_EQ(differing(counts_in(capped, *settle(runner, card_scene(), card_screen).fields.back()), counts), 0);
}

TEST_P(SmallCard, TheViewAndThePainterGoOnWhenThereIsRoomAgain) {
    CappedBackend capped(backend());
    Runner runner({.backend = capped});
    Painter painter(capped);
    Scene scene = card_scene();
    const Picture& picture = settle(runner, scene, card_screen);
    scene.look.range = picture.range;
    scene.view = zoomed(scene.view, card_screen, {50, 50}, 1);
    std::vector<Pixel> shown(card_screen.area());
    const auto paint = [&] { painter.paint(picture, scene, card_screen, shown.data(), Side::host); };

    // Each of a frame's allocations fails in turn.
    int failures = 0;
    for (size_t room = 0; room < 400'000; room += 4000) {
        const auto others = capped.leave_only(room);
        try {
            paint();
        } catch (const OutOfMemory&) {
            ++failures;
        }
    }
    EXPECT_THAT(failures, testing::AllOf(testing::Gt(20), testing::Lt(90)));
    {
        const auto others = capped.leave_only(0);
        runner.scheduler().aim({scene.view, scene.formula, scene.iterations, card_screen});
        for (int step = 0; step < 10; ++step) runner.step();
        EXPECT_THAT(picture.error, testing::StartsWith("out of memory on the GPU"));
    }
    settle(runner, scene, card_screen);
    paint();
    EXPECT_EQ(shown, pixels_of(context(), scene, card_screen));
}

TEST_P(SmallCard, AnOrbitIsBudgetedByTheCardsFreeMemory) {
    for (const Formula& formula : {Formula{}, Formula{{step_of(families[2], 2)}, std::nullopt}}) {
        CappedBackend capped(backend());
        const auto others = capped.leave_only(4 * megabyte);
        // The longest orbit that the budget lets through does fit, and takes a fair part of the room.
        size_t taken = 0;
        for (uint64_t steps = 10'000; true; steps += steps / 4) {
            ASSERT_LT(steps, 4 * megabyte / 16);
            const RenderContext shop{.backend = capped, .wake = [] {}};
            Planner planner(shop, false);
            const Scene scene = orbit_of(steps, formula);
            const Patch patch{scene.view, formula, {8, 8}, 0, 8, steps};
            try {
                while (!planner.plan(patch, patch)) std::this_thread::yield();
            } catch (const std::length_error& error) {
                EXPECT_THAT(error.what(), testing::HasSubstr("would not fit in memory"));
                break;
            }
            taken = 4 * megabyte - capped.available_bytes();
        }
        EXPECT_GT(taken, megabyte);
    }
}

TEST_P(SmallCard, AnAllocationThatNothingCanServeLeavesTheBackendUsable) {
    const std::vector<double> before = counts_of(context(), card_scene(), card_screen);
    for (const Side side : {Side::backend, Side::host}) {
        EXPECT_THROW(backend().allocate_bytes(size_t{1} << 50U, side), OutOfMemory);
        EXPECT_EQ(counts_of(context(), card_scene(), card_screen), before);
    }
}

TEST_P(SmallCard, ARealCardWithAllBut2GBTaken) {
    if (backend().shares_host_memory()) GTEST_SKIP() << "it takes a GPU";
    const std::vector<double> before = counts_of(context(), card_scene(), card_screen);
    std::vector<Array<std::byte>> taken;
    const auto leave_only = [&](size_t bytes) {
        while (backend().available_bytes() > bytes) {
            taken.push_back(
                backend().allocate_bytes((backend().available_bytes() - bytes) / 2 + megabyte, Side::backend));
        }
    };
    leave_only(card_bytes);
    EXPECT_GT(backend().available_bytes(), card_bytes - 64 * megabyte);
    EXPECT_THROW(backend().allocate_bytes(card_bytes + 64 * megabyte, Side::backend), OutOfMemory);
    Runner runner(context());
    const RenderRequest poster{card_scene(), {7680, 4320}, Output::pixels, 1, [](const Band&) {}};
    runner.run(poster);

    leave_only(40 * megabyte);
    EXPECT_THROW(runner.run(poster), OutOfMemory);
    const RenderRequest deep{orbit_of(4'000'000, {}), {8, 8}, Output::samples, 1, {}};
    EXPECT_THROW(runner.run(deep), std::length_error);
    taken.clear();
    EXPECT_EQ(counts_of(context(), card_scene(), card_screen), before);
}

}  // namespace
}  // namespace hadal::test
