#include <gmock/gmock.h>

#include "render/color/gradient.hpp"
#include "render/io/files.hpp"
#include "render/io/lines.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Palette imported(const std::string& text) { return scene_from_text(text).palettes.at(0); }

TEST(ForeignPalettes, GiveTheSameColoursFromAFileOrTheClipboard) {
    const ScratchFolder folder;
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.MAP", "255 136 0 a comment, 1 2 3\n  0\t17  34\n"},
        {"a.map", "; a comment\n255, 136, 0\n0,17,34\nby me\n"},
        {"a.gpl", "GIMP Palette\nName: a\nColumns: 2\n#\n255 136 0 Orange\n0 17 34 #001122\n"},
        {"a.kfp", "Colors: 0,136,255,34,17,0,\n"},
        {"a.ugr",
         "a {\ngradient:\n index=-200\n color=2232576 index = 400 color=35071 ; index=1\nopacity:\n index=3\n}"},
        {"a.txt", "#FF8800, #012"},
        {"b.txt", "[\"ff8800\",\n \"0x001122\"]"},
        {"c.txt", "https://example.com/palette/ff8800-001122"},
    };
    for (const auto& [name, clean] : files) {
        for (const std::string& text : {clean, "\ufeff\r\n" + replaced(clean, "\n", " \r\n\r\n") + "\x1a"}) {
            const Palette palette = open_palette(folder.write(name, text));
            EXPECT_THAT(palette.stops, ElementsAre(Stop{0, {255, 136, 0}}, Stop{0.5, {0, 17, 34}})) << name;
            EXPECT_EQ(palette.name, name.substr(0, 1));
            EXPECT_EQ(imported(text).stops, palette.stops) << name;
        }
    }
}

TEST(ForeignPalettes, AMapMayHaveAFullChannelOf256AndAnyNotesAfterItsColours) {
    const ScratchFolder folder;
    std::string colors = "16 greens, by me\n0 256 7(first)\n";
    for (int i = 1; i < 256; ++i) colors += "1 2 " + std::to_string(i) + "\n";
    for (const std::string& tail : {std::string("\nMade in\n1994 by me\n1 2 3\n"), std::string("12 May 1994"),
                                    std::string("555 1234 99\n"), std::string("\x1a 1\0 2", 6), std::string(9, '\0')}) {
        const std::vector<Stop> stops = open_palette(folder.write("a.map", colors + tail)).stops;
        ASSERT_EQ(stops.size(), 256) << tail;
        EXPECT_EQ(stops.front().color, (Srgb8{0, 255, 7}));
        EXPECT_EQ(stops.back().color, (Srgb8{1, 2, 255}));
    }
    EXPECT_EQ(open_palette(folder.write("a.map", colors + "4 5 6\n7 8 9\nby me\n2 more")).stops.size(), 258);
}

TEST(ForeignPalettes, AKfpsPlaceAndFormulaDoNotCount) {
    const ScratchFolder folder;
    const SceneFile file = open_scene_file(folder.write("a.kfp", "Zoom: 9\nFractalType: 42\nColors: 1,2,3,"));
    EXPECT_FALSE(file.has_view);
    EXPECT_EQ(file.palettes.size(), 1);
}

TEST(ForeignPalettes, AUgrHoldsManyWhoseNamesCanBeSaved) {
    const SceneFile file = scene_from_text(
        "comment {\nhello\n}\nOne two {\nindex=0 color=1\n}\nb {\ntitle=\"Gr\xfcn; {é}\" index=0 color=2\n"
        "opacity:\nindex=0 opacity=3 }");
    ASSERT_EQ(file.palettes.size(), 2);
    EXPECT_EQ(file.palettes[0].name, "One two");
    EXPECT_EQ(file.palettes[1].name, "Gr?n; {é}");
    EXPECT_EQ(imported(palette_to_toml(file.palettes[1])), file.palettes[1]);
}

TEST(ForeignPalettes, AUgrsOpacitiesHaveStopsOfTheirOwn) {
    const SceneFile file = scene_from_text(
        "a {\ngradient:\nindex=0 color=255 index=200 color=255\nopacity:\nsmooth=no index=-100 opacity=51\n"
        "index=100\nopacity=255 index=200 opacity=0 }\nb { index=0 color=1 }");
    const Srgb8 red{255, 0, 0};
    EXPECT_THAT(file.palettes.at(0).stops, ElementsAre(testing::FieldsAre(0, red, testing::DoubleNear(0.6, 0.1)),
                                                       Stop{0.25, red, 1}, Stop{0.5, red, 0}, Stop{0.75, red, 0.2}));
    EXPECT_THAT(file.palettes.at(1).stops, ElementsAre(Stop{0, {1, 0, 0}}));
    EXPECT_THAT(file.left_out, testing::IsEmpty());
}

TEST(ForeignPalettes, AGgrsAlphaBlendsAsItsColoursDo) {
    const Palette palette = imported("GIMP Gradient\n1\n0 0.25 1 0 0 0 0.2 1 1 1 0.8 0 0");
    const std::vector<float> opacities = sample_opacity(palette, 8);
    EXPECT_NEAR(opacities[0], 0.2, 0.001);
    EXPECT_NEAR(opacities[2], 0.5, 0.001);
    EXPECT_NEAR(opacities[5], 0.65, 0.001);
}

// TOML cannot hold half of a UTF-16 pair.
TEST(ForeignPalettes, ASurrogateInANameDoesNotSpoilTheSavedScene) {
    const Palette palette = imported("a { title=\"x\xed\xa0\x80\" index=1 color=5 }");
    EXPECT_EQ(palette.name, "x?");
    EXPECT_EQ(imported(palette_to_toml(palette)), palette);
}

TEST(ForeignPalettes, AGgrBlendsAsGimpDoes) {
    const auto at = [](const std::string& segment, size_t twelfths) {
        return sample_gradient(imported("GIMP Gradient\n1\n" + segment), 12)[twelfths];
    };
    const std::array greys{63.75, 63.75, 37.3, 168.7, 8.1, 0.0};  // a quarter of the way, for each blend
    for (size_t blend = 0; blend < greys.size(); ++blend) {
        EXPECT_NEAR(at("0 0.5 1 0 0 0 1 1 1 1 1 " + std::to_string(blend) + " 0", 3).red, greys[blend], 1) << blend;
    }
    EXPECT_NEAR(at("0 0.25 1 0 0 0 1 1 1 1 1 0 0 0 0", 3).red, 127.5, 1);
    EXPECT_GT(at("0 0.5 1 1 0 0 1 1 0 0 1 0 1", 4).green, 245);
    EXPECT_GT(at("0 0.5 1 1 0 0 1 1 0 0 1 0 2", 4).blue, 245);
}

TEST(ForeignPalettes, NameWhatIsWrong) {
    std::string many;
    for (int i = 0; i <= max_stops; ++i) many += "1 2 3\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1 2 3\n1 2 300", "line 2: '300' is not a whole number from 0 to 255"},
        {"1 2 3\n1 2", "line 2: '1 2' is not three numbers"},
        {"1 2 3\nO 0 0\n1 2 3", "line 2: 'O 0 0' is not a colour"},
        {many, "over 4096 colours"},
        {"GIMP Palette\n", "no colours"},
        {"#112233 #44556", "'#44556' is not a colour"},
        {"a { index=0 color=1", "ends inside the gradient 'a'"},
        {"a { index=0 color=1 color=2 }", "line 1: a color has no index"},
        {"a { index=0 color=1 opacity: opacity=2 }", "line 1: an opacity has no index"},
        {"GIMP Gradient\n2\n0 0.2 0.5 0 0 0 1 1 1 1 1 0 0", "ends before its last segment"},
        {"GIMP Gradient\n1\n0.1 0.2 1 0 0 0 1 1 1 1 1 0 0", "line 3: the segments must follow"},
        {"GIMP Gradient\n99999", "1 to 1000"},
    };
    for (const auto& fault : cases) EXPECT_THAT(refusal([&] { imported(fault.first); }), HasSubstr(fault.second));
}

}  // namespace
}  // namespace hadal
