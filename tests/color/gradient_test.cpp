#include "render/color/gradient.hpp"

#include <gtest/gtest.h>

#include "render/color/oklab.hpp"
#include "render/io/palette/palettes.hpp"
#include "tests/support/dice.hpp"

#include "render/scene/scene.hpp"
#include "tests/support/built_in.hpp"

namespace hadal {
namespace {

std::vector<Srgb> shades_of(std::vector<Stop> stops, int count) {
    return sample_gradient({"", std::move(stops), {}}, count);
}

Srgb shade_of(Srgb8 color) {
    return {static_cast<float>(color.red), static_cast<float>(color.green), static_cast<float>(color.blue)};
}

float levels_apart(Srgb a, Srgb b) {
    return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

Srgb8 any_color(Dice& dice) {
    const auto level = [&] { return static_cast<uint8_t>(dice.whole(0, 255)); };
    return {level(), level(), level()};
}

TEST(Oklab, MatchesThePublishedValueForRed) {
    const auto [lightness, a, b] = to_oklab({255, 0, 0});
    EXPECT_NEAR(lightness, 0.62796, 1e-5);
    EXPECT_NEAR(a, 0.22486, 1e-5);
    EXPECT_NEAR(b, 0.12585, 1e-5);
}

TEST(Gradient, PassesThroughEveryStop) {
    Dice dice;
    for (const int count : {1, 2, 7, 1000}) {
        std::vector<Stop> stops(count);
        for (int i = 0; i < count; ++i) stops[i] = {(i + 0.25) / count, any_color(dice)};
        const std::vector<Srgb> shades = shades_of(stops, 4 * count);
        for (int i = 0; i < count; ++i) ASSERT_LT(levels_apart(shades[4 * i + 1], shade_of(stops[i].color)), 0.01);
    }
}

TEST(Gradient, BlendsInOklabAndWraps) {
    const std::vector<Srgb> shades = shades_of({{0.25, {0, 0, 0}}, {0.75, {255, 255, 255}}}, 4);
    const Srgb half_lightness{99.09F, 99.09F, 99.09F};
    EXPECT_LT(levels_apart(shades[2], half_lightness), 0.01);
    EXPECT_LT(levels_apart(shades[0], half_lightness), 0.01);
}

TEST(Gradient, HasNoKinkAtAStopAndNoOvershoot) {
    const std::vector<Srgb> shades =
        shades_of({{0, {40, 40, 40}}, {0.2, {200, 200, 200}}, {0.7, {220, 220, 220}}}, 2000);
    for (size_t i = 0; i < shades.size(); ++i) {
        const auto level = [&](size_t ahead) { return shades[(i + ahead) % shades.size()].green; };
        ASSERT_LT(std::abs(level(0) - 2 * level(1) + level(2)), 0.01) << i;  // straight blends bend by 0.7
        ASSERT_TRUE(level(0) > 39.99 && level(0) < 220.01) << i;
    }
}

TEST(Gradient, StopsAtOnePositionMakeAnEdge) {
    const Srgb8 red{255, 0, 0};
    const Srgb8 blue{0, 0, 255};
    const std::vector<Srgb> shades = shades_of({{0, red}, {0.5, red}, {0.5, {}}, {0.5, blue}, {1, blue}}, 100);
    for (size_t i = 0; i < shades.size(); ++i) ASSERT_LT(levels_apart(shades[i], shade_of(i < 50 ? red : blue)), 0.01);
    for (const Srgb shade : shades_of({{1, red}}, 10)) ASSERT_LT(levels_apart(shade, shade_of(red)), 0.01);
}

TEST(Palettes, AreValidDistinctAndWithoutJumps) {
    ASSERT_GE(builtin_palettes().size(), 15);
    for (const Palette& palette : builtin_palettes()) {
        SCOPED_TRACE(palette.name);
        EXPECT_EQ(&palette_named(palette.name), &palette);
        Scene scene;
        scene.look.palette = palette;
        EXPECT_NO_THROW(validate(scene));
        const std::vector<Srgb> shades = sample_gradient(palette, 4096);
        for (size_t i = 1; i < shades.size(); ++i) ASSERT_LT(levels_apart(shades[i - 1], shades[i]), 3) << i;
    }
}

TEST(Palettes, GreyHasNoTint) {
    for (const Srgb shade : sample_gradient(palette_named("GREY"), 256)) {
        ASSERT_LT(levels_apart(shade, {shade.green, shade.green, shade.green}), 0.001);
    }
}

TEST(Palettes, ClassicRunsThroughTheHuesFrom150To270) {
    const Palette& classic = palette_named("classic");
    EXPECT_TRUE(classic.follows_limit);
    const std::vector<Srgb> shades = sample_gradient(classic, 480);
    for (size_t i = 0; i < shades.size(); ++i) {
        const auto [red, green, blue] = shades[i];
        const float range = std::max(green, blue) - std::min(red, green);
        const float hue = green > blue ? 120 + 60 * (blue - red) / range : 240 + 60 * (red - green) / range;
        ASSERT_NEAR(hue, 150 + static_cast<double>(i) / 4, 1.5);
    }
}

}  // namespace
}  // namespace hadal
