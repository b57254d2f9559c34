"""What stays put under the user's hands, typed sliders, the poster's frame, and the tools for teaching."""

from decimal import Decimal

import numpy as np
from explorer import ExplorerTest, Screenshot, eventually, share_differing

SIZE = (800, 600)
FREE_MIDDLE = (543, 300)  # of what the panels leave
FLAT = ("--center", 3, 3, "--zoom", 100, "--palette", "#808080", "--look", "ink")
LOOK_HEADER = (150, 230)
LOOKS = np.s_[253:266, 30:270]  # their first row
# With the Look panel closed.
PALETTE_HEADER = (150, 262)
COLOURING_HEADER = (150, 294)
RELIEF_VALUE = (240, 442)
# In the poster dialog.
POSTER_WIDTH = (200, 154)
PORTRAIT = (100, 244)
EXPORT = (150, 472)


def pixel_of(scene, re, im):
    (width, height), size = scene.size, scene.pixel_size()
    x, y = (Decimal(re) - scene.center[0]) / size, (Decimal(im) - scene.center[1]) / size
    return round(width / 2 + float(x)), round(height / 2 - float(y))


class Composing(ExplorerTest):
    def settled_scene(self):
        def check():
            scene = self.scene()
            self.assertIsNotNone(scene.value("iterations", "limit"))
            self.assertIn("span", scene.value("look", "range"))
            return scene

        self.scene_at_rest()
        return eventually(check)

    def test_two_notches_keep_the_colours_on_the_screen_in_files_and_at_the_next_start(self):
        self.start(size=(400, 340))
        self.key("Tab", "Home")
        home = self.settled_scene()
        self.wheel(pixel_of(home, "-0.75", "0.2"), 2)
        self.assertEqual(self.settled_scene().value("look", "range"), home.value("look", "range"))
        shot = self.screenshot()
        self.assertEqual(shot.value("look", "range"), home.value("look", "range"))
        self.assert_screen_shows(shot.pixels)
        self.quit()
        self.start(size=(400, 340))
        self.assertEqual(self.scene().value("look", "range"), home.value("look", "range"))

    def test_the_start_and_home_frame_the_set_beside_the_panels(self):
        self.start("--iterations", 30, size=SIZE)
        first = self.scene()
        np.testing.assert_allclose(pixel_of(first, "-0.5", "0"), FREE_MIDDLE, atol=2)
        self.assertGreater(pixel_of(first, "-2", "0")[0], 290)
        self.key("Tab", "Home")
        bare = self.scene()
        self.assertEqual((bare.center, bare.zoom), ((Decimal("-0.5"), 0), Decimal("1.5")))
        self.key("Tab", "Home")
        self.assertEqual(self.scene().center, first.center)

    def test_a_slider_takes_a_typed_value(self):
        self.start("--iterations", 30, size=SIZE)
        self.click(LOOK_HEADER)
        self.click(COLOURING_HEADER)
        for typed in ("0,37", "7"):  # the second is refused
            self.type_into(RELIEF_VALUE, typed)
            self.assertIn("depth = 0.37,", self.scene().toml)

    def test_opening_a_panel_leaves_the_column_where_it_is(self):
        self.start(*FLAT, size=(640, 420))
        self.click(LOOK_HEADER)
        for _ in range(2):  # the second click finds the same header, and closes the panel
            self.click(PALETTE_HEADER)
            self.scene()
        self.click((165, 100))
        self.assertEqual(self.scene().value("formula", "name"), "burning-ship")

    def test_the_looks_never_show_the_place_before(self):
        self.start("--iterations", 30, size=SIZE)

        def detail():
            return np.abs(np.diff(self.screen()[LOOKS], axis=0)).max()

        eventually(lambda: self.assertGreater(detail(), 60))
        self.addCleanup(self.xdotool, "keyup", "Left")
        self.xdotool("keydown", "Left")  # the view never rests, so no new ones come
        eventually(lambda: self.assertLess(detail(), 25))

    def test_messages_and_the_list_of_controls_overlap_no_panel(self):
        self.start(*FLAT, size=SIZE)
        menu_bar, under_side_bar, side_bars_edge = np.s_[:30, :420], np.s_[530:570, :290], np.s_[100:500, 14:20]
        eventually(lambda: self.assertGreater(self.screen()[under_side_bar].min(), 100))
        before = self.screen()
        self.screenshot()
        eventually(lambda: self.assertLess(self.screen()[550, FREE_MIDDLE[0] - 20 : FREE_MIDDLE[0] + 20].min(), 50))
        self.assertEqual(share_differing(self.screen()[under_side_bar], before[under_side_bar]), 0)
        self.key("F1")
        eventually(lambda: self.assertGreater(self.screen()[side_bars_edge].min(), 100))
        self.assertEqual(share_differing(self.screen()[menu_bar], before[menu_bar]), 0)

    def test_a_portrait_poster_has_the_frame_that_is_drawn(self):
        self.start(*FLAT, size=SIZE)
        self.key("ctrl+p")
        self.type_into(POSTER_WIDTH, "80")
        self.click(PORTRAIT)

        def check():
            row = self.screen()[540, 400:, 1]
            self.assertAlmostEqual((row < 100).argmax(), 600 * 60 / 80 / 2, delta=3)
            self.assertGreater(self.screen()[40:220, 290:620, 1].min(), 100)  # the dialog lies where the side bar did

        eventually(check)
        self.key("Home")
        self.click(EXPORT)
        self.await_log("Exported ")
        poster = Screenshot(next(self.pictures.iterdir()))
        self.assertEqual((poster.size, poster.center), ((60, 80), (Decimal("-0.5"), 0)))
        self.assertAlmostEqual(pixel_of(poster, "-2", "0")[0], 5, delta=2)

    def test_the_orbit_is_pinned_dragged_and_stepped(self):
        self.start("--center", 0, 0, "--zoom", 1, "--palette", "#404040", "--iterations", 30, size=(600, 400))
        self.key("Tab", "o")
        scene = self.scene()

        def await_amber(re, im, wanted=True):
            x, y = pixel_of(scene, re, im)

            def check():
                red, _, blue = self.screen()[y, x]
                self.assertEqual(red > blue + 100, wanted, (re, im))

            eventually(check)

        self.click(pixel_of(scene, "1", "0"))
        self.xdotool("mousemove", 30, 30)
        eventually(lambda: self.assertGreater(self.screen()[191, 400].min(), 150))  # the ring
        self.drag(pixel_of(scene, "1", "0"), pixel_of(scene, "0", "1"))
        self.xdotool("mousemove", 30, 30)
        for re, im in (("0", "0"), ("0", "1"), ("-1", "1"), ("0", "-1")):
            self.key("period")
            await_amber(re, im)
        self.key("comma")
        await_amber("-1", "1")
        self.key("Escape")
        await_amber("-1", "1", wanted=False)
        self.assertEqual(self.scene_at_rest().center, scene.center)

    def test_both_planes_stand_side_by_side(self):
        self.start("--iterations", 30, "--look", "Atlas", size=(800, 400))
        self.key("Tab", "shift+i")
        eventually(lambda: np.testing.assert_allclose(pixel_of(self.scene(), "-0.5", "0"), (200, 200), atol=2))
        self.xdotool("mousemove", *pixel_of(self.scene(), "0", "0"))

        def check():  # the Julia set of 0 is the unit disc
            half = self.screen()[:370, 400:]
            self.assertLess(half[130:240, 145:255].max(), 60)
            self.assertGreater(share_differing(half, half[185:186, 200:201], 20), 0.2)

        eventually(check)
        self.key("shift+i")
        eventually(lambda: np.testing.assert_allclose(pixel_of(self.scene(), "-0.5", "0"), (400, 200), atol=2))
