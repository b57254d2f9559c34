"""The dialog that exports videos."""

import subprocess
from decimal import Decimal

from explorer import ExplorerTest, Screenshot, eventually

SIZE = (720, 600)
SEED_PATH = (640, 94)
STOPS = [(398, 124), (398, 154)]
# In the dialog as it is for a dive. Two bookmarks push them down.
ROWS = {"width": 154, "height": 184, "seconds": 244, "fps": 274, "file": 394}
STOP_ROWS = 96
EXPORT = (660, 460)
CANCEL = (560, 96)


def blueness(pixels):
    return pixels[..., 2] - pixels[..., 0]


class VideoExport(ExplorerTest):
    def setUp(self):
        super().setUp()
        self.start("--center", "-0.745", "0.113", "--zoom", "200", size=SIZE)

    def open_dialog(self):
        self.key("ctrl+e")
        eventually(lambda: self.assertLess(self.screen()[46:50, 330:690].max(), 48))

    def fill(self, down=0, **values):
        for name, value in values.items():
            self.type_into((500, ROWS[name] + down), str(value))

    def test_a_dive_is_cancelled_and_resumed_and_a_quit_keeps_it(self):
        self.open_dialog()
        self.fill(width=64, height=36, seconds=9999, file="~/100%s")
        self.click(EXPORT)
        work = self.home / "100%s.mp4.work"

        def await_segments(count):
            eventually(lambda: self.assertGreaterEqual(len(list(work.glob("hadal-segment-*"))), count))
            return {path: path.stat().st_ino for path in work.glob("hadal-segment-*")}

        await_segments(1)
        self.click(CANCEL)
        self.await_log("Stopped 100%s.mp4")
        before = await_segments(1)
        self.open_dialog()
        self.click(EXPORT)
        self.assertLess(before.items(), await_segments(len(before) + 1).items())
        self.quit()
        self.assertEqual(self.log().count("Export it again"), 2)

    def test_a_dive_and_a_path_through_bookmarks_are_exported_while_exploring_goes_on(self):
        self.key("b")
        self.open_dialog()
        self.fill(width=64, height=36, seconds=1, fps=8, file="dive")
        self.click(EXPORT)
        self.key("Tab", "Home", "Tab", "b")
        self.await_log("Exported ")
        command = ["ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries", "stream=width,height,nb_frames"]
        self.assertEqual(subprocess.check_output([*command, "dive.mp4"], cwd=self.pictures).strip(), b"64,36,8")

        eventually(lambda: self.assertEqual(len(list(self.home.glob(".local/share/hadal/bookmarks/*.toml"))), 2))
        self.open_dialog()
        self.click(SEED_PATH)
        # The blue tick below the stops, which are read in the background. Until then there is white text in its place.
        eventually(lambda: self.assertGreater(blueness(self.screen()[184:196, 392:404]).max(), 100))
        for stop in STOPS:
            self.click(stop)
        self.fill(STOP_ROWS, file="seed.png")
        self.click((EXPORT[0], EXPORT[1] + STOP_ROWS))
        self.await_log("Exported ", 2)
        seeds = {Screenshot(self.pictures / f"seed-0000{frame}.png").seed for frame in (0, 4)}
        self.assertEqual(seeds, {(Decimal("-0.5"), 0), (Decimal("-0.745"), Decimal("0.113"))})
