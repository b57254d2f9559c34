// A scene gives the same bytes however it is sliced, also where its colours show which samples were seen to be inside.
#include "tests/support/deep_places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Repeatability);

// The counts with their statuses, and the periods, of a picture's samples.
std::pair<std::vector<uint64_t>, std::vector<uint32_t>> samples_of(RenderContext context, const Scene& scene,
                                                                   Size size) {
    Backend& backend = context.backend;
    Runner runner(std::move(context));
    const Field& field = *settle(runner, scene, size).fields.back();
    std::vector<uint64_t> words(size.area());
    std::vector<uint32_t> periods(size.area());
    backend.copy(words.data(), field.samples().words, words.size());
    backend.copy(periods.data(), field.channels().period, periods.size());
    for (size_t i = 0; i < words.size(); ++i) {
        // Logarithms differ between back ends in their last bits, and only a sample inside has a period.
        if (Samples{words.data()}.status(i) != SampleStatus::inside) periods[i] = 0;
        const Sample sample = Samples{words.data()}.load(i);
        words[i] = sample.count * 8 + static_cast<uint64_t>(sample.status);
    }
    return {words, periods};
}

TEST_P(Repeatability, StatusesAndPeriodsDoNotDependOnSlicesOrProcessor) {
    const Point cubic_nucleus =
        point("-0.6006906100019702384706088927978201207037375646", "0.2422602332160488095743057724268919697174683943");
    const Formula ships{{step_of(families[1], 2), step_of(families[1], 2)}, {}};
    const auto plain = make_cpu_backend(1, InstructionSet::baseline);
    constexpr Size size{30, 18};
    for (Scene scene :
         {scene_at(point("-0.12", "0.66"), "40", 3000), scene_at(point("-0.12505", "0.6495"), "3e4", 600'000),
          scene_at({}, "1.5", 2000, {{Step{}}, point("-0.76", "0.01")}), scene_at(nucleus_near_tip(50), "3e58", 30'000),
          scene_at(nucleus_near_tip(50), "3e58", 10'000, ships),
          scene_at(cubic_nucleus, "3e21", 20'000, {{step_of(families[0], 3)}, {}})}) {
        set_strength(scene.look, Colouring::period, period_tint);
        for (const Precision precision : {Precision::automatic, Precision::fp32}) {
            SCOPED_TRACE(testing::Message() << scene.view.center.re.to_double() << " " << scene.formula.steps.size()
                                            << (precision == Precision::fp32 ? " fp32" : ""));
            const auto expected = samples_of({*plain, precision, 1}, scene, size);
            EXPECT_TRUE(expected == samples_of({backend(), precision, 1}, scene, size));
            EXPECT_TRUE(expected == samples_of({backend(), precision, 1e-6}, scene, size));
            if (precision == Precision::automatic) {
                EXPECT_GT(std::ranges::count_if(expected.second, [](uint32_t period) { return period > 1; }), 10);
            }
        }
    }
}

TEST_P(Repeatability, AFinishedPictureWithAutomaticValuesIsTheSameBytes) {
    Scene scene = scene_at(nucleus_near_tip(50), "3e58", 0, {{step_of(families[2], 2), Step{}}, {}});
    set_strength(scene.look, Colouring::period, period_tint);
    const std::vector<Pixel> expected = pixels_of({.backend = backend(), .slice_seconds = 1}, scene, {32, 20}, 4);
    EXPECT_TRUE(expected == pixels_of({.backend = backend(), .slice_seconds = 1e-6}, scene, {32, 20}, 4));
}

}  // namespace
}  // namespace hadal::test
