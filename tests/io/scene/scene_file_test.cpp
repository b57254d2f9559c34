#include "render/io/scene/scene_file.hpp"

#include <gmock/gmock.h>

#include "render/io/palette/palettes.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

Fold any_fold(Dice& dice) { return {dice.flag(), dice.flag(), dice.flag(), dice.flag()}; }

Point any_point(Dice& dice) {
    const std::string re = dice.coordinate(dice.whole(1, 500));
    return {Decimal::parse(re), Decimal::parse(dice.coordinate(5) + (dice.flag() ? "e-700" : ""))};
}

Formula any_formula(Dice& dice) {
    Formula formula;
    formula.steps = {step_of(families.at(dice.whole(0, 4)), dice.whole(min_power, max_power))};
    if (dice.flag()) {
        formula.steps.resize(dice.whole(1, max_steps));
        for (Step& step : formula.steps) {
            step = {any_fold(dice),
                    dice.whole(min_power, max_power),
                    any_fold(dice),
                    {dice.real(0.3, 2), dice.real(-2, 2)}};
        }
    }
    if (dice.flag()) formula.julia = any_point(dice);
    return formula;
}

Look any_colourings(Dice& dice) {
    Look look;
    look.name = dice.flag() ? builtin_looks().back().name : "50% \"mine\"";
    look.curve = static_cast<Curve>(dice.whole(0, 3));
    for (const Colouring colouring : {Colouring::filaments, Colouring::relief, Colouring::stripes, Colouring::trap})
        set_strength(look, colouring, dice.flag() ? dice.real(0, 1) : 0);
    edit_basic_layer(look, Colouring::filaments, [&](Layer& layer) {
        layer.width = dice.real(0.1, 20);
        layer.ink = {1, static_cast<uint8_t>(dice.whole(0, 255)), 3};
    });
    edit_basic_layer(look, Colouring::relief, [&](Layer& layer) {
        layer.light_angle = dice.real(-400, 400);
        layer.light_height = dice.real(5, 90);
        layer.gloss = dice.real(0, 1);
    });
    look.stripe_count = dice.whole(1, 16);
    look.trap_shape = static_cast<TrapShape>(dice.whole(0, 2));
    if (dice.flag()) set_strength(look, Colouring::period, period_tint);
    return look;
}

Scene any_scene(Dice& dice) {
    Scene scene;
    scene.view = {any_point(dice), abs(dice.wide(-6, 9000)), dice.wide(-60, 20).plain(),
                  Stretch{dice.real(0.01, 50), dice.real(-180, 180)}, dice.flag()};
    scene.formula = any_formula(dice);
    if (dice.flag()) scene.iterations = {dice.flag(), max_iterations >> dice.whole(0, 49)};
    scene.look = any_colourings(dice);
    if (dice.whole(0, 3) == 0) {
        TypedColouring typed("# \"é\" \\\r\ngather last 9; s = s + |z - centre|; end\nturns s");
        typed.set_parameter("centre", {any_point(dice).re, Decimal::parse("-0.1")});
        scene.look.layers.push_back(new_layer(typed));
        if (dice.flag())
            scene.look.layers[0].mask = {.colouring = Colouring::typed, .typed = TypedColouring("value re z")};
    }
    if (dice.flag()) scene.look.range = {dice.flag(), dice.real(-5, 1e12), dice.real(0.5, 1e6)};
    if (dice.flag()) scene.look.range.marks.front() = dice.real(0, 0.1);
    if (dice.flag()) scene.look.range.octaves = dice.real(1, 20);
    scene.look.density = dice.real(0.001, 100);
    scene.look.offset = dice.real(-1, 1);
    scene.look.palette = builtin_palettes().at(dice.whole(0, static_cast<int>(builtin_palettes().size()) - 1));
    if (dice.flag()) {
        scene.look.palette.name = "Zoë's \"best\"\\\n\t海\u00a0\r";
        scene.look.palette.stops.back().position = 1 - 1e-16;
    }
    return scene;
}

Scene scene_in(std::string_view text) { return scene_from_toml(text).scene; }

TEST(SceneFile, BeginsAsDocumented) {
    EXPECT_THAT(scene_to_toml(default_scene()),
                testing::StartsWith("format = 2\n[view]\nre = \"-0.5\"\nim = \"0\"\nzoom = \"1.5e0\"\n"));
}

TEST(SceneFile, EverySceneReadsBackExactly) {
    Dice dice;
    for (int i = 0; i < 300; ++i) {
        const Scene scene = any_scene(dice);
        ASSERT_TRUE(scene_in(scene_to_toml(scene)) == scene) << scene_to_toml(scene);
    }
}

TEST(SceneFile, WhatIsLeftOutHasItsDefault) {
    Scene wanted = default_scene();
    wanted.view.zoom = WideDouble(200);
    EXPECT_EQ(scene_in("[view]\nzoom = 200"), wanted);

    const Scene ship = scene_in("formula.name = 'burning-ship'\niterations.limit = 1e6\npalette.name = 'grey'");
    EXPECT_EQ(ship.view, home_view(ship.formula));
    EXPECT_EQ(ship.iterations, (Iterations{false, 1'000'000}));
    EXPECT_EQ(ship.look.palette, palette_named("grey"));
}

TEST(SceneFile, ALookStartsFromItsNameOrElsePlain) {
    for (Look wanted : builtin_looks()) {
        edit_basic_layer(wanted, Colouring::relief, [](Layer& layer) { layer.gloss = 0.125; });
        EXPECT_EQ(scene_in("[look]\nrelief.gloss = 0.125\nname = '" + wanted.name + "'").look, wanted);
    }
    EXPECT_EQ(scene_in("look.density = 1").look, plain_look());
}

TEST(SceneFile, WhatTheFinderAddsIsPassedOver) { EXPECT_EQ(scene_in("period = 3\nsize = '1.9e-2'"), default_scene()); }

TEST(SceneFile, ReadsTheSameHoweverItIsTyped) {
    const Scene wanted = scene_in(R"(
        view = { re = "-0.74364388703715870475219150611", zoom = "4e9", stretch_angle = 30 }
        formula = { name = "burning-ship", julia = ["0.1000000000000000000001", "1"] }
        palette = { name = "é", stops = [[0, "#000000"], [0.5, "#ffaa00"]] })");
    for (const char* text : {
             "\xef\xbb\xbfview = { re = -0.74364388703715870475219150611, zoom = 4_000_000_000, stretch_angle = 3e1 "
             "}\r\n"
             "palette = { name = 'é', stops = [[0.5, 'FFAA00'], [0.0, '#000']] }\r\n"
             "formula = { name = 'Burning Ship', julia = [0.100_000_000_000_000_000_000_1, +1.0] }",
             "\n# mine\nFormat = '1'\n[VIEW]\n\tRe = ' −0,74364388703715870475219150611 '\nZoom = 4E+09 # deep\n"
             "Stretch-Angle = '30,0'\n[Formula]\nname = 'BURNING_SHIP'\npower = 2.0\n"
             "julia = ['.1000000000000000000001', 1]\n[palette]\nname = 'é'\nstops = [['0', '#000'], ['0,5', ' #fa0']]",
             "```toml\r[view]\rre\u00a0= -0.74364388703715870475219150611\rzoom = 4e9\rstretch_angle = 30\r"
             "[formula]\rname = 'burning\u00a0ship'\rjulia = ['0.1000000000000000000001', 1]\r"
             "[palette]\rname = 'é'\rstops = [[0, '#000'], [0.5, '#fa0']]\r```\r",
         }) {
        EXPECT_EQ(scene_to_toml(scene_in(text)), scene_to_toml(wanted));
    }
    EXPECT_EQ(scene_in("view = { re = '−1', im = 0.25 }").view.center.im.to_string(), "0.25");
}

TEST(SceneFile, FaultsNameTheirCause) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"# nothing", "empty"},
        {"format = 3\n[new]", "format 3 needs a newer Hadal"},
        {"[view]\nzom = 3", "line 2, view.zom: unknown key"},
        {"[[look.layers]]\ntext = \"a = 1\\nvalue a +* 2\"", "in line 2 of the colouring, at '*'"},
        {"[[look.layers]]\ntext = 'value 1'\ncolouring = 'count'", "not both"},
        {"[[look.layers]]\ntext = 'value a'\nparameters = [{name = 'b', value = [1, 0]}]",
         "no parameter 'b'; it has a"},
        {"[[look.layers]]\ntext = 'param a = 1e31; value a'", "the parameter a must be under"},
        {"[[look.layers]]\ncolouring = 'count'\nmask.text = '1'", "a statement of a colouring"},
        {"zoom = 3", "zoom: unknown key"},
        {"view = 3", "view: should be a table"},
        {"[view]\nzoom = 3\nZOOM = 4", "view.zoom: is given twice"},
        {"[view]\nzoom = 'deep'", "line 2, view.zoom: 'deep' is not a number"},
        {"[view]\nzoom = nan", "'nan' is not a number"},
        {"[view]\nzoom = '1,500'", "ambiguous"},
        {"[view]\nzoom = 1e400", "go in quotes"},
        {"[view]\nzoom = 0", "zoom must be above zero"},
        {"[view]\nrotation = inf", "rotation"},
        {"[view]\nmirror = 1", "true or false"},
        {"[view]\nre = \"-0.5", "line 2: not TOML"},
        {"formula.name = 'newton'", "unknown formula 'newton'; choose from mandelbrot, "},
        {"formula.power = 2.5", "not a whole number from 2 to 16"},
        {"formula.julia = [1]", "formula.julia: should be a list of 2"},
        {"formula = { power = 3, steps = [{}] }", "not both"},
        {"formula.steps = [{ before = ['abs-z'] }]", "unknown fold 'abs-z'"},
        {"iterations.automatic = false", "'limit' is missing"},
        {"iterations.limit = -5", "iterations.limit"},
        {"look.range.start = 5", "'span' is missing"},
        {"look.range.marks = [0.5]", "list of 15"},
        {"look.range.marks = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", "ascending"},
        {"look.name = 'mud'", "unknown Look 'mud'"},
        {"look.curve = 'cubic'", "unknown curve 'cubic'"},
        {"look.filaments.width = 0", "filaments' width must be from 0.1 to 20"},
        {"look.relief.depth = nan", "relief's depth"},
        {"look.relief.light_height = 91", "light's height"},
        {"look.stripes.count = 17", "look.stripes.count"},
        {"look.trap.strength = -1", "trap's strength"},
        {"palette.name = 'mud'", "unknown palette 'mud'"},
        {"palette.stops = []", "1 to 4096"},
        {"palette.stops = [[nan, '#000']]", "position"},
        {"palette.stops = [[0, '#12345g']]", "not a colour"},
    };
    for (const auto& fault : cases) {
        EXPECT_THAT(refusal([&] { scene_in(fault.first); }), testing::HasSubstr(fault.second));
    }
}

TEST(SceneFile, DamagedTextIsReadOrRefusedAndNothingElse) {
    Dice dice;
    int refused = 0;
    for (int i = 0; i < 1000; ++i) {
        std::string text = scene_to_toml(any_scene(dice));
        const auto at = static_cast<size_t>(dice.whole(0, static_cast<int>(text.size()) - 1));
        text.replace(at, dice.whole(0, 3), 1, "0.e-\"[]{},=#\n x\xc3"[dice.whole(0, 15)]);
        if (refusal([&] { scene_in(text); }) != "accepted") ++refused;
    }
    EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace hadal
