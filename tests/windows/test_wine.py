"""The unpacked zip under Wine, beside the Linux build. .ci/windows runs this, with a Wine prefix of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import zipfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/e2e"))
from explorer import HADAL, PATIENCE, ExplorerTest, Screenshot, eventually, read_image  # noqa: E402

BUILD = ROOT / "build-windows/hadal"
USER = Path(os.environ["WINEPREFIX"]) / "drive_c/users"
NAME = "海 Ωμέγα é 100%s"
PLACES = [
    "--center -0.745 0.113 --zoom 200",
    "--center 0 1 --zoom 1e30",
    "--center 0 1 --zoom 1e400",
    "--center 0 1 --zoom 1e3000 --iterations 20000",
    "--center -2 0 --zoom 1e40 --formula burning-ship",
    "--julia -0.8 0.156",
    "--formula z^3+c*sin(z)",
    "--formula newton",
]


def from_wine(text):
    return text.replace("Z:", "").replace("\\", "/")


class Relay(threading.Thread):
    """Runs the real ffmpeg for relay.cpp."""

    def __init__(self, folder):
        super().__init__(daemon=True)
        self.folder, self.ended = folder, threading.Event()

    def run(self):
        request = self.folder / "request"
        while not self.ended.wait(0.01):
            if not request.exists():
                continue
            folder, _, *arguments = map(from_wine, request.read_text().split("\0"))
            request.unlink()
            frames = (self.folder / "input").read_bytes()
            done = subprocess.run(["ffmpeg", *arguments], cwd=folder, input=frames, capture_output=True)
            for name, content in ("output", done.stdout), ("errors", done.stderr), ("next", b"%d" % done.returncode):
                (self.folder / name).write_bytes(content)
            (self.folder / "next").rename(self.folder / "status")


class Wine(ExplorerTest):
    def setUp(self):
        super().setUp()
        self.folder = self.home / NAME
        self.folder.mkdir()
        archive = max(BUILD.glob("hadal-*.zip"), key=lambda path: path.stat().st_mtime)
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(self.home)
        self.program = self.home / archive.stem / "hadal.exe"
        self.settings = {"DISPLAY": self.display.name, "LC_ALL": "C.UTF-8", "WINEDEBUG": "-all"}
        for stored in USER.glob("*/AppData/*/Hadal"):
            shutil.rmtree(stored)

    def open(self, *arguments, **streams):
        command = ["wine", self.program, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=self.folder, env={**os.environ, **self.settings}, **streams)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def hadal(self, *arguments, status=0):
        """Wine's own services would keep a pipe open."""
        with tempfile.TemporaryFile("w+") as output:
            ended = self.open(*arguments, stdout=output, stderr=output).wait(PATIENCE)
            output.seek(0)
            text = output.read()
        self.assertEqual(ended, status, text)
        return text

    def on_linux(self, *arguments):
        environment = {**os.environ, **self.settings}
        return subprocess.run(
            [HADAL, *arguments], cwd=self.folder, env=environment, check=True, capture_output=True, text=True
        ).stdout

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_its_counts_equal_those_of_linux_with_each_instruction_set(self):
        for instructions in "", "avx2", "baseline":
            self.settings["HADAL_INSTRUCTIONS"] = instructions
            for place in PLACES:
                with self.subTest(place, instructions=instructions):
                    command = ["render", *place.split(), "--size", "64x48", "--backend", "cpu", "--channel", "count"]
                    self.hadal(*command, "-o", "wine.npy")
                    self.on_linux(*command, "-o", "linux.npy")
                    counts = np.load(self.folder / "linux.npy")
                    self.assertGreater(len(np.unique(counts)), 5)
                    np.testing.assert_array_equal(np.load(self.folder / "wine.npy"), counts)

    def test_each_format_is_saved_and_opened_under_any_name(self):
        for ending in "png", "jpg", "exr", "toml":
            name = f"{NAME}.{ending}"
            (self.folder / name).write_text("earlier")
            self.hadal("render", "--julia", -0.8, 0.156, "--size", "48x32", "-o", name)
            self.assertEqual(self.hadal("info", name), self.on_linux("info", name))
        self.assertEqual(len(self.names()), 4)
        self.on_linux("render", f"{NAME}.png", "--size", "48x32", "-o", "linux.png")
        self.assertLess(
            np.abs(read_image(self.folder / "linux.png") - read_image(self.folder / f"{NAME}.png")).mean(), 1
        )
        self.assertIn(f"{NAME}.kfr: No such file", self.hadal("info", f"{NAME}.kfr", status=2))

    def test_a_stopped_save_leaves_the_earlier_file_and_no_other(self):
        for number in signal.SIGINT, signal.SIGKILL:
            (self.folder / "a.png").write_text("earlier")
            process = self.open("render", "--size", "60000x60000", "-o", "a.png", stderr=subprocess.DEVNULL)
            eventually(lambda: self.assertTrue(any(draft.stat().st_size for draft in self.folder.glob("*.part"))))
            process.send_signal(number)
            self.assertNotEqual(process.wait(PATIENCE), 0)
            eventually(lambda: self.assertEqual(self.names(), ["a.png"]))
            self.assertEqual((self.folder / "a.png").read_text(), "earlier")

    def test_a_video_is_made_with_ffmpeg_and_without_it_says_how_to_get_it(self):
        dive = ["video", "--center", "0", "1", "--zoom", "1e6", "--size", "64x36", "--seconds", "2", "--fps", "6"]
        self.assertRegex(self.hadal(*dive, "-o", "a.mp4", status=1), "numbered PNGs do not.*winget install ffmpeg")
        self.hadal(*dive, "-o", "a.png")
        frames = np.array([read_image(self.folder / name) for name in self.names()])

        shutil.copy(BUILD / "relay.exe", self.program.with_name("ffmpeg.exe"))
        self.settings["RELAY"] = str(self.home)
        relay = Relay(self.home)
        relay.start()
        self.addCleanup(relay.ended.set)
        sound = f"-{NAME} & 'b'.wav"
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=3", self.folder / sound], check=True)
        self.hadal(*dive, f"--audio={sound}", "-o", f"{NAME}.mp4")
        decode = ["ffmpeg", "-i", self.folder / f"{NAME}.mp4", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        done = subprocess.run(decode, check=True, capture_output=True)
        self.assertIn(b"Audio: aac", done.stderr)
        decoded = np.frombuffer(done.stdout, np.uint8).reshape(12, 36, 64, 3)
        self.assertLess(np.abs((decoded - frames) @ [0.2126, 0.7152, 0.0722]).mean(), 6)
        self.assertEqual(len(self.names()), 14)

    def test_the_report_names_the_system_and_the_way_of_presenting(self):
        self.assertRegex(
            self.hadal("info", "--system"), r"System: Windows .* under Wine(.|\n)*OpenGL: .*\n(.|\n)*Presenting: CPU"
        )

    def launch(self, command, log):
        return self.open(*command[1:], "--screenshot-dir", ".", stdout=log, stderr=log)

    def find_window(self):
        super().find_window()
        self.click((self.size[0] - 2, 1))  # Wine takes the keyboard from a click

    def screenshot(self):
        count = self.log().count("Saved ") + 1
        self.key("s")
        self.await_log("Saved ", count)
        return Screenshot(self.folder / from_wine(re.findall(r"^Saved (.*)$", self.log(), re.MULTILINE)[-1]))

    def test_the_window_zooms_saves_through_its_dialog_and_returns_to_its_view(self):
        self.start("--iterations", 100, "--zoom", 2)
        self.key("Tab")
        before = self.screenshot()
        self.assert_screen_shows(before.pixels)
        self.wheel((400, 200), 4)
        eventually(lambda: self.assertAlmostEqual(float(self.screenshot().zoom), 8, places=5))
        self.assertLess(max(map(abs, self.screenshot().shift_from(before, (400, 200)))), 0.01)
        self.assertAlmostEqual(float(self.scene().zoom), 8, places=5)  # by the clipboard

        self.key("ctrl+s")
        dialog = eventually(lambda: self.window_named("Save the scene"))
        self.display.focus(dialog)
        eventually(self.select_suggested_name)
        self.xdotool("type", "my place")
        self.key("Return")
        self.await_log("my place.toml")
        self.find_window()
        self.key("ctrl+o")
        eventually(lambda: self.window_named("Open"))
        self.find_window()
        self.quit()  # with the dialog open
        (last_view,) = USER.glob("*/AppData/Local/Hadal/last-view.toml")
        self.assertRegex(last_view.read_text(), r'zoom = "(8e0|8\.0000|7\.9999)')

    def select_suggested_name(self):
        """Fails until the dialog takes keys. Till then the clipboard holds the scene."""
        self.key("End", "shift+Home", "ctrl+c")
        self.assertRegex(self.await_clipboard(), r"place(\.toml)?\Z")

    def window_named(self, name):
        found = self.xdotool("search", "--onlyvisible", "--name", name, check=False).split()
        self.assertTrue(found, name)
        return int(found[-1])


if __name__ == "__main__":
    unittest.main()
