// What a stack asks of the iteration, and where its samples lie in a gradient. cli/test_layers.py has the pictures.

#include "render/paint/shader.hpp"
#include "tests/support/backend_fixture.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(Layers);

TEST(LayerChannels, AreThoseOfVisibleLayersAndTheirMasks) {
    Look look = plain_look();
    look.layers.push_back({.colouring = Colouring::stripes, .opacity = 0, .mask = Mask{Colouring::trap}});
    look.layers.push_back({.colouring = Colouring::period, .mask = Mask{Colouring::relief}});
    const ChannelSet all = channels_for(look, {});
    EXPECT_TRUE(all.stripe_count == 4 && all.trap && all.period && reads_slopes(look));
    look.layers[2].visible = look.layers[3].visible = false;
    EXPECT_EQ(channels_for(look, {}), ChannelSet{});
    EXPECT_FALSE(reads_slopes(look));
    look.layers[0].streaks = 0.5;
    EXPECT_EQ(channels_for(look, {}).stripe_count, 4);
}

TEST_P(Layers, ANewGradientOpacityOrBlendKeepsTheField) {
    Scene scene = scene_at(point("-0.1", "0.96"), "16", 300);
    scene.look = look_named("Damascus");
    scene.look.range = {false, 5, 6, 3};
    Runner runner(context());
    const auto field = settle(runner, scene, {64, 48}).fields.back();
    Shader shader(backend());
    shader.adopt(scene.look, 300);
    for (Layer& layer : scene.look.layers) {
        for (const auto& change :
             std::vector<std::function<void()>>{[&] { layer.opacity = 0; }, [&] { layer.blend = Blend::hue; },
                                                [&] { layer.gradient = Gradient{palette_named("moss")}; },
                                                [&] { layer.gradient->palette.stops[0].opacity = 0.5; }}) {
            change();
            EXPECT_EQ(settle(runner, scene, {64, 48}).fields.back(), field);
            EXPECT_TRUE(shader.adopt(scene.look, 300));
            EXPECT_FALSE(shader.adopt(scene.look, 300));
        }
    }
}

TEST_P(Layers, ASamplesPositionInACycleFollowsItsCountAtAnyHeight) {
    constexpr Size size{16, 16};
    Field field(backend(), {.view = {}, .formula = {}, .picture = size, .rows = size.height, .limit = max_iterations});
    Dice dice;
    std::vector<Sample> samples(size.area());
    std::vector<uint64_t> words(size.area());
    for (size_t i = 0; i < samples.size(); ++i) {
        samples[i].count = static_cast<uint64_t>(std::pow(10, dice.real(0, 12)));
        samples[i].fraction = 0.5F;
        samples[i].status = i == 0 ? SampleStatus::inside : SampleStatus::escaped;
        Samples{words.data()}.store(i, samples[i]);
    }
    backend().copy(field.channels().count, words.data(), words.size());
    Look look = plain_look();
    look.curve = Curve::cycle;
    EXPECT_FALSE(gradient_position(backend(), field, 0, 0, look, look.layers[0]));
    for (int i = 1; i < std::ssize(samples); ++i) {
        const auto cycle = static_cast<uint64_t>(dice.whole(1, 5000));
        look.cycle_iterations = static_cast<double>(cycle);
        const double wanted = (static_cast<double>(samples[i].count % cycle) + 0.5) / look.cycle_iterations;
        EXPECT_NEAR(gradient_position(backend(), field, i % 16, i / 16, look, look.layers[0]).value_or(-1), wanted,
                    1e-3);
    }
}

}  // namespace
}  // namespace hadal::test
