#include "render/io/scene/gallery.hpp"
#include "render/io/scene/layer_table.hpp"
#include "render/scene/layers.hpp"

#include <gtest/gtest.h>

#include <set>

#include "render/io/scene/formula_library.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/built_in.hpp"

namespace hadal {
namespace {

TEST(NamedLooks, AreValidAndUseEveryColouring) {
    ASSERT_GE(builtin_looks().size(), 20);
    std::set<Curve> curves;
    std::set<TrapShape> shapes;
    for (const Look& look : builtin_looks()) {
        EXPECT_EQ(&look_named(look.name), &look);
        EXPECT_NO_THROW(validate(Scene{{}, {}, {}, look})) << look.name;
        curves.insert(look.curve);
        if (reads(look, Colouring::trap)) shapes.insert(look.trap_shape);
    }
    EXPECT_EQ(curves.size(), 4);
    EXPECT_EQ(shapes.size(), 3);
    for (const auto& [name, colouring] : colouring_names) {
        EXPECT_TRUE(std::ranges::any_of(builtin_looks(), [&](const Look& look) { return reads(look, colouring); }))
            << name;
    }
}

TEST(GalleryPlaces, SpanTheFormulasAndTheDepths) {
    std::set<std::string> names;
    std::set<std::string_view> kinds;
    std::set<std::string> deep_texts;
    double deepest = 0;
    for (const auto& [name, credit, scene] : gallery_places()) {
        EXPECT_TRUE(names.insert(name).second) << name;
        EXPECT_GT(scene.iterations.limit, 0) << name;
        kinds.insert(scene.formula.steps.size() > 1 ? "hybrid" : family_of(scene.formula.steps[0])->name);
        if (scene.formula.julia) kinds.insert("julia");
        if (scene.formula.typed) {
            kinds.insert("typed");
            EXPECT_NE(find_in_library(scene.formula), nullptr) << name;
            if (log10_of(scene.view.zoom) > 15) deep_texts.insert(scene.formula.typed->text());
        }
        deepest = std::max(deepest, log10_of(scene.view.zoom));
    }
    EXPECT_GE(names.size(), 20);
    EXPECT_EQ(kinds.size(), families.size() + 3);
    EXPECT_GE(deep_texts.size(), 6);
    EXPECT_GT(deepest, 1000);
}

}  // namespace
}  // namespace hadal
