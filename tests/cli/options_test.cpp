#include <gmock/gmock.h>

#include "app/cli/common_options.hpp"
#include "app/cli/scene_options.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/scene/scene_file.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

Scene scene_from(std::vector<const char*> arguments) {
    SceneOptions options;
    Scene scene;
    Command command{"test", "", {}, [&] { scene = scene_of(options); }};
    add_scene_options(command, options);
    arguments.insert(arguments.begin(), "test");
    run_command_line(command, {}, arguments);
    return scene;
}

// A Tricorn of power 3, with automatic values that a render has filled in.
Scene rendered_scene() {
    Scene scene = default_scene();
    scene.formula.steps = {step_of(families[2], 3)};
    scene.view.zoom = WideDouble(50);
    scene.iterations.limit = 777;
    scene.look = {};
    static_cast<Gradient&>(scene.look) = {palette_named("grey"), Curve::root, 2, 0.25};
    scene.look.range = {true, 10, 30};
    return scene;
}

TEST(SceneOptions, ValuesMayBeNegative) {
    const Scene scene = scene_from({"--center", "-.75", "-1e-30", "--julia", "−0,8", "-0.156", "--rotate", "-30",
                                    "--stretch", "2", "-45", "--mirror", "--zoom=4e9"});
    const Point center{Decimal::parse("-0.75"), Decimal::parse("-1e-30")};
    EXPECT_EQ(scene.view, (View{center, WideDouble(4e9), -30, {2, -45}, true}));
    EXPECT_EQ(scene.formula.julia, (Point{Decimal::parse("-0.8"), Decimal::parse("-0.156")}));
}

TEST(SceneOptions, TheLastOfARepeatedOptionCounts) {
    EXPECT_EQ(scene_from({"--center", "1", "2", "--power", "3", "--center", "0", "1", "--power", "4"}),
              scene_from({"--center", "0", "1", "--power", "4"}));
}

TEST(SceneOptions, AFormulaWithNoPlaceStartsAtItsHome) {
    EXPECT_EQ(scene_from({}), default_scene());
    const Scene ship = scene_from({"--formula", "Burning Ship"});
    EXPECT_EQ(ship.view, home_view(ship.formula));
    EXPECT_EQ(scene_from({"--julia", "0", "1", "--zoom", "3"}).view.center, Point());

    const ScratchFolder folder;
    const Scene cubic = scene_from({folder.write("a.toml", "palette.name = 'grey'").string().c_str(), "--power", "3"});
    EXPECT_EQ(cubic.view, home_view(cubic.formula));
}

TEST(SceneOptions, OverrideOnlyWhatTheyName) {
    const ScratchFolder folder;
    const std::string file = folder.write("a.toml", scene_to_toml(rendered_scene())).string();
    Scene wanted = rendered_scene();
    EXPECT_EQ(scene_from({file.c_str(), "--zoom", "50"}), wanted);
    EXPECT_EQ(scene_from({"--palette", file.c_str()}).look.palette, wanted.look.palette);

    wanted.look.palette = palette_named("classic");
    wanted.iterations = {false, 2000};
    EXPECT_EQ(scene_from({"--palette", "Classic", "--iterations", "2e3", file.c_str()}), wanted);
}

TEST(SceneOptions, ALookKeepsThePlacesRangeAndYieldsToAPalette) {
    const ScratchFolder folder;
    const std::string file = folder.write("a.toml", scene_to_toml(rendered_scene())).string();
    Look wanted = builtin_looks().back();
    wanted.range = rendered_scene().look.range;
    wanted.palette = palette_named("moss");
    EXPECT_EQ(scene_from({file.c_str(), "--palette", "moss", "--look", wanted.name.c_str()}).look, wanted);
    EXPECT_THAT(refusal([] { scene_from({"--look", "mud"}); }), testing::HasSubstr("unknown Look 'mud'; choose from"));
}

TEST(SceneOptions, ANewViewOrFormulaForgetsTheAutomaticValues) {
    const ScratchFolder folder;
    const std::string file = folder.write("a.toml", scene_to_toml(rendered_scene())).string();
    Scene wanted = rendered_scene();
    forget_automatic(wanted);
    wanted.formula.steps = {step_of(families[3], 3)};
    EXPECT_EQ(scene_from({file.c_str(), "--formula", "celtic"}), wanted);
    EXPECT_EQ(scene_from({"--center", "0", "0", file.c_str()}).iterations, Iterations());
    EXPECT_EQ(scene_from({file.c_str(), "--iterations", "AUTO"}).iterations, Iterations());
}

TEST(ParseSize, TakesTwoWholeSides) {
    for (const char* text : {"640x360", "640X360", " 640 × 360"}) EXPECT_EQ(parse_size(text), (Size{640, 360})) << text;
    EXPECT_EQ(parse_size("1x100000"), (Size{1, 100'000}));
    for (const char* text : {"", "640", "0x5", "5x-1", "5x", "1x2x3", "2.5x4", "100001x1", "4294967297x1"}) {
        EXPECT_NE(refusal([&] { parse_size(text); }), "accepted") << text;
    }
}

TEST(PaletteOption, PicksAGradientOfAFileOrTakesHexColours) {
    const ScratchFolder folder;
    const std::string path = folder.write("set #1.ugr", "Red {index=0 color=255}\nSea #2 {index=0 color=0}").string();
    const auto palette = [](const std::string& word) { return scene_from({"--palette", word.c_str()}).look.palette; };
    EXPECT_EQ(palette(path).name, "Red");
    EXPECT_EQ(palette(path + "#sea #2").name, "Sea #2");
    EXPECT_EQ(palette(path + "#2").name, "Sea #2");
    EXPECT_THAT(refusal([&] { palette(path + "#mud"); }), testing::HasSubstr("choose from Red, Sea #2"));
    EXPECT_EQ(palette("#000,#ff8800").stops.at(1), (Stop{0.5, {255, 136, 0}}));
}

}  // namespace
}  // namespace hadal
