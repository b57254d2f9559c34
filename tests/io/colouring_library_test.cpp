#include "render/io/colouring/colouring_library.hpp"

#include <gmock/gmock.h>

#include "render/io/text.hpp"

namespace hadal {
namespace {

TEST(ColouringLibrary, EachSaysWhatItIsAndHasItsValuesOnItsSliders) {
    int ranges = 0;
    for (const Layer& entry : colouring_library()) {
        SCOPED_TRACE(entry.name);
        EXPECT_EQ(find_named(colouring_library(), entry.name), &entry);
        if (!entry.typed) FAIL();
        EXPECT_NE(summary_of(*entry.typed), "");
        for (const auto& [name, value] : entry.typed->parameters()) {
            // A misspelt variable would be a parameter too, but has no range.
            const std::optional<ParameterNote::Range> range = note_on(*entry.typed, name).range;
            EXPECT_EQ(range.has_value(), name != "centre") << name;
            if (!range) continue;
            ++ranges;
            EXPECT_GE(value.re.to_double(), range->least) << name;
            EXPECT_LE(value.re.to_double(), range->most) << name;
        }
    }
    EXPECT_GT(ranges, 50);
}

TEST(ColouringLibrary, ACommentGivesAParameterItsRangeAndHint) {
    const TypedColouring colouring(
        "PARAM Ab=2 #Whole -1 TO 1e2 : Steps: many\r\nparam a = 1  # 0,5 to 2\nparam b = 1 # near to far: 50%s\n"
        "param d = 1 # 2 to 1e40\nvalue ab a b d f");
    EXPECT_EQ(note_on(colouring, "ab"), (ParameterNote{{{-1, 100, true}}, "Steps: many"}));
    EXPECT_EQ(note_on(colouring, "a"), (ParameterNote{{{0.5, 2}}, ""}));
    EXPECT_EQ(note_on(colouring, "b"), (ParameterNote{{}, "near to far: 50%s"}));
    EXPECT_EQ(note_on(colouring, "d"), (ParameterNote{{}, "2 to 1e40"}));
    EXPECT_EQ(note_on(colouring, "f"), ParameterNote{});
}

}  // namespace
}  // namespace hadal
