#include <gmock/gmock.h>

#include "render/io/export.hpp"
#include "render/io/files.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

TEST(Recognition, WordsOfOtherFormatsInASavedSceneDoNotCount) {
    const ScratchFolder folder;
    for (const std::string words : {"index=1 color=2", "Name { reset type=mandel corners=0/1/0/1 }"}) {
        Scene scene = default_scene();
        set_typed(scene.formula, TypedFormula("z^2 + c^2  # " + words));
        const std::vector<Pixel> pixels(1);
        EXPECT_EQ(scene_from_text(scene_to_toml(scene)).scene, scene) << words;
        EXPECT_EQ(open_scene(folder.write("a.toml", scene_to_toml(scene))), scene) << words;
        EXPECT_EQ(open_scene(save_new_png(folder.path(), "a", scene, {1, 1}, pixels)), scene) << words;
    }
}

}  // namespace
}  // namespace hadal
