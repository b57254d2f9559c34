"""Every kind of save on a full disk and in a read-only home, and exports that are interrupted or killed."""

import contextlib
import os
import resource
import signal
import subprocess

import test_looks
import test_poster
import test_video_export
from explorer import PATIENCE, ExplorerTest, eventually, read_image

SIZE = (800, 600)
PLAIN = ("--center", 3, 3, "--zoom", 4)  # where every point escapes at once
REPLACE_VIDEO = (660, 512)


class SavingTest(ExplorerTest):
    def setUp(self):
        super().setUp()
        self.pictures.mkdir()
        self.poster, self.video = self.pictures / "poster.png", self.pictures / "film.mp4"
        for path in (self.poster, self.video):
            path.write_text("earlier")
        self.last_view = self.home / ".local/state/hadal/last-view.toml"

    def replace_poster(self, width):
        self.key("ctrl+p")
        self.type_into(test_poster.WIDTH, str(width))
        self.type_into(test_poster.FILE, self.poster.name)
        self.click(test_poster.EXPORT)
        self.click(test_poster.REPLACE)

    def replace_video(self, **values):
        self.key("ctrl+e")
        for name, value in values.items():
            self.type_into((500, test_video_export.ROWS[name]), str(value))
        self.type_into((500, test_video_export.ROWS["file"]), self.video.name)
        self.click(test_video_export.EXPORT)
        self.click(REPLACE_VIDEO)

    @contextlib.contextmanager
    def full_disk(self):
        """A limit on the size of files fails a write half way, as a full disk does, and needs no privilege."""
        soft, hard = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (16, hard))
        yield
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (soft, hard))


class Refused(SavingTest):
    def launch(self, command, log):
        """Through `cat` the log escapes the limit on files, and without that capability root obeys permissions."""
        relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log)
        self.addCleanup(relay.wait)
        humble = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
        with relay.stdin:
            return super().launch([*humble, *command], relay.stdin)

    @contextlib.contextmanager
    def read_only_home(self):
        folders = [self.home, *filter(os.path.isdir, self.home.rglob("*"))]
        try:
            for folder in folders:
                folder.chmod(0o555)
            yield
        finally:
            for folder in folders:
                folder.chmod(0o755)

    def save_palette(self):
        self.key("e")
        self.type_into(test_looks.NAME_FIELD, "Mine")

    def saves(self):
        """How each is asked for, the files that it makes, and the start of its complaint."""
        return [
            (lambda: self.key("s"), "Pictures/mandelbrot*.png", "Screenshot not saved"),
            (lambda: self.key("ctrl+s"), "place.toml", "Not saved"),
            (lambda: self.replace_poster(40), "Pictures/poster.png", "poster.png not exported"),
            (lambda: self.replace_video(width=32, height=18, seconds=0.05), "Pictures/*.mp4", "film.mp4 not exported"),
            (self.save_palette, ".local/share/hadal/palettes/*.toml", "The palette was not saved"),
            (lambda: self.key("Escape", "b"), ".local/share/hadal/bookmarks/*.toml", "This bookmark lasts only"),
            (lambda: self.key("n"), ".local/state/hadal/*.toml", "This view will not return"),
            (lambda: self.key("ctrl+equal"), ".config/hadal/*.toml", "The text size lasts only"),
        ]

    def files(self, *patterns):
        paths = [path for pattern in patterns for path in self.home.glob(pattern) if path.is_file()]
        return {path: (path.stat().st_mtime_ns, hash(path.read_bytes())) for path in paths}

    def save_everything(self):
        for save, pattern, _ in self.saves():
            before = self.files(pattern)
            save()
            eventually(lambda p=pattern, b=before: self.assertNotEqual(self.files(p), b, p))
        self.key("ctrl+0")
        palette = self.scene().toml.split("[palette]")[1]
        eventually(lambda: self.assertIn(palette, self.last_view.read_text()))
        eventually(lambda: self.assertIn("= 100", (self.home / ".config/hadal/settings.toml").read_text()))

    def test_each_save_says_why_it_failed_spoils_nothing_and_works_afterwards(self):
        self.install_zenity('#!/bin/sh\necho "$HOME/place.toml"\n')
        self.start(*PLAIN, size=SIZE)
        kept = ("Pictures/*", "*.toml", ".local/**/*", ".config/**/*")
        for fault, cause in ((self.full_disk, "File too large"), (self.read_only_home, "Permission denied")):
            self.save_everything()
            before = self.files(*kept)
            with fault():
                for save, _, complaint in self.saves():
                    save()
                    eventually(lambda c=complaint, why=cause: self.assertRegex(self.log(), f"{c}.*{why}"))
                self.key("ctrl+0")
                eventually(lambda why=cause: self.assertRegex(self.log(), f"(The text size.*{why}\n){{2}}"))
                self.assertEqual(self.files(*kept), before)
                self.assertEqual(self.drafting_in(), [])
        self.quit()
        self.assertEqual(len(self.files(".local/share/hadal/bookmarks/*")), 4)  # the refused ones too


class FullLog(SavingTest):
    def test_messages_still_show_when_standard_error_is_on_the_full_disk(self):
        self.start(*PLAIN, "--palette", "#808080", size=(480, 300))

        def assert_red_dot():
            self.require_running()
            screen = self.screen()
            self.assertGreater((screen[..., 0] > screen[..., 2] + 100)[:, :60].sum(), 20)

        self.key("Tab")
        with self.full_disk():
            self.key("s", "b")
            eventually(assert_red_dot)
        self.quit()


class Stopped(SavingTest):
    def setUp(self):
        super().setUp()
        # A signal that is ignored, as in a shell's background job, would stay so in the explorer.
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        self.start(*PLAIN, size=SIZE)
        self.replace_poster(100_000)
        eventually(lambda: self.assertIn(self.pictures, self.drafting_in()))

    def start_video(self):
        self.replace_video(width=32, height=18, seconds=9999)
        eventually(lambda: self.assertTrue(list(self.pictures.glob("film.mp4.work/*.toml"))))

    def stop(self, number):
        self.process.send_signal(number)
        self.assertEqual(self.process.wait(PATIENCE), -number, self.log())
        self.assertEqual((self.poster.read_text(), self.video.read_text()), ("earlier", "earlier"))

    def test_ctrl_c_stops_the_exports_and_finishes_the_other_saves(self):
        self.start_video()
        self.key("n", "s", "b", "ctrl+equal")
        palette = self.scene().toml.split("[palette]")[1]
        self.stop(signal.SIGINT)
        self.assertRegex(self.log(), r"(?s)Interrupted.*Cancelled poster\.png.*Stopped film\.mp4")
        self.assertEqual(self.drafting_in(), [])
        self.assertEqual([read_image(path).shape for path in self.pictures.glob("mandelbrot*")], [(600, 800, 3)])
        for path in (self.last_view, next(self.home.glob(".local/share/hadal/bookmarks/*"))):
            self.assertIn(palette, path.read_text())
        self.assertIn("= 125", (self.home / ".config/hadal/settings.toml").read_text())

    def test_termination_cancels_a_poster_that_quitting_waits_for(self):
        self.key("ctrl+q")
        self.await_log("Finishing poster.png")
        self.stop(signal.SIGTERM)
        self.assertEqual(self.drafting_in(), [])

    def test_a_kill_leaves_the_files_that_were_being_replaced(self):
        self.start_video()
        self.stop(signal.SIGKILL)
        names = sorted(path.name for path in self.pictures.glob("[!.]*"))
        self.assertEqual(names, ["film.mp4", "film.mp4.work", "poster.png"])
