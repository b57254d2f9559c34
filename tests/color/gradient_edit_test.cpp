#include "render/color/gradient_edit.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "render/color/gradient.hpp"
#include "render/color/oklab.hpp"
#include "render/io/palette/palettes.hpp"
#include "tests/support/dice.hpp"

#include "render/scene/scene.hpp"
#include "tests/support/built_in.hpp"

namespace hadal {
namespace {

Palette black_and_white() { return {"Test", {{0, {0, 0, 0}}, {0.5, {255, 255, 255}}}, {}}; }

void validate_palette(const Palette& palette) {
    Scene scene;
    scene.look.palette = palette;
    validate(scene);
}

TEST(GradientEdit, ANewStopHasTheColourThatWasThere) {
    Palette palette = palette_named("ember");
    const Srgb before = sample_gradient(palette, 4)[1];
    const size_t index = add_stop(palette, 0.25).value_or(0);
    const Stop added = palette.stops.at(index);
    EXPECT_EQ(added.position, 0.25);
    EXPECT_NEAR(added.color.red, before.red, 0.5);
    EXPECT_NEAR(added.color.green, before.green, 0.5);
}

TEST(GradientEdit, AMovedStopPassesOthersAndKeepsItsColour) {
    Palette palette = black_and_white();
    EXPECT_EQ(move_stop(palette, 0, 7), 1);
    EXPECT_EQ(palette.stops, (std::vector<Stop>{{0.5, {255, 255, 255}}, {1, {0, 0, 0}}}));
    EXPECT_EQ(move_stop(palette, 1, std::nan("")), 0);
    EXPECT_EQ(palette, black_and_white());
}

TEST(GradientEdit, KeepsFromOneStopToTheMost) {
    Palette palette = black_and_white();
    EXPECT_EQ(remove_stop(palette, 1), 0);
    EXPECT_EQ(remove_stop(palette, 0), 0);
    EXPECT_EQ(palette.stops, (std::vector<Stop>{{0, {0, 0, 0}}}));
    palette.stops.resize(max_stops);
    EXPECT_EQ(add_stop(palette, 0.5), std::nullopt);
}

TEST(GradientEdit, ReversingMirrorsTheColours) {
    Palette palette = palette_named("nebula");
    reverse_stops(palette);
    EXPECT_NEAR(sample_gradient(palette, 10)[3].red, sample_gradient(palette_named("nebula"), 10)[7].red, 0.01);
    reverse_stops(palette);
    EXPECT_EQ(palette, palette_named("nebula"));
}

TEST(GradientEdit, AnyRunOfEditsLeavesAValidPalette) {
    Dice dice;
    Palette palette = black_and_white();
    while (palette.stops.size() < 1000) {
        size_t index = add_stop(palette, dice.real(-0.2, 1.2)).value_or(0);
        index = move_stop(palette, index, dice.real(-0.2, 1.2));
        if (dice.whole(0, 4) == 0) remove_stop(palette, index);
        ASSERT_NO_THROW(validate_palette(palette));
    }
    for (const Srgb shade : sample_gradient(palette, 512)) EXPECT_TRUE(shade.red >= 0 && shade.red <= 255);
}

TEST(RandomPalette, RunsFromDarkToLightInColour) {
    for (uint32_t seed = 0; seed < 200; ++seed) {
        const Palette palette = random_palette(seed);
        ASSERT_NO_THROW(validate_palette(palette));
        EXPECT_NE(palette, random_palette(seed + 1));
        double lightest = 0;
        double chroma = 0;
        for (const Stop& stop : palette.stops) {
            const auto [lightness, a, b] = to_oklab(stop.color);
            lightest = std::max(lightest, lightness);
            chroma = std::max(chroma, std::hypot(a, b));
        }
        EXPECT_LT(to_oklab(palette.stops.front().color)[0], 0.2);
        EXPECT_GT(lightest, 0.95);
        EXPECT_GT(chroma, 0.09);
    }
}

}  // namespace
}  // namespace hadal
