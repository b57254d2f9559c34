#include "render/io/own_formulas.hpp"

#include <gmock/gmock.h>

#include "render/io/files.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

Scene scene_to_list() {
    Scene scene = default_scene();
    TypedFormula typed("# \"mine\" \\\nz^2 + a prev + c");
    typed.set_parameter("a", parse_complex("0.25-0.1i"));
    set_typed(scene.formula, typed);
    scene.look = look_named("Neon");
    scene.view.zoom = WideDouble(1e6);
    return scene;
}

TEST(OwnFormulas, ComeBackAtHomeWithTheirParametersAndLook) {
    const ScratchFolder folder;
    EXPECT_THAT(read_own_formulas(folder / "new").faults, testing::IsEmpty());
    const OwnFormula saved = save_own_formula(folder / "new", " ../100%s \"é\" ", scene_to_list());
    EXPECT_EQ(saved.name, "../100%s \"é\"");
    EXPECT_EQ(saved.file, folder / "new" / "100-s.toml");
    Scene wanted = scene_to_list();
    wanted.view = home_view(wanted.formula);
    EXPECT_EQ(open_scene(saved.file), wanted);
    EXPECT_TRUE(read_own_formulas(folder / "new").formulas == std::vector{saved});
}

TEST(OwnFormulas, ATakenNameGetsANumber) {
    const ScratchFolder folder;
    const auto name_for = [&](const char* name) { return save_own_formula(folder.path(), name, scene_to_list()).name; };
    EXPECT_EQ(name_for("Mine"), "Mine");
    EXPECT_EQ(name_for("mine"), "mine 2");
    EXPECT_EQ(name_for("Nova"), "Nova 2");
    EXPECT_EQ(name_for("Tricorn"), "Tricorn 2");
    EXPECT_THAT(refusal([&] { name_for(" "); }), testing::HasSubstr("name"));
    EXPECT_THAT(refusal([&] { save_own_formula(folder.path(), "a", default_scene()); }), testing::HasSubstr("type"));
    EXPECT_EQ(folder.names().size(), 4);
}

TEST(OwnFormulas, AFilePutThereIsListedByItsNameOrReportedAndKept) {
    const ScratchFolder folder;
    folder.write("By hand.TOML", "\xef\xbb\xbf[Formula]\r\ntext = 'z^5 + c'\r\n");
    folder.write("Mine.toml", "[formula");
    folder.write("plain.toml", "formula.name = 'tricorn'");
    save_own_formula(folder.path(), "Mine", scene_to_list());
    const OwnFormulas list = read_own_formulas(folder.path());
    ASSERT_EQ(list.formulas.size(), 2);
    EXPECT_EQ(list.formulas[0].name, "By hand");
    EXPECT_EQ(list.formulas[1].name, "Mine");
    EXPECT_THAT(list.faults, testing::ElementsAre(testing::HasSubstr("Mine.toml: line 1"),
                                                  testing::HasSubstr("plain.toml: it has no formula text")));
    EXPECT_EQ(folder.read("Mine.toml"), "[formula");
}

}  // namespace
}  // namespace hadal
