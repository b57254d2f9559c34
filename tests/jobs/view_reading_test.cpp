// Fractint's formulas that read the picture that they are drawn in, or chance.
#include <gmock/gmock.h>

#include <numeric>

#include "tests/support/backend_fixture.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(ViewReading);

constexpr Size odd_picture{37, 24};

Scene fractint_scene(const std::string& body, uint64_t limit = 5000) {
    Scene scene = scene_at(point("-0.3", "0.7"), "2", limit);
    set_typed(scene.formula, TypedFormula(body, Language::fractint));
    return scene;
}

// Its count is 1 more than this value, rounded down.
Scene counting_to(const std::string& value, uint64_t limit = 5000) {
    return fractint_scene("goal = " + value + ": n = n + 1, n <= goal", limit);
}

TEST_P(ViewReading, EachSampleKnowsItsPixelInAnyViewAndBand) {
    Dice dice;
    for (int round = 0; round < 12; ++round) {
        Scene scene = counting_to("real(scrnpix) + real(scrnmax)*imag(scrnpix) + 1000*whitesq");
        scene.view.zoom = WideDouble(std::pow(10, round * 0.7));
        scene.view.rotation = dice.real(-180, 180);
        scene.view.stretch = {dice.real(1, 3), dice.real(0, 180)};
        scene.view.mirror = dice.flag();
        RenderContext in_bands = context(round % 2 == 0 ? Precision::fp32 : Precision::fp64);
        in_bands.band_samples = 800;
        const std::vector<double> counts = counts_of(in_bands, scene, odd_picture, true);
        ASSERT_EQ(counts.size(), odd_picture.area());
        for (int i = 0; i < std::ssize(counts); ++i)
            ASSERT_EQ(counts[i], 1 + i + 1000 * ((i % 37 + i / 37) % 2)) << "round " << round;
    }
}

TEST_P(ViewReading, AntialiasingKeepsTheChequerboard) {
    Scene scene = counting_to("40*whitesq");
    scene.look.curve = Curve::bands;
    const std::vector<Pixel> plain = pixels_of(context(), scene, odd_picture);
    const std::vector<Pixel> smooth = pixels_of(context(), scene, odd_picture, 16);
    ASSERT_GT(std::abs(plain[0].green - plain[1].green), 20);
    for (size_t i = 0; i < plain.size(); ++i) ASSERT_NEAR(smooth[i].green, plain[i].green, 2);
}

TEST_P(ViewReading, TheViewIsGivenInFractintsTerms) {
    // On a screen of 4 by 3, turned by 30 degrees, and half as wide for its height: center-mag=-0.3/0.7/2/4/30.
    const auto read = [&](const std::string& value) {
        Scene scene = counting_to("round(100*" + value + ")");
        scene.view.rotation = -30;
        scene.view.stretch = {0.5, 0};
        scene.view.zoom = WideDouble(8);
        return (counts_of(context(), scene, {8, 6}, true).front() - 1) / 100;
    };
    EXPECT_DOUBLE_EQ(read("real(-center)"), 0.3);
    EXPECT_DOUBLE_EQ(read("imag(center)"), 0.7);
    EXPECT_DOUBLE_EQ(read("real(magxmag)"), 2);
    EXPECT_DOUBLE_EQ(read("imag(magxmag)"), 4);
    EXPECT_DOUBLE_EQ(read("real(rotskew)"), 30);
    EXPECT_DOUBLE_EQ(read("(1 + imag(rotskew))"), 1);
}

TEST_P(ViewReading, NoSampleIsKeptFromAnotherLimit) {
    Runner runner(context());
    for (const uint64_t limit : {100, 400, 0}) {
        const Scene scene = counting_to("maxit/2", limit);
        const Picture& picture = settle(runner, scene, odd_picture);
        const double wanted = limit == 0 ? 513 : static_cast<double>(limit) / 2 + 1;
        EXPECT_THAT(counts_of(context(), scene, odd_picture, true), testing::Each(wanted));
        EXPECT_EQ(counts_in(backend(), *picture.fields.back()), counts_of(context(), scene, odd_picture));
    }
}

TEST_P(ViewReading, RandomNumbersAreEvenAndUnrelatedAndTheSameInFloats) {
    constexpr Size size{64, 64};
    const Scene each_step = fractint_scene(": real(rand) < 0.5 || imag(rand) < 0.5");
    const std::vector<double> counts = counts_of(context(), each_step, size, true);
    EXPECT_EQ(counts_of(context(Precision::fp32), each_step, size, true), counts);
    EXPECT_NEAR(std::reduce(counts.begin(), counts.end()) / 4096, 4, 0.2);
    // Two counts of this geometric distribution are equal once in 7 times.
    for (const size_t apart : {1, 2, 64, 65}) {
        int equal = 0;
        for (size_t i = 0; i < 4000; ++i) equal += counts[i] == counts[i + apart] ? 1 : 0;
        EXPECT_NEAR(equal, 4000.0 / 7, 80) << apart;
    }

    const auto seeded = [&](const std::string& seed) {
        return counts_of(context(), counting_to("0*srand(" + seed + ") + 1000*rand"), {4, 4}, true);
    };
    EXPECT_THAT(seeded("3"), testing::Each(seeded("3").front()));
    EXPECT_NE(seeded("3"), seeded("4"));
}

}  // namespace
}  // namespace hadal::test
