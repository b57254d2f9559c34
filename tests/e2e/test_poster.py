"""Posters, from the real window."""

from explorer import ExplorerTest, Screenshot, share_differing

SIZE = (800, 540)
WIDTH = (600, 154)
FILE = (560, 334)
EXPORT = (590, 370)
REPLACE = (590, 400)
CANCEL = (520, 96)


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
        self.assertEqual(list(self.pictures.glob(".*")), [])
        self.click(REPLACE)
        self.quit()
        self.assertIn(f"Exported {taken}", self.log())
        poster = Screenshot(taken)
        self.assertEqual(poster.size, SIZE)
        self.assertLess(share_differing(poster.pixels, shot.pixels), 0.01)
        self.assertFalse((self.pictures / "huge.png").exists())
