#include "app/window/range_easing.hpp"

#include <gtest/gtest.h>

#include "render/paint/painter.hpp"

namespace hadal {
namespace {

constexpr CountRange shallow{.start = 2, .span = 10};
constexpr CountRange nearby{.start = 12, .span = 25};
constexpr CountRange deeper{.start = 40, .span = 170};

// Returns how many frames it moved for.
int follow_to_rest(RangeEasing& easing, const CountRange& own) {
    int frames = 0;
    do {
        const CountRange before = easing.range();
        const CountRange next = easing.follow(own, true, 1000 + frames / 60.0);
        EXPECT_GE(next.start, before.start);
        EXPECT_GE(next.span, before.span);
    } while (easing.moving() && ++frames < 600);
    return frames;
}

TEST(RangeEasing, TakesTheFirstRangeAtOnceAndKeepsItWhileThereIsNone) {
    RangeEasing easing;
    EXPECT_EQ(easing.follow(shallow, false, 0), shallow);
    EXPECT_EQ(easing.follow({}, false, 1), shallow);
    EXPECT_FALSE(easing.moving());
}

TEST(RangeEasing, KeepsARangeThatStillServes) {
    RangeEasing easing;
    easing.follow(shallow, true, 0);
    EXPECT_EQ(follow_to_rest(easing, nearby), 0);
    EXPECT_EQ(easing.range(), shallow);
}

TEST(RangeEasing, LeavesOneThatNoLongerServesSlowlyAndOnlyPartOfTheWay) {
    RangeEasing easing;
    easing.jump_to(shallow);
    const int frames = follow_to_rest(easing, deeper);
    EXPECT_GT(frames, 80);
    EXPECT_LT(frames, 180);
    EXPECT_GT(easing.range().span, 2 * shallow.span);
    EXPECT_LT(easing.range().span, deeper.span / 2);
}

TEST(RangeEasing, AFreshStartLandsExactlyAndLastsUntilTheRangeIsFinal) {
    RangeEasing easing;
    easing.jump_to(shallow);
    easing.start_afresh();
    easing.follow(shallow, false, 0);
    const int frames = follow_to_rest(easing, nearby);
    EXPECT_GT(frames, 20);
    EXPECT_LT(frames, 90);
    EXPECT_EQ(easing.range(), nearby);
    EXPECT_EQ(easing.follow(shallow, true, 2000), nearby);
}

TEST(RangeEasing, AFreshStartEndsOnItsOwnRangeEvenIfTheViewMovesOnAtOnce) {
    RangeEasing easing;
    easing.jump_to({.start = 1, .span = 5});
    easing.start_afresh();
    easing.follow(shallow, true, 1000);
    ASSERT_TRUE(easing.moving());
    follow_to_rest(easing, nearby);
    EXPECT_EQ(easing.range(), shallow);
}

TEST(RangeEasing, KeepsUpWithADiveAtEachSpeed) {
    for (const double doublings_a_frame : {0.01, 0.1, 1.0, -0.01, -0.1, -1.0}) {
        CountRange own{.start = 4e6, .span = 1e6};
        RangeEasing easing;
        easing.jump_to(own);
        for (int frame = 0; std::abs(frame * doublings_a_frame) < 20; ++frame) {
            own.start *= std::exp2(doublings_a_frame);
            own.span *= std::exp2(doublings_a_frame);
            ASSERT_TRUE(suits(easing.follow(own, false, frame / 60.0), own)) << doublings_a_frame << " " << frame;
        }
    }
}

TEST(RangeEasing, TakesTheRangeOfAnotherDepthAtOnce) {
    for (const CountRange& far : {CountRange{.start = 5000, .span = 10}, CountRange{.start = 2, .span = 4000}}) {
        RangeEasing easing;
        easing.jump_to(shallow);
        EXPECT_EQ(easing.follow(far, true, 0), far);
        EXPECT_EQ(easing.follow(shallow, true, 0.01), shallow);
        EXPECT_FALSE(easing.moving());
    }
}

}  // namespace
}  // namespace hadal
