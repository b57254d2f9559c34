#include "render/color/blend.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/dice.hpp"

namespace hadal {
namespace {

LinearRgb laid(Blend mode, LinearRgb below, LinearRgb above, float opacity = 1) {
    Composite composite(below, true);
    composite.lay({above, opacity}, mode);
    return composite.color();
}

LinearRgb any_light(Dice& dice) {
    // Often at an end, where the modes divide by zero.
    const auto channel = [&] { return static_cast<float>(std::clamp(dice.real(-0.3, 1.3), 0.0, 1.0)); };
    return {channel(), channel(), channel()};
}

TEST(Blending, EachModeGivesWhatItsDefinitionDoes) {
    // Worked out from the W3C's formulas.
    const LinearRgb below{0.2F, 0.4F, 0.6F};
    const LinearRgb above{0.5F, 0.25F, 0.1F};
    const std::vector<std::pair<Blend, std::array<double, 3>>> cases{
        {Blend::normal, {0.5, 0.25, 0.1}},       {Blend::multiply, {0.1, 0.1, 0.06}},
        {Blend::screen, {0.6, 0.55, 0.64}},      {Blend::overlay, {0.2, 0.2, 0.28}},
        {Blend::hard_light, {0.2, 0.2, 0.12}},   {Blend::soft_light, {0.2, 0.28, 0.408}},
        {Blend::darken, {0.2, 0.25, 0.1}},       {Blend::lighten, {0.5, 0.4, 0.6}},
        {Blend::dodge, {0.4, 0.53333, 0.66667}}, {Blend::add, {0.7, 0.65, 0.7}},
        {Blend::subtract, {0, 0.15, 0.5}},       {Blend::difference, {0.3, 0.15, 0.5}},
        {Blend::hue, {0.5796, 0.3296, 0.1796}},  {Blend::color, {0.5796, 0.3296, 0.1796}},
        {Blend::saturation, {0.2, 0.4, 0.6}},    {Blend::luminosity, {0.1204, 0.3204, 0.5204}},
    };
    for (const auto& [mode, wanted] : cases) {
        SCOPED_TRACE(static_cast<int>(mode));
        const LinearRgb color = laid(mode, below, above);
        EXPECT_NEAR(color.red, wanted[0], 1e-4);
        EXPECT_NEAR(color.green, wanted[1], 1e-4);
        EXPECT_NEAR(color.blue, wanted[2], 1e-4);
        EXPECT_NEAR(laid(mode, below, above, 0.25F).green, 0.3 + wanted[1] / 4, 1e-4);
    }
    const LinearRgb pale{0.9F, 0.8F, 0.8F};
    EXPECT_NEAR(laid(Blend::burn, below, pale).green, 0.25, 1e-5);
    EXPECT_NEAR(laid(Blend::soft_light, below, pale).red, 0.3984, 1e-5);
    EXPECT_NEAR(channel_spread(laid(Blend::hue, below, pale)), 0.4, 1e-5);
    EXPECT_NEAR(channel_spread(laid(Blend::color, below, pale)), 0.1, 1e-5);
    EXPECT_NEAR(channel_spread(laid(Blend::saturation, below, pale)), 0.1, 1e-5);
}

TEST(Blending, AnyStackStaysBetweenBlackAndWhite) {
    Dice dice;
    for (int round = 0; round < 20'000; ++round) {
        Composite composite(any_light(dice), dice.flag());
        for (int layers = dice.whole(1, max_layers); layers != 0; --layers) {
            composite.lay({any_light(dice), any_light(dice).red},
                          static_cast<Blend>(dice.whole(0, static_cast<int>(Blend::luminosity))));
        }
        const LinearRgb color = composite.color();
        for (const float light : {color.red, color.green, color.blue})
            ASSERT_TRUE(light > -1e-4F && light < 1.0001F) << round << ": " << light;
    }
}

TEST(Blending, AddedLightRollsOffAndPaintedColoursStay) {
    const LinearRgb grey{0.5F, 0.5F, 0.5F};
    float last = 0.5F;
    for (int step = 1; step < 60; ++step) {
        const float gain = 1 + static_cast<float>(step) / 10;
        const float light = laid(Blend::multiply, grey, {gain, gain, gain}).red;
        EXPECT_GT(light, last);
        EXPECT_LT(light, std::min(last + 0.0501F, 1.0F));
        last = light;
    }
    EXPECT_GT(last, 0.95);
    EXPECT_FLOAT_EQ(laid(Blend::normal, grey, {1, 0.9F, 0}).red, 1);
    EXPECT_FLOAT_EQ(laid(Blend::normal, grey, {1, 0.9F, 0}).green, 0.9F);
}

}  // namespace
}  // namespace hadal
