#include "render/io/own_palettes.hpp"

#include <gmock/gmock.h>

#include "render/io/palette/palettes.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

Palette palette_called(std::string name) { return {std::move(name), {{0.25, {1, 2, 3}}}, {4, 5, 6}}; }

TEST(OwnPalettes, ComeBackAfterTheBuiltInOnes) {
    const ScratchFolder folder;
    EXPECT_EQ(read_palette_library(folder / "new").palettes, builtin_palettes());
    EXPECT_THAT(read_palette_library(folder / "new").faults, testing::IsEmpty());
    save_own_palette(folder / "new", palette_called("Mine"));
    std::vector<Palette> wanted = builtin_palettes();
    wanted.push_back(palette_called("Mine"));
    EXPECT_EQ(read_palette_library(folder / "new").palettes, wanted);
}

TEST(OwnPalettes, AnyNameStaysText) {
    const ScratchFolder folder;
    for (const std::string name : {"../../up", "100%s ##é", "海"})
        save_own_palette(folder.path(), palette_called(name));
    EXPECT_THAT(folder.names(), testing::ElementsAre("100-s.toml", "palette.toml", "up.toml"));
    EXPECT_THAT(read_palette_library(folder.path()).palettes, testing::Contains(palette_called("100%s ##é")));
    EXPECT_THAT(refusal([&] { save_own_palette(folder.path(), palette_called("  ")); }), testing::HasSubstr("name"));
}

TEST(OwnPalettes, ATakenNameGetsANumber) {
    const ScratchFolder folder;
    EXPECT_EQ(save_own_palette(folder.path(), palette_called("ember")).name, "ember 2");
    EXPECT_EQ(save_own_palette(folder.path(), palette_called("Ember")).name, "Ember 3");
    folder.write("z.toml", "palette.name = 'Ember'");
    EXPECT_EQ(read_palette_library(folder.path()).palettes.back().name, "Ember 4");
}

TEST(OwnPalettes, DamagedFilesAreReportedAndKept) {
    const ScratchFolder folder;
    folder.write("Mine.toml", "[palette");
    folder.write("newer.toml", "format = 3");
    folder.write("notes.txt", "not a palette");
    save_own_palette(folder.path(), palette_called("Mine"));
    const PaletteLibrary library = read_palette_library(folder.path());
    EXPECT_EQ(library.palettes.back(), palette_called("Mine"));
    EXPECT_THAT(library.faults, testing::ElementsAre(testing::HasSubstr("Mine.toml: line 1"),
                                                     testing::HasSubstr("newer.toml: format 3 needs a newer")));
    EXPECT_EQ(folder.read("Mine.toml"), "[palette");
}

TEST(OwnPalettes, NoFileHasTheNameOfAWindowsDevice) {
    const ScratchFolder folder;
    for (const std::string name : {"Aux!", "COM1", "con", "cone", "lpt9", "nul", "prn"})
        save_own_palette(folder.path(), palette_called(name));
    EXPECT_THAT(folder.names(),
                testing::ElementsAre("Aux-palette.toml", "COM1-palette.toml", "con-palette.toml", "cone.toml",
                                     "lpt9-palette.toml", "nul-palette.toml", "prn-palette.toml"));
    EXPECT_THAT(read_palette_library(folder.path()).palettes, testing::Contains(palette_called("con")));
}

}  // namespace
}  // namespace hadal
