"""The minibrot finder, the insets, the mouse tools and the autopilot."""

import math
import subprocess
import tomllib
from decimal import Decimal

import numpy as np
from explorer import HADAL, ExplorerTest, eventually, share_differing

SMALL = (320, 240)
WITH_PANELS = (640, 400)
INSET = np.s_[50:160, 455:615]  # within the inset's picture, in a window of that size
ON_INSET = (520, 100)


class FindingTest(ExplorerTest):
    def start_bare(self, *arguments, size=SMALL):
        self.start(*arguments, size=size)
        self.addCleanup(self.xdotool, "mouseup", 2, "mouseup", 3, "keyup", "shift", "keyup", "ctrl")
        self.key("Tab")

    def await_zoom(self, least):
        eventually(lambda: self.assertGreater(self.scene().zoom, least))


class Minibrots(FindingTest):
    def test_m_flies_to_the_scene_that_find_prints(self):
        place = ("--center", "-1.75", "0")
        printed = subprocess.run([HADAL, "find", *place], check=True, capture_output=True, text=True).stdout
        self.assertIn("\nperiod = 3\n", printed)
        (self.home / "found.toml").write_text(printed)
        reopened = subprocess.run([HADAL, "info", self.home / "found.toml"], check=True, capture_output=True, text=True)
        self.start_bare(*place)
        self.key("m")
        self.await_log("Minibrot of period 3 ")
        self.await_zoom(40)
        there = self.scene_at_rest()
        self.assertTrue(str(there.center[0]).startswith("-1.7548776662466927"))
        self.assertIn(f're = "{there.center[0]}"', reopened.stdout)

    def test_a_ship_is_found_with_its_stretch_and_the_rotation_stays(self):
        place = ("--formula", "burning-ship", "--center", "0.53355159357703856", "-1.26175074578870311")
        place += ("--zoom", "1e6", "--rotate", "30")
        self.start_bare(*place, size=(160, 120))
        for keys, way in (("ctrl+m", "0.5"), ("m", "1")):
            printed = subprocess.run([HADAL, "find", *place, "--way", way], check=True, capture_output=True, text=True)
            wanted = tomllib.loads(printed.stdout)["view"]
            self.key(keys)
            self.await_zoom(Decimal(wanted["zoom"]) * Decimal("0.999"))
            there = self.scene_at_rest()
            self.assertAlmostEqual(float(there.zoom / Decimal(wanted["zoom"])), 1, places=4)
            self.assertEqual((there.center[0], there.number("view", "rotation")), (Decimal(wanted["re"]), 30))
            self.assertGreater(there.number("view", "stretch"), 1.1)

    def test_m_at_home_flies_to_the_largest_minibrot(self):
        self.start_bare()
        self.key("m")
        self.await_log("Minibrot of period 3 ")
        self.await_zoom(40)

    def test_a_long_search_can_be_cancelled(self):
        self.start_bare("--center", "0.25", "0", "--zoom", "1e300", "--iterations", "50")
        before = self.scene()
        self.key("m", "Escape")
        self.await_log("Minibrot search cancelled")
        self.assertEqual(self.scene().zoom, before.zoom)
        self.quit()


class MouseTools(FindingTest):
    def test_a_held_button_zooms_until_it_is_let_go_or_the_focus_is_lost(self):
        self.start_bare("--iterations", "100")
        home = self.scene()
        self.xdotool("mousemove", 90, 60, "mousedown", 3)
        self.await_zoom(3)
        self.assertLess(math.dist(self.scene().shift_from(home, (90, 60)), (0, 0)), 0.01)
        self.xdotool("mousemove", 700, 500, "mouseup", 3)
        near = self.scene_at_rest()

        self.xdotool("mousemove", 90, 60, "mousedown", 2)
        eventually(lambda: self.assertLess(self.scene().zoom, near.zoom))
        self.display.focus(0)
        self.display.focus(self.window)
        self.assertGreater(self.scene_at_rest().zoom, Decimal("0.011"))

    def test_lost_focus_drops_a_box_and_ends_a_turn(self):
        self.start_bare("--center", 3, 3)
        before = self.scene()
        for key in ("shift", "ctrl"):
            self.xdotool("mousemove", 40, 30, "keydown", key, "mousedown", 1, "keyup", key)
            self.display.focus(0)
            self.display.focus(self.window)
            self.xdotool("mousemove", 120, 200, "mouseup", 1)
        after = self.scene_at_rest()
        self.assertEqual((after.center, after.zoom, after.number("view", "rotation")), (before.center, before.zoom, 0))

    def test_a_box_fills_the_view_at_depth(self):
        self.start_bare("--center", "0", "1", "--zoom", "1e40")
        before = self.scene()
        self.drag((40, 30), (120, 60), "shift")
        self.await_zoom(before.zoom * Decimal("3.99"))
        after = self.scene_at_rest()
        self.assertAlmostEqual(float(after.zoom / before.zoom), 4)
        for new, old, wanted in zip(after.center, before.center, before.offset_of((80, 45)), strict=True):
            self.assertLess(abs(new - old - wanted), before.pixel_size() / 100)

    def test_the_picture_turns_with_the_hand(self):
        self.start_bare(size=(240, 240))
        before = self.screenshot()
        self.drag((220, 120), (120, 220), "ctrl")
        self.assertLess(share_differing(self.screenshot().pixels, np.rot90(before.pixels, -1), 60), 0.1)

    def test_the_autopilot_dives_until_the_user_takes_over(self):
        self.start_bare()
        self.key("space")
        self.await_zoom(12)
        self.click((100, 100))
        self.assertGreater(self.screenshot_at_rest().pixels.std(axis=(0, 1)).max(), 15)


class Insets(FindingTest):
    def test_the_julia_inset_follows_the_cursor(self):
        self.start("--center", "-2", "0", "--zoom", "1", size=WITH_PANELS)
        plain = self.screenshot().pixels[INSET]

        def await_inset(inside):
            def check():
                inset = self.screen()[INSET]
                self.assertGreater(share_differing(inset, plain, 30), 0.2)
                self.assertEqual(share_differing(inset[40:70, 65:95], inset[55:56, 80:81], 12) < 0.05, inside)

            eventually(check)

        self.xdotool("mousemove", 520, 200, "key", "i")  # c = 0, whose Julia set is a disc
        await_inset(inside=True)
        self.xdotool("mousemove", 440, 230)
        await_inset(inside=False)

    def test_the_inset_hides_under_a_dialog(self):
        self.start("--center", "3", "3", "--zoom", "4", "--look", "ink", size=(900, 400))
        beside_the_dialog = np.s_[60:200, 862:886]

        def await_paper(showing):
            eventually(lambda: self.assertEqual(self.screen()[beside_the_dialog].min() > 100, showing))

        self.xdotool("mousemove", 520, 330, "key", "i")
        await_paper(False)
        self.key("e")
        await_paper(True)
        self.key("Escape")
        await_paper(False)

    def test_the_seed_is_dragged_on_the_map_at_depth(self):
        self.start("--center", "0", "1", "--zoom", "1e30", size=WITH_PANELS)
        self.xdotool("mousemove", 400, 250, "key", "j", "key", "i")
        self.scene()
        self.click(ON_INSET)
        first = self.scene()
        self.drag(ON_INSET, (ON_INSET[0] + 27, ON_INSET[1]))
        second = self.scene()
        self.assertAlmostEqual(float(second.seed[0] - first.seed[0]) * 1e30, 4 * 27 / 135, delta=0.01)
        self.assertEqual((second.seed[1], second.center), (first.seed[1], first.center))

    def test_the_orbit_of_minus_one_runs_between_it_and_zero(self):
        self.start_bare("--center", "-1", "0", "--zoom", "2", size=(401, 241))
        plain = self.screenshot().pixels
        # Busy pixels change as anti-aliasing goes on.
        calm = sum(np.abs(np.roll(plain, by, axis) - plain).max(axis=2) for by in (-1, 1) for axis in (0, 1)) < 12
        self.xdotool("mousemove", 200, 120, "key", "o")

        def check():
            rows, columns = (calm & (np.abs(self.screen() - plain).max(axis=2) > 110))[90:150].nonzero()
            self.assertGreater(len(rows), 80)
            self.assertLess(np.abs(rows - 30).max(), 10)
            self.assertAlmostEqual(columns.min(), 200, delta=5)
            self.assertAlmostEqual(columns.max(), 320, delta=10)

        eventually(check)
