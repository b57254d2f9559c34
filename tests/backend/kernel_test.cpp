// Kernels by key, and what they leave in a Field.
#include <random>

#include "render/plan/direct_plan.hpp"
#include "render/plan/pass.hpp"
#include "tests/support/backend_fixture.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Kernels);

TEST_P(Kernels, AnUnknownKeyIsRefusedAndTheBackEndGoesOn) {
    const Scene scene = scene_at(point("-0.5", "0"), "1", 100);
    const Patch patch{scene.view, scene.formula, {16, 9}, 0, 9, 100};
    StageCall stage = direct_stage<float>(patch, {});
    stage.key = "direct_quadratic_fp16";
    EXPECT_THROW(Pass(backend(), {{stage}, ""}, patch).run_slice(1), std::out_of_range);
    expect_true(scene, patch.picture, counts_of(context(), scene, patch.picture), 0.01);
}

TEST_P(Kernels, StagesThatDoNotFitTogetherAreRefused) {
    const Patch patch{{}, {}, {16, 9}, 0, 9, 100};
    EXPECT_THROW(Pass(backend(), {{Jumps<double>{}}, ""}, patch), std::logic_error);
    EXPECT_THROW(Pass(backend(), {{Jumps<double>{}, Offsets<float>{}}, ""}, patch), std::logic_error);
    EXPECT_NO_THROW(Pass(backend(), {{Jumps<float>{}, Offsets<float>{}}, ""}, patch));
}

TEST_P(Kernels, AFieldHoldsOnlyTheChannelsThatItsLookReads) {
    Look look = plain_look();
    EXPECT_EQ(bytes_per_sample(channels_for(look, {})), 8);
    set_strength(look, Colouring::period, period_tint);
    const Field field(backend(),
                      {.view = {}, .formula = {}, .picture = {4, 4}, .rows = 4, .channels = channels_for(look, {})});
    EXPECT_NE(field.channels().period, nullptr);
    EXPECT_EQ(field.channels().orbit_stats, nullptr);
    EXPECT_EQ(field.channels().escape_angle, nullptr);
    set_strength(look, Colouring::stripes, 1);
    EXPECT_EQ(bytes_per_sample(channels_for(look, {})), 16);
}

TEST(SampleWord, KeepsEveryStatusWithEveryCount) {
    using enum SampleStatus;
    std::mt19937_64 random(5);
    uint64_t word = 0;
    const Samples samples{&word};
    EXPECT_EQ(samples.status(0), pending);
    for (unsigned bits = 0; bits <= 50; ++bits) {
        for (const SampleStatus status : {escaped, converged, limit_reached, inside}) {
            const uint64_t top = uint64_t{1} << bits;
            const Sample sample{status, std::min(random() % 2 == 0 ? top : top - 1, max_iterations),
                                std::uniform_real_distribution(-7.0F, 1.0F)(random)};
            samples.store(0, sample);
            const Sample loaded = samples.load(0);
            ASSERT_EQ(loaded.status, status);
            ASSERT_EQ(samples.status(0), status);
            ASSERT_EQ(loaded.count, sample.count);
            if (status == inside) continue;
            ASSERT_NEAR(loaded.fraction, sample.fraction, sample.count >> 38U == 0 ? 0x1p-19 : 0x1p-8);
        }
    }
}

}  // namespace
}  // namespace hadal::test
