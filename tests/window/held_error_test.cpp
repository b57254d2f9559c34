#include "app/window/held_error.hpp"

#include <gtest/gtest.h>

namespace hadal {
namespace {

Picture picture_with(std::string error, uint64_t version) {
    Picture picture;
    picture.error = std::move(error);
    picture.version = version;
    return picture;
}

TEST(HeldError, BridgesTheGapsOfAMovingView) {
    HeldError held;
    EXPECT_EQ(held.follow(picture_with("", 1), 0), "");
    EXPECT_EQ(held.follow(picture_with("too long", 1), 1), "too long");
    EXPECT_EQ(held.follow(picture_with("", 1), 9), "too long");
    EXPECT_EQ(held.follow(picture_with("too long", 1), 10), "too long");
    EXPECT_EQ(held.follow(picture_with("", 2), 10.1), "too long");
    EXPECT_EQ(held.follow(picture_with("", 3), 11.1), "");
}

TEST(HeldError, GoesAtOnceWhenThePictureSettles) {
    HeldError held;
    held.follow(picture_with("too long", 1), 1);
    Picture settled = picture_with("", 2);
    settled.settled = true;
    EXPECT_EQ(held.follow(settled, 1.01), "");
}

}  // namespace
}  // namespace hadal
