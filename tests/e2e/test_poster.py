"""Posters, from the real window."""

import numpy as np
from explorer import ExplorerTest, Screenshot, eventually, share_differing
from PIL import Image

SIZE = (800, 600)
WIDTH = (200, 154)
FILE = (180, 364)
FIRST_FORMAT = (106, 334)
JPEG = (211, 324)  # above its label
CHOOSE = (126, 394)
EXPORT = (150, 472)
REPLACE = (150, 524)
CANCEL = (560, 96)


class Poster(ExplorerTest):
    def order(self, name, width):
        self.key("ctrl+p")
        self.type_into(WIDTH, str(width))
        self.type_into(FILE, name)
        self.click(EXPORT)

    def test_a_poster_matches_the_screen_replaces_only_if_told_and_outlasts_the_window(self):
        self.start("--center", -0.5, 0.3, "--zoom", 1, "--iterations", 30, size=SIZE)
        shot = self.screenshot()
        taken = self.pictures / "50%s.png"
        taken.write_text("earlier")

        self.order("huge", 100_000)
        self.click(CANCEL)
        self.await_log("Cancelled huge.png")

        self.order("50%s", SIZE[0])
        self.screenshot()
        self.assertEqual(taken.read_text(), "earlier")
        self.assertNotIn(self.pictures, self.drafting_in())
        self.click(REPLACE)
        self.quit()
        self.assertIn(f"Exported {taken}", self.log())
        poster = Screenshot(taken)
        self.assertEqual(poster.size, SIZE)
        with Image.open(taken) as image:
            np.testing.assert_allclose(image.info["dpi"], (300, 300), atol=0.01)
        self.assertLess(share_differing(poster.pixels, shot.pixels), 0.01)
        self.assertFalse((self.pictures / "huge.png").exists())

    def test_a_poster_of_any_size_has_the_framing_of_the_screen(self):
        self.start("--center", -0.5, 0.3, "--zoom", 1, "--rotate", 20, "--iterations", 8, "--look", "ink", size=SIZE)
        screen = self.screenshot()

        def darkness(shot):
            """Of each cell of a coarse grid."""
            dark = Image.fromarray((shot.pixels.max(axis=2) < 128).astype(np.float32))
            return np.asarray(dark.resize((40, 30), Image.Resampling.BOX))

        expected = darkness(screen)
        self.assertGreater(expected.std(), 0.2)
        for count, (width, height) in enumerate(((400, 300), (1200, 900)), 1):
            self.order(str(width), width)
            self.await_log("Exported ", count)
            poster = Screenshot(self.pictures / f"{width}.png")
            self.assertEqual((poster.size, poster.center, poster.zoom), ((width, height), screen.center, screen.zoom))
            self.assertLess(np.abs(darkness(poster) - expected).max(), 0.15)

    def test_a_file_chosen_in_the_screenshot_folder_is_not_asked_about_twice(self):
        folder = self.home / "shots"
        self.answer_dialogs("shots/old.jpg")
        self.start("--julia", 3, 3, "--screenshot-dir", f"{folder}/", size=SIZE)
        self.key("ctrl+p")
        self.type_into(WIDTH, "80")
        self.type_into(FILE, "old.jpg")
        self.click(EXPORT)
        self.await_log(f"Exported {folder}/old.jpg")

        self.key("ctrl+p")
        self.click(FIRST_FORMAT)
        self.type_into(WIDTH, "40")
        self.scene()
        eventually(lambda: self.assertLess(self.screen()[JPEG[1], JPEG[0], 2], 56))
        self.click(CHOOSE)
        eventually(lambda: self.assertGreater(self.screen()[JPEG[1], JPEG[0], 2], 56))
        self.click(EXPORT)
        self.await_log(f"Exported {folder}/old.jpg", 2)
        self.assertEqual([Screenshot(path).size for path in folder.iterdir()], [(40, 30)])
        self.assertEqual(self.scene().seed, (3, 3))
