// Users hold files like these, so a failure is mended in the program and never by writing them again.
#include <gmock/gmock.h>

#include "render/io/files.hpp"
#include "render/io/image/image_text.hpp"
#include "render/io/own_formulas.hpp"
#include "render/io/own_palettes.hpp"
#include "render/io/scene/own_looks.hpp"
#include "render/system/file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

std::filesystem::path stored_fixture(const char* name) { return std::filesystem::path(HADAL_FIXTURES) / name; }

TEST(StoredFiles, PalettesOfBothFormatsOpenWhole) {
    const ScratchFolder folder;
    std::filesystem::copy_file(stored_fixture("format-1/palette.toml"), folder / "a.toml");
    std::filesystem::copy_file(stored_fixture("format-2/palette.toml"), folder / "b.toml");
    const Palette first{"Dusk \"é\"",
                        {{0, {16, 8, 48}}, {0.3125, {255, 136, 0}}, {0.3125, {0, 64, 128}}, {0.875, {250, 250, 240}}},
                        {1, 2, 3},
                        true};
    const Palette second{"Veil", {{0, {16, 8, 48}}, {0.5, {255, 136, 0}, 0.25}}, {1, 2, 3}};
    EXPECT_THAT(read_palette_library(folder.path()).palettes, testing::IsSupersetOf({first, second}));
}

TEST(StoredFiles, ALookOpensWhole) {
    const ScratchFolder folder;
    std::filesystem::copy_file(stored_fixture("format-2/look.toml"), folder / "a.toml");
    Look wanted = open_scene(stored_fixture("format-2/layers.png")).look;
    wanted.name = "My layers";
    wanted.range = {};
    EXPECT_EQ(wanted.layers.size(), 8);
    EXPECT_EQ(read_look_library(folder.path()).looks.back(), wanted);
}

TEST(StoredFiles, AFormulaOpensWhole) {
    const ScratchFolder folder;
    std::filesystem::copy_file(stored_fixture("format-2/formula.toml"), folder / "a.toml");
    TypedFormula typed("z^2 + a*prev + c");
    typed.set_parameter("a", parse_complex("-0.5+0.25i"));
    Formula wanted{.julia = Point{Decimal::parse("0.56"), {}}};
    set_typed(wanted, typed);

    const std::vector<OwnFormula> formulas = read_own_formulas(folder.path()).formulas;
    ASSERT_EQ(formulas.size(), 1);
    EXPECT_EQ(formulas[0].name, "My Phoenix");
    EXPECT_EQ(formulas[0].scene.formula, wanted);
    EXPECT_EQ(formulas[0].scene.look.name, "Neon");
    EXPECT_EQ(formulas[0].scene.look.palette.stops.size(), 5);
}

// It has that language, a chosen function, bands and a typed colouring.
TEST(StoredFiles, ASceneFromFractintOpensWhole) {
    const std::filesystem::path path = stored_fixture("format-2/fractint.png");
    EXPECT_EQ(scene_to_toml(open_scene(path)), scene_text_in_png(open_input(path).get()));
}

}  // namespace
}  // namespace hadal
