#include "render/io/scene/formula_library.hpp"

#include <gtest/gtest.h>

#include "render/io/scene/looks.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/io/text.hpp"
#include "tests/support/built_in.hpp"

namespace hadal {
namespace {

TEST(FormulaLibrary, EachNameFindsItsOwnFormula) {
    EXPECT_GE(formula_library().size(), 40);
    for (const LibraryFormula& entry : formula_library()) {
        EXPECT_EQ(find_named(formula_library(), entry.name), &entry) << entry.name;
        EXPECT_EQ(find_named(families, entry.name), nullptr) << entry.name;
    }
}

TEST(FormulaLibrary, EachIsTextInANamedLookAndSurvivesASceneFile) {
    for (const auto& [name, scene] : formula_library()) {
        EXPECT_TRUE(scene.formula.typed) << name;
        EXPECT_NO_THROW(validate(scene)) << name;
        EXPECT_EQ(scene.look, look_named(scene.look.name)) << name;
        EXPECT_EQ(scene_from_toml(scene_to_toml(scene)).scene, scene) << name;
    }
}

TEST(FormulaLibrary, GivesItsTextsTheirHomeInTheirOwnPlaneOnly) {
    for (const auto& [name, scene] : formula_library()) EXPECT_EQ(library_home(scene.formula), scene.view) << name;
    Formula magnet = named(formula_library(), "Magnet 1", "formula").scene.formula;
    magnet.julia = Point{};
    EXPECT_EQ(library_home(magnet), home_view(magnet));
    EXPECT_EQ(library_home({}), home_view({}));
}

}  // namespace
}  // namespace hadal
