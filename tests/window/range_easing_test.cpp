#include "app/window/range_easing.hpp"

#include <gtest/gtest.h>

namespace hadal {
namespace {

constexpr CountRange shallow{.start = 2, .span = 10};
constexpr CountRange deep{.start = 5e6, .span = 4000};

TEST(RangeEasing, TakesTheFirstRangeAtOnceAndKeepsItWhileThereIsNone) {
    RangeEasing easing;
    EXPECT_EQ(easing.follow(shallow, 0), shallow);
    EXPECT_EQ(easing.follow({}, 1), shallow);
    EXPECT_FALSE(easing.moving());
}

TEST(RangeEasing, ApproachesSteadilyAfterASleepAndLandsExactly) {
    RangeEasing easing;
    easing.jump_to(shallow);
    CountRange range = shallow;
    int frames = 0;
    do {
        const CountRange next = easing.follow(deep, 1000 + frames / 60.0);
        ASSERT_GT(next.start, range.start);
        ASSERT_GT(next.span, range.span);
        range = next;
        ASSERT_LT(++frames, 90);
    } while (easing.moving());
    EXPECT_GT(frames, 20);
    EXPECT_EQ(range, deep);
}

}  // namespace
}  // namespace hadal
