"""Drives the real window as a user does.

HADAL is the program's path, and HADAL_ARGS holds more arguments for it, such as `--backend cuda`. If HADAL_ROUTE is
set, the program must present that way. HADAL_PATIENCE is how many seconds to wait for something before failing. Run the
tests from this folder with `python3 -m unittest`.
"""

import atexit
import contextlib
import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
import unittest
from decimal import Decimal
from pathlib import Path

import numpy as np
from display import display
from PIL import Image

HADAL = os.environ.get("HADAL", str(Path(__file__).resolve().parents[2] / "build" / "hadal"))
HADAL_ARGS = shlex.split(os.environ.get("HADAL_ARGS", ""))
PATIENCE = float(os.environ.get("HADAL_PATIENCE", "60"))  # seconds; only a failing test waits this long
SHADER_CACHE = tempfile.TemporaryDirectory()  # shared by all starts, as each has a new home
atexit.register(SHADER_CACHE.cleanup)
MENU_ROWS = 30
TOAST_ROWS = 220  # at the bottom of the window, where three long messages can lie
# With newer keyboard maps, xdotool presses Alt as well for these names.
KEY_CODES = {"F1": 67, "F11": 95}
# Answers with the next line of `zenity.answers`; an empty one cancels.
ZENITY = """#!/bin/sh
printf '%s\\n' "$@" >> "$0.asked"
answer=$(sed -n "$(grep -c -e --file-selection "$0.asked")p" "$0.answers")
[ -n "$answer" ] && printf '%s\\n' "$HOME/$answer"
"""


def eventually(check, patience=PATIENCE):
    """Calls `check` until it raises no AssertionError, and returns its result."""
    deadline = time.monotonic() + patience
    pause = 0.004
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(pause)
            pause = min(1.5 * pause, 0.05)


def size_text(size):
    return f"{size[0]}x{size[1]}"


def read_image(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def share_differing(a, b, tolerance=2):
    return float((np.abs(a - b).max(axis=2) > tolerance).mean())


class Scene:
    """The text of a scene, shown in a picture of this size."""

    def __init__(self, toml, size):
        self.toml = toml
        self.size = size
        self.center = (self.number("view", "re"), self.number("view", "im"))
        self.zoom = self.number("view", "zoom")
        julia = self.value("formula", "julia")
        self.seed = julia and tuple(Decimal(part.strip('[]" ')) for part in julia.split(","))

    def value(self, table, key):
        found = re.search(rf"^{key} = (.*)$", self.toml.split(f"[{table}]\n")[1].split("\n[")[0], re.MULTILINE)
        return found and found[1].strip('"')

    def number(self, table, key):
        return Decimal(self.value(table, key))

    def pixel_size(self):
        return 4 / (self.zoom * self.size[1])

    def offset_of(self, pixel):
        """From the view's centre to the middle of a pixel, in the plane."""
        (x, y), (width, height) = pixel, self.size
        return self.pixel_size() * (2 * x + 1 - width) / 2, self.pixel_size() * (height - 2 * y - 1) / 2

    def shift_from(self, other, pixel):
        """How far the point that `other` has at `pixel` has moved on the screen, in pixels."""
        x, y = (
            ((a - b) + (c - d)) / self.pixel_size()
            for a, b, c, d in zip(other.center, self.center, other.offset_of(pixel), self.offset_of(pixel), strict=True)
        )
        return float(x), float(-y)


class Screenshot(Scene):
    """A saved PNG, and the scene that `hadal info` reads from it."""

    def __init__(self, path):
        self.path = path
        self.pixels = read_image(path)
        toml = subprocess.run([HADAL, "info", path], check=True, capture_output=True, text=True).stdout
        super().__init__(toml, self.pixels.shape[1::-1])


class ExplorerTest(unittest.TestCase):
    """There is no window manager, so the window lies at the screen's top left corner."""

    def setUp(self):
        home = tempfile.TemporaryDirectory(prefix="hadal é 100%s ")
        self.addCleanup(home.cleanup)
        self.home = Path(home.name)
        self.pictures = self.home / "Pictures"
        self.programs = self.home / "bin"  # first on the PATH
        self.display = display()
        self.xdotool = self.display.xdotool

    def environment(self):
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
        authority = os.environ.get("XAUTHORITY", str(Path.home() / ".Xauthority"))
        kept["PATH"] = f"{self.programs}:{kept['PATH']}"
        kept.setdefault("MESA_SHADER_CACHE_DIR", SHADER_CACHE.name)
        return {**kept, "HOME": str(self.home), "DISPLAY": self.display.name, "XAUTHORITY": authority}

    def install_zenity(self, script):
        self.programs.mkdir()
        (self.programs / "zenity").write_text(script)
        (self.programs / "zenity").chmod(0o755)

    def answer_dialogs(self, *names):
        """The desktop's file dialog picks these files of the home folder in turn."""
        self.install_zenity(ZENITY)
        (self.programs / "zenity.answers").write_text("".join(f"{name}\n" for name in names))

    def launch(self, command, log):
        return subprocess.Popen(command, env=self.environment(), stderr=log)

    def start(self, *arguments, size=(640, 540), scale=1):
        self.size = size
        self.menu_rows = round(MENU_ROWS * scale)
        self.display.set_scale(scale)
        command = [HADAL, *map(str, arguments), "--size", size_text(size), *HADAL_ARGS]
        with open(self.home / "log", "w") as log:
            self.process = self.launch(command, log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.addCleanup(self.xdotool, "mouseup", 1)
        self.await_log("presenting: ")
        self.assertIn("presenting: " + os.environ.get("HADAL_ROUTE", ""), self.log())
        self.find_window()

    def find_window(self):
        size = self.size
        self.window = int(self.xdotool("search", "--onlyvisible", "--name", "Hadal").split()[-1])
        self.xdotool("windowmove", self.window, 0, 0, "mousemove", size[0] - 3, 2, "mousemove", size[0] - 2, 1)
        self.display.focus(self.window)

    def quit(self):
        self.key("ctrl+q")
        self.assertEqual(self.process.wait(PATIENCE), 0, self.log())

    def log(self):
        return (self.home / "log").read_text()

    def drafting_in(self):
        """The folders that hold an unfinished file, be it hidden or nameless."""
        drafts = list(self.home.rglob("*.part"))
        for link in Path(f"/proc/{self.process.pid}/fd").glob("*"):
            with contextlib.suppress(FileNotFoundError):
                if (path := link.readlink()).is_relative_to(self.home) and link.stat().st_nlink == 0:
                    drafts.append(path)
        return [path.parent for path in drafts]

    def require_running(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"hadal ended with status {self.process.returncode}:\n{self.log()}")

    def await_log(self, text, count=1):
        def check():
            self.require_running()
            self.assertGreaterEqual(self.log().count(text), count, self.log())

        eventually(check)

    @contextlib.contextmanager
    def in_one_frame(self):
        """The program finds all the input of this block waiting at once, as it does on a busy machine."""
        self.scene()
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def key(self, *keys):
        self.xdotool("key", *(KEY_CODES.get(key, key) for key in keys))

    def click(self, position):
        self.xdotool("mousemove", *position, "click", "--delay", 0, 1)

    def wheel(self, position, notches, delay=5):
        self.xdotool(
            "mousemove", *position, "click", "--repeat", abs(notches), "--delay", delay, 4 if notches > 0 else 5
        )

    def type_into(self, position, text):
        self.xdotool("mousemove", *position, "click", "--delay", 0, 1, "key", "ctrl+a")
        self.xdotool("type", "--delay", 1, "--", text)
        self.key("Return")

    def drag(self, start, end, key=None):
        hold, let_go = (("keydown", key), ("keyup", key)) if key else ((), ())
        self.xdotool("mousemove", *start, *hold, "mousedown", 1, "mousemove", *end, "mouseup", 1, *let_go)

    def resize(self, size):
        self.size = size
        self.xdotool("windowsize", self.window, *size)

    def screen(self):
        return self.display.grab(*self.size)

    def screenshot(self):
        """The program takes input in order, so the picture shows all that was sent before."""
        count = self.log().count("Saved ") + 1
        self.key("s")
        self.await_log("Saved ", count)
        return Screenshot(Path(re.findall(r"^Saved (.*)$", self.log(), re.MULTILINE)[-1]))

    def await_clipboard(self):
        def obtain(step):
            self.require_running()
            result = step()
            self.assertTrue(result, "no text on the clipboard")
            return result

        eventually(lambda: obtain(self.display.clipboard.ask))
        return eventually(lambda: obtain(self.display.clipboard.answer))

    def scene(self):
        """By Ctrl+C, which renders nothing. Like a screenshot, it follows all that was sent before."""
        self.display.clipboard.clear()
        self.key("ctrl+c")
        return Scene(self.await_clipboard(), self.size)

    def scene_at_rest(self):
        """The first one that has the same view as the one before."""
        last = self.scene()
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            time.sleep(0.1)
            last, before = self.scene(), last
            if (last.center, last.zoom) == (before.center, before.zoom):
                return last
        self.fail("the view never came to rest")

    def screenshot_at_rest(self):
        self.scene_at_rest()
        return self.screenshot()

    def assert_screen_shows(self, pixels, left=0, patience=PATIENCE):
        """Waits for the window to show these pixels, right of `left`, below the menu bar and above the toasts."""
        area = np.s_[self.menu_rows : -TOAST_ROWS, left:]
        eventually(lambda: self.assertLess(share_differing(self.screen()[area], pixels[area]), 0.002), patience)

    def assert_screen_settles_on_a_screenshot(self, left=0):
        """The view may keep an earlier, higher automatic limit, which a screenshot takes only once it has settled."""
        eventually(lambda: self.assertIn("span", self.scene().value("look", "range")))
        # Screenshots in quick succession would pile their toasts over the picture.
        eventually(lambda: self.assert_screen_shows(self.screenshot().pixels, left, patience=4))
