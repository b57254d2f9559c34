#include "app/workspace/camera.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace hadal {
namespace {

constexpr Size screen_size{800, 600};

// The sum of the moves from `start` until the camera rests.
Move run_out(Camera& camera, double start, double frame = 1.0 / 60) {
    Move total;
    int frames = 0;
    do {
        const Move move = camera.advance(start + frame * frames, screen_size);
        total = {total.pan + move.pan, total.doublings + move.doublings, move.anchor};
    } while (camera.moving() && ++frames < 10'000);
    EXPECT_FALSE(camera.moving());
    return total;
}

// Drags to the right at 1000 pixels a second, from time 0 to 0.2.
void sweep(Camera& camera) {
    camera.grab({100, 100}, 0);
    for (int i = 1; i <= 20; ++i) camera.drag({100.0 + 10 * i, 100}, 0.01 * i);
    EXPECT_EQ(camera.advance(0.2, screen_size).pan, (Vec2{200, 0}));
}

TEST(Camera, EasesANotchAboutTheCursorEvenAfterALongSleep) {
    Camera camera;
    camera.wheel(1, {30, 40}, 1000);
    const Move first = camera.advance(1000, screen_size);
    EXPECT_GT(first.doublings, 0);
    EXPECT_LT(first.doublings, Camera::doublings_per_notch / 2);
    EXPECT_EQ(first.anchor, (Vec2{30, 40}));
    EXPECT_NEAR(first.doublings + run_out(camera, 1000).doublings, Camera::doublings_per_notch, 1e-14);
}

TEST(Camera, ZoomsAsFarAtAnyFrameRate) {
    for (const double frame : {0.002, 0.016, 0.7}) {
        Camera camera;
        camera.wheel(-3, {}, 0);
        EXPECT_NEAR(run_out(camera, 0, frame).doublings, -3 * Camera::doublings_per_notch, 1e-13);
    }
}

TEST(Camera, AHundredSmallScrollsEqualOneNotch) {
    Camera camera;
    double doublings = 0;
    for (int i = 0; i < 100; ++i) {
        camera.wheel(0.01, {}, i * 0.008);
        doublings += camera.advance(i * 0.008, screen_size).doublings;
    }
    EXPECT_NEAR(doublings + run_out(camera, 0.8).doublings, Camera::doublings_per_notch, 1e-13);
}

TEST(Camera, AnEmptyScrollDoesNothing) {
    Camera camera;
    camera.wheel(0, {}, 0);
    camera.wheel(std::numeric_limits<double>::quiet_NaN(), {}, 0);
    EXPECT_FALSE(camera.moving());
}

TEST(Camera, CoastsTheWayOfAFlick) {
    Camera camera;
    sweep(camera);
    camera.release(0.2);
    const Move coast = run_out(camera, 0.2);
    EXPECT_NEAR(coast.pan.x, 250, 10);
    EXPECT_EQ(coast.pan.y, 0);
}

TEST(Camera, StaysWhereAHandThatRestedLeavesIt) {
    Camera camera;
    sweep(camera);
    camera.release(0.4);
    EXPECT_EQ(run_out(camera, 0.4).pan, Vec2{});
}

TEST(Camera, AGrabStopsTheCoasting) {
    Camera camera;
    sweep(camera);
    camera.release(0.2);
    camera.grab({5, 5}, 0.21);
    EXPECT_EQ(run_out(camera, 0.22).pan, Vec2{});
}

TEST(Camera, LettingGoEndsDragsAndHeldKeys) {
    Camera camera;
    sweep(camera);
    camera.press_key(1, {{}, 0.5}, 0.2);
    camera.let_go();
    camera.drag({700, 500}, 0.21);
    camera.release(0.21);
    const Move rest = run_out(camera, 0.21);
    EXPECT_EQ(rest.pan, Vec2{});
    EXPECT_NEAR(rest.doublings, 0.5, 1e-14);
}

TEST(Camera, ZoomsAboutTheHandDuringADrag) {
    Camera camera;
    camera.wheel(1, {10, 10}, 0);
    camera.grab({10, 10}, 0);
    camera.drag({50, 70}, 0.01);
    EXPECT_EQ(camera.advance(0.01, screen_size).anchor, (Vec2{50, 70}));
}

TEST(Camera, ATapIsOneStepAndAHeldKeyGoesOn) {
    const auto distance = [](double held) {
        Camera camera;
        camera.press_key(1, {{0.1, 0}}, 0);
        const double early = camera.advance(held, screen_size).pan.x;
        camera.release_key(1);
        return early + run_out(camera, held).pan.x;
    };
    EXPECT_EQ(distance(0), 60);
    EXPECT_EQ(distance(0.1), 60);
    EXPECT_GT(distance(1), 300);
}

TEST(Camera, KeysZoomAboutTheMiddle) {
    Camera camera;
    camera.wheel(1, {10, 10}, 0);
    camera.press_key(1, {{}, 0.5}, 0);
    EXPECT_EQ(camera.advance(0, screen_size).anchor, (Vec2{400, 300}));
}

}  // namespace
}  // namespace hadal
