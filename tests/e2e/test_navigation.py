"""The wheel, dragging and the keys."""

import math
import time
from decimal import Decimal

import numpy as np
from explorer import ExplorerTest, eventually, share_differing

SPOT = (431, 122)  # clear of the panels


class Navigation(ExplorerTest):
    def assert_shift(self, after, before, pixel, expected, within=0.01):
        self.assertLess(math.dist(after.shift_from(before, pixel), expected), within)

    def test_wheel_zooms_about_the_cursor_and_back(self):
        self.start()
        self.key("Tab")
        home = self.scene()
        self.wheel(SPOT, 8)
        near = self.scene_at_rest()
        self.assertAlmostEqual(float(near.zoom / home.zoom), 16, places=6)
        self.assert_shift(near, home, SPOT, (0, 0))
        self.assert_screen_settles_on_a_screenshot()

        self.wheel(SPOT, -8)
        back = self.scene_at_rest()
        self.assertAlmostEqual(float(back.zoom / home.zoom), 1, places=9)
        self.assert_shift(back, home, (0, 0), (0, 0))
        self.assert_screen_settles_on_a_screenshot()

    def assert_crisp_text(self, scale):
        """The menu bar's letters have grown with the scale, and their edges still lie within one pixel."""
        green = self.screen()[: self.menu_rows - 1, :, 1]
        first_letter = green[:, round(10 * scale) : round(27 * scale)]
        self.assertAlmostEqual((first_letter.max(axis=1) > 110).sum(), 9.6 * scale, delta=1.2)
        steps = np.abs(np.diff(green[:, round(90 * scale) :], axis=0))
        # About 200 for sharp text, and 140 for text that is enlarged by a quarter.
        self.assertGreater(np.sort(steps, axis=None)[-100:].mean(), 170)

    def test_the_anchor_is_true_and_the_panels_are_crisp_at_each_scale(self):
        for scale in (1, 1.25, 2):
            with self.subTest(scale=scale):
                self.start("--iterations", 30, size=(700, 400), scale=scale)
                home = self.screenshot()
                row, edge = round(47 * scale), round(286 * scale)  # through the top of the side bar
                self.assert_screen_shows(home.pixels, left=edge + 1)
                covered = (abs(self.screen()[row] - home.pixels[row]).max(axis=1) > 2).nonzero()[0]
                self.assertAlmostEqual(covered.max(), edge, delta=4)
                self.assert_crisp_text(scale)
                self.wheel((650, 90), 4)
                near = self.scene_at_rest()
                self.assertAlmostEqual(float(near.zoom / home.zoom), 4, places=6)
                self.assert_shift(near, home, (650, 90), (0, 0))
                self.quit()

    def test_wheel_keeps_its_anchor_past_double_precision(self):
        self.start("--center", "0", "1", "--zoom", "1e40", size=(480, 300))
        before = self.scene()
        self.wheel(SPOT, 2)
        after = self.scene_at_rest()
        self.assertAlmostEqual(float(after.zoom / before.zoom), 2, places=6)
        self.assert_shift(after, before, SPOT, (0, 0))

    def test_the_wheel_goes_in_past_every_number_type_and_comes_back(self):
        # Round the point i the set repeats every 20 doublings: its cycle multiplies by 4 + 4i, and (4 + 4i)^8 = 2^20.
        # The counts grow by 16 meanwhile, which is four times round the gradient.
        scene = self.home / "scene.toml"
        scene.write_text(
            "[look]\ncurve = 'linear'\ndensity = 1\nrange = { automatic = false, start = 0, span = 4, octaves = 1 }"
        )
        self.start(scene, "--center", "0", "1", "--zoom", "1", "--iterations", 2000, size=(401, 301))
        self.key("Tab")
        middle, notches = (200, 150), 0
        first, deep = self.scene(), None
        for doublings in (20, 60, 160, 1100):  # past the digits of float and double, and then past their ranges
            self.wheel(middle, 2 * doublings - notches, delay=0)
            notches = 2 * doublings
            self.assertAlmostEqual(float(self.scene_at_rest().zoom / 2**doublings), 1, places=6)
            deep = deep or self.screenshot()
            top = deep.pixels[:160]  # above the toasts
            eventually(lambda top=top: self.assertLess(share_differing(self.screen()[:160], top, tolerance=24), 0.01))
        self.assertGreater(top.std(axis=(0, 1)).max(), 30)
        self.wheel(middle, -notches, delay=0)
        back = self.scene_at_rest()
        self.assertAlmostEqual(float(back.zoom), 1, places=6)
        self.assert_shift(back, first, (0, 0), (0, 0))
        self.assert_screen_settles_on_a_screenshot()

    def test_a_sideways_scroll_does_not_zoom(self):
        self.start("--center", 3, 3, size=(480, 300))
        before = self.scene()
        self.xdotool("mousemove", *SPOT, *(word for button in (6, 6, 7) for word in ("click", "--delay", 0, button)))
        after = self.scene_at_rest()
        self.assertEqual((after.center, after.zoom), (before.center, before.zoom))

    def test_zooming_out_never_shows_black(self):
        # Where there is no sample, the palette's first colour shows. Hardly any sample has that one.
        scene = self.home / "scene.toml"
        scene.write_text("look.density = 1\npalette.stops = [[0, '#000'], [0.0001, '#f80'], [0.9999, '#08f']]")
        self.start(scene, "--center", "0.5", "0.9", "--zoom", "4000")
        self.key("Tab")
        self.assert_screen_settles_on_a_screenshot()
        for _ in range(6):
            frames = [self.screen()[:300]]
            self.wheel(SPOT, -2)

            def moved(frames=frames):
                frames.append(self.screen()[:300])
                self.assertGreater(share_differing(frames[-1], frames[0], tolerance=0), 0.1)

            eventually(moved)
            self.assertLess(max((frame.max(axis=2) < 20).mean() for frame in frames), 0.01)

    def test_drag_follows_the_hand_even_over_a_panel(self):
        self.start()
        before = self.scene()
        self.xdotool("mousemove", *SPOT, "mousedown", 1, "mousemove", 400, 150, "mousemove", 231, 159)
        self.assert_shift(self.scene(), before, SPOT, (-200, 37))
        time.sleep(0.1)  # a hand that has rested does not flick
        self.xdotool("mouseup", 1, "mousemove", 500, 300)
        after = self.scene_at_rest()
        self.assert_shift(after, before, SPOT, (-200, 37))
        self.assert_screen_settles_on_a_screenshot(left=290)

    def test_a_flick_coasts(self):
        self.start(size=(320, 240))
        self.key("Tab")
        moves = [word for x in range(20, 101, 10) for word in ("sleep", 0.01, "mousemove", x, 100)]

        def flick():  # on a busy machine the hand may seem to rest before it lets go
            self.key("Home")
            before = self.scene()
            self.xdotool("mousemove", 10, 100, "mousedown", 1, *moves, "mouseup", 1)
            x, y = self.scene_at_rest().shift_from(before, (0, 0))
            self.assertGreater(x, 110)
            self.assertEqual(y, 0)

        eventually(flick)

    def test_a_release_outside_or_lost_focus_ends_the_gesture(self):
        self.start()
        before = self.scene()
        self.xdotool("mousemove", *SPOT, "mousedown", 1, "mousemove", SPOT[0] + 300, SPOT[1])
        self.scene()
        time.sleep(0.1)
        self.xdotool("mouseup", 1, "mousemove", *SPOT, "mousedown", 1)
        self.display.focus(0)
        self.xdotool("mousemove", 500, 300)
        self.display.focus(self.window)
        self.xdotool("mousemove", 520, 330)
        self.assert_shift(self.scene_at_rest(), before, SPOT, (300, 0))

    def test_keys_pan_zoom_and_go_home(self):
        self.start()
        home = self.scene()
        self.key("Right", "Up")
        moved = self.scene_at_rest()
        self.assertGreater(moved.center[0], home.center[0])
        self.assertGreater(moved.center[1], home.center[1])
        self.key("plus")
        near = self.scene_at_rest()
        self.assertGreater(near.zoom, moved.zoom * Decimal("1.4"))
        self.key("minus")
        self.assertLess(self.scene_at_rest().zoom, near.zoom)
        self.key("Home")
        again = self.scene()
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
        back = self.scene()
        self.assertEqual((back.seed, back.center, back.zoom), (None, before.center, before.zoom))
