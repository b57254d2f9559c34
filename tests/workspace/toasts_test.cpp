#include "app/workspace/toasts.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace hadal {
namespace {

TEST(Toasts, NeedFramesOnlyWhileTheyFade) {
    Toasts toasts;
    toasts.add({Tone::note, "a"}, 10);
    const double fade = 10 + toasts.still_for(10);
    EXPECT_GT(fade, 12);
    EXPECT_EQ(toasts.showing().at(0).opacity(fade), 1);
    EXPECT_LT(toasts.showing().at(0).opacity(fade + 0.1), 1);
    EXPECT_EQ(toasts.still_for(fade + 0.1), 0);
    toasts.expire(fade + 1);
    EXPECT_TRUE(std::isinf(toasts.still_for(fade + 1)));
}

TEST(Toasts, DoNotPileUp) {
    Toasts toasts;
    for (int i = 0; i < 5; ++i) toasts.add({Tone::note, "same"}, i);
    EXPECT_EQ(toasts.showing().size(), 1U);
    for (int i = 0; i < 50; ++i) toasts.add({Tone::note, std::to_string(i)}, 5);
    EXPECT_EQ(toasts.showing().size(), 3U);
    EXPECT_EQ(toasts.showing().back().message.text, "49");
}

}  // namespace
}  // namespace hadal
