"""The wheel, dragging and the keys."""

import math
import time
from decimal import Decimal

from explorer import ExplorerTest, eventually, share_differing

SPOT = (431, 122)  # clear of the panels


class Navigation(ExplorerTest):
    def assert_shift(self, after, before, pixel, expected, within=0.01):
        self.assertLess(math.dist(after.shift_from(before, pixel), expected), within)

    def test_wheel_zooms_about_the_cursor_and_back(self):
        self.start()
        self.key("Tab")
        home = self.screenshot()
        self.wheel(SPOT, 8)
        near = self.screenshot_at_rest()
        self.assertAlmostEqual(float(near.zoom / home.zoom), 16, places=6)
        self.assert_shift(near, home, SPOT, (0, 0))
        self.assert_screen_settles_on_a_screenshot()

        self.wheel(SPOT, -8)
        back = self.screenshot_at_rest()
        self.assertAlmostEqual(float(back.zoom / home.zoom), 1, places=9)
        self.assert_shift(back, home, (0, 0), (0, 0))
        self.assert_screen_settles_on_a_screenshot()

    def test_the_anchor_is_true_and_the_panels_grow_at_each_scale(self):
        for scale in (1.25, 2):
            with self.subTest(scale=scale):
                self.start(size=(700, 400), scale=scale)
                home = self.screenshot()
                row, edge = round(47 * scale), round(286 * scale)  # through the top of the side bar
                self.assert_screen_shows(home.pixels, left=edge + 1)
                covered = (abs(self.screen()[row] - home.pixels[row]).max(axis=1) > 2).nonzero()[0]
                self.assertAlmostEqual(covered.max(), edge, delta=4)
                self.wheel((650, 90), 4)
                near = self.screenshot_at_rest()
                self.assertAlmostEqual(float(near.zoom / home.zoom), 4, places=6)
                self.assert_shift(near, home, (650, 90), (0, 0))
                self.quit()

    def test_wheel_keeps_its_anchor_past_double_precision(self):
        self.start("--center", "0", "1", "--zoom", "1e40", size=(480, 300))
        before = self.screenshot()
        self.wheel(SPOT, 2)
        after = self.screenshot_at_rest()
        self.assertAlmostEqual(float(after.zoom / before.zoom), 2, places=6)
        self.assert_shift(after, before, SPOT, (0, 0))

    def test_zooming_out_never_shows_black(self):
        self.start("--center", "0.5", "0.9", "--zoom", "4000", "--palette", "hue wheel")
        self.key("Tab")
        self.assert_screen_settles_on_a_screenshot()
        for _ in range(6):
            self.wheel(SPOT, -2)
            self.assertLess((self.screen()[:300].max(axis=2) < 20).mean(), 0.01)

    def test_drag_follows_the_hand_even_over_a_panel(self):
        self.start()
        before = self.screenshot()
        self.xdotool("mousemove", *SPOT, "mousedown", 1, "mousemove", 400, 150, "mousemove", 231, 159)
        self.assert_shift(self.screenshot(), before, SPOT, (-200, 37))
        time.sleep(0.1)  # a hand that has rested does not flick
        self.xdotool("mouseup", 1, "mousemove", 500, 300)
        after = self.screenshot_at_rest()
        self.assert_shift(after, before, SPOT, (-200, 37))
        self.assert_screen_settles_on_a_screenshot(left=290)

    def test_a_flick_coasts(self):
        self.start(size=(320, 240))
        self.key("Tab")
        moves = [word for x in range(20, 101, 10) for word in ("sleep", 0.01, "mousemove", x, 100)]

        def flick():  # on a busy machine the hand may seem to rest before it lets go
            self.key("Home")
            before = self.screenshot()
            self.xdotool("mousemove", 10, 100, "mousedown", 1, *moves, "mouseup", 1)
            x, y = self.screenshot_at_rest().shift_from(before, (0, 0))
            self.assertGreater(x, 110)
            self.assertEqual(y, 0)

        eventually(flick)

    def test_a_release_outside_or_lost_focus_ends_the_gesture(self):
        self.start()
        before = self.screenshot()
        self.xdotool("mousemove", *SPOT, "mousedown", 1, "mousemove", SPOT[0] + 300, SPOT[1])
        self.screenshot()
        time.sleep(0.1)
        self.xdotool("mouseup", 1, "mousemove", *SPOT, "mousedown", 1)
        self.display.focus(0)
        self.xdotool("mousemove", 500, 300)
        self.display.focus(self.window)
        self.xdotool("mousemove", 520, 330)
        self.assert_shift(self.screenshot_at_rest(), before, SPOT, (300, 0))

    def test_keys_pan_zoom_and_go_home(self):
        self.start()
        home = self.screenshot()
        self.key("Right", "Up")
        moved = self.screenshot_at_rest()
        self.assertGreater(moved.center[0], home.center[0])
        self.assertGreater(moved.center[1], home.center[1])
        self.key("plus")
        near = self.screenshot_at_rest()
        self.assertGreater(near.zoom, moved.zoom * Decimal("1.4"))
        self.key("minus")
        self.assertLess(self.screenshot_at_rest().zoom, near.zoom)
        self.key("Home")
        again = self.screenshot()
        self.assertEqual((again.center, again.zoom), (home.center, home.zoom))

    def test_j_shows_the_julia_set_under_the_cursor_and_returns(self):
        self.start("--center", "-0.75", "0.1", "--zoom", "20")
        before = self.screenshot()
        self.xdotool("mousemove", *SPOT, "key", "j")
        julia = self.screenshot()
        for seed, center, offset in zip(julia.seed, before.center, before.offset_of(SPOT), strict=True):
            self.assertLess(abs(seed - center - offset), before.pixel_size() / 10)
        self.assertGreater(share_differing(julia.pixels, before.pixels), 0.3)
        self.key("j")
        back = self.screenshot()
        self.assertEqual((back.seed, back.center, back.zoom), (None, before.center, before.zoom))
