#include "render/io/formats.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "render/io/export.hpp"
#include "render/io/files.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

TEST(Formats, GiveTheListsThatUsersSee) {
    EXPECT_EQ(listed_endings(saved_formats(), " or "),
              ".png, .jpg, .exr, .bmp, .ppm, .pgm, .npy, .toml, .kfr or .f3.toml");
    EXPECT_EQ(file_patterns(opened_formats({Holds::scene, Holds::place, Holds::picture})),
              "*.toml *.kfr *.par *.PAR *.frm *.FRM *.txt *.png *.jpg *.jpeg *.exr");
    EXPECT_EQ(file_patterns(opened_formats({Holds::palette})), "*.kfp *.map *.MAP *.ugr *.ggr *.gpl");
    EXPECT_THAT(depth_names(formats_with_depths()), testing::ElementsAre("8", "16"));
}

TEST(Formats, EachEndingHasOneRowAndIsInTheManual) {
    std::ostringstream manual;
    manual << std::ifstream(HADAL_DOCS "/file-formats.md").rdbuf();
    const Formats all = formats_where([](const FileFormat&) { return true; });
    for (const FileFormat* format : all) {
        SCOPED_TRACE(format->title);
        EXPECT_TRUE(format->opens() || format->saves() || format->recognition.matches != nullptr);
        for (const std::string_view ending : format->endings) EXPECT_EQ(find_format(all, ending), format);
        if (format->endings.empty()) continue;
        EXPECT_NE(manual.str().find('`' + std::string(format->endings.front()) + '`'), std::string::npos);
    }
}

TEST(Formats, EachIsHeldToItsSizeAndDepths) {
    const ScratchFolder folder;
    int checked = 0;
    for (const FileFormat* format : saved_formats()) {
        for (const std::string_view ending : format->endings) {
            SCOPED_TRACE(ending);
            const auto verdict = [&](Size size, int depth) {
                return refusal([&] { const Export file(folder / ("a" + std::string(ending)), size, depth); });
            };
            EXPECT_EQ(verdict({format->longest_side, 1}, 0), "accepted");
            EXPECT_THAT(verdict({1, format->longest_side + 1}, 0), testing::HasSubstr("file holds at most"));
            EXPECT_EQ(verdict({1, 1}, 16),
                      ending == ".png"
                          ? "accepted"
                          : "a " + std::string(ending) + " file cannot have a depth of 16; a .png can have 8 or 16");
            ++checked;
        }
    }
    EXPECT_GE(checked, 11);
}

TEST(Formats, EachSceneTextOpensUnderItsEndingAndWithoutOne) {
    const ScratchFolder folder;
    Scene scene = default_scene();
    scene.view.center = {Decimal::parse("-0.7453"), Decimal::parse("0.1127")};
    ASSERT_GE(scene_text_formats().size(), 3U);
    for (const FileFormat* format : scene_text_formats()) {
        for (const std::string& name : {"a" + std::string(format->endings.front()), std::string("a")}) {
            const SceneFile file = open_scene_file(folder.write(name, format->to_text(scene)));
            EXPECT_TRUE(file.scene.view.center == scene.view.center && !file.place) << format->title << ' ' << name;
        }
    }
}

}  // namespace
}  // namespace hadal
