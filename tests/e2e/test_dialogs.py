"""How dialogs, cards and the list of controls share a small window."""

import numpy as np
import test_poster
from explorer import ExplorerTest, eventually, read_image

SIZE = (800, 600)
# Margins, which hold no control.
EDITOR = np.s_[60:280, 301:306]
POSTER_FOOT = np.s_[470:488, 16:21]
UNDER_EDITOR = np.s_[392:472, 301:306]
BOOKMARKS = np.s_[60:100, 780:785]
LEFT_OF_HELP = np.s_[480:560, 64:70]
COPY_UNDER_EDITOR = (524, 526)
LOOK_HEADER = (150, 230)
GO_MENU, GALLERY_ITEM = (266, 14), (300, 198)
CLOSE_GALLERY = (766, 64)


class Dialogs(ExplorerTest):
    def setUp(self):
        super().setUp()
        self.start("--center", -1.75, 0, "--zoom", 20, "--iterations", 400, "--palette", "#ffffff", size=SIZE)

    def assert_covered(self, *areas, bare=()):
        def check():
            screen = self.screen()
            for area in (*areas, *bare):
                self.assertEqual(screen[area].max() < 64, area in areas, area)

        eventually(check)

    def test_one_dialog_is_open_and_escape_closes_what_lies_on_top(self):
        self.click(LOOK_HEADER)  # leaves the side bar shorter than the poster's dialog
        self.key("e")
        self.assert_covered(EDITOR, bare=[POSTER_FOOT])
        self.key("ctrl+p")
        self.assert_covered(POSTER_FOOT, bare=[EDITOR])
        self.key("F1")
        self.assert_covered(LEFT_OF_HELP, bare=[POSTER_FOOT])
        self.key("Escape")
        self.assert_covered(POSTER_FOOT, bare=[LEFT_OF_HELP])
        self.key("ctrl+b", "Escape")
        self.assert_covered(BOOKMARKS, bare=[POSTER_FOOT, EDITOR])
        self.key("Escape")
        self.assert_covered(bare=[BOOKMARKS])

    def test_the_card_of_a_minibrot_moves_under_the_gradient_editor(self):
        self.key("m")
        self.await_log("Minibrot of period 3 ")
        self.key("e")
        self.assert_covered(EDITOR, UNDER_EDITOR)
        self.display.clipboard.clear()
        self.click(COPY_UNDER_EDITOR)
        self.assertRegex(self.await_clipboard(), r"^-1\.754877\d+ 0$")


class SameFrame(ExplorerTest):
    """Input goes to what the input before it left on the screen, though no frame has shown that yet."""

    def setUp(self):
        super().setUp()
        self.start("--center", 3, 3, "--zoom", 4, size=SIZE)

    def moves_the_view(self, change, spot):
        """Whether the wheel and a drag do, right after `change`."""
        before = self.scene()
        with self.in_one_frame():
            self.xdotool("mousemove", *spot)
            change()
            self.xdotool("mousemove", *spot)
            self.xdotool("click", "--delay", 0, 4, "mousedown", 1, "mousemove_relative", 0, 3, "mouseup", 1)
        after = self.scene_at_rest()
        self.assertEqual(after.zoom != before.zoom, after.center != before.center)
        return after.zoom != before.zoom

    def test_after_a_key_that_opens_or_closes_something(self):
        for opening, closing, spot in (
            ("g", "g", (400, 48)),
            ("e", "Escape", (400, 48)),
            ("ctrl+e", "Escape", (700, 48)),
            ("ctrl+b", "ctrl+b", (700, 48)),
            ("F1", "F1", (400, 300)),
        ):
            with self.subTest(opening):
                self.assertFalse(self.moves_the_view(lambda key=opening: self.key(key), spot))
                self.assertTrue(self.moves_the_view(lambda key=closing: self.key(key), spot))
        self.assertTrue(self.moves_the_view(lambda: self.key("Tab"), (120, 48)))
        self.assertFalse(self.moves_the_view(lambda: self.key("ctrl+p"), (120, 48)))
        self.assertTrue(self.moves_the_view(lambda: self.key("Escape"), (120, 48)))
        self.assertFalse(self.moves_the_view(lambda: self.key("Tab"), (120, 48)))

    def test_after_a_click_that_opens_or_closes_the_gallery(self):
        spot = (400, 48)
        self.assertFalse(self.moves_the_view(lambda: (self.click(GO_MENU), self.click(GALLERY_ITEM)), spot))
        self.assertTrue(self.moves_the_view(lambda: self.click(CLOSE_GALLERY), spot))

    def test_a_dialog_is_opened_filled_in_and_confirmed_unseen(self):
        with self.in_one_frame():
            self.key("ctrl+p")
            self.type_into(test_poster.WIDTH, "40")
            self.type_into(test_poster.FILE, "blind.png")
            self.click(test_poster.EXPORT)
        self.await_log("Exported ")
        self.assertEqual(read_image(self.pictures / "blind.png").shape, (30, 40, 3))
