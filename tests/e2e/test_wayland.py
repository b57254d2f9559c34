"""Under Weston, whose screen is a window on the tests' display."""

import re
import subprocess
import tempfile
import unittest

import numpy as np
import test_poster
from explorer import HADAL, HADAL_ARGS, PATIENCE, ExplorerTest, eventually, share_differing, size_text

SCREEN = (1400, 1000)  # pixels


def glfw_version():
    found = subprocess.run(["pkg-config", "--modversion", "glfw3"], capture_output=True, text=True).stdout
    return tuple(map(int, re.findall(r"\d+", found)))


@unittest.skipIf(glfw_version() < (3, 4), "this GLFW has only X11")
class Wayland(ExplorerTest):
    def environment(self):
        kept = {name: value for name, value in super().environment().items() if name != "DISPLAY"}
        return {**kept, "XDG_RUNTIME_DIR": self.sockets, "WAYLAND_DISPLAY": "weston"}

    def start_weston(self, scale):
        self.sockets = self.enterContext(tempfile.TemporaryDirectory())
        settings = self.home / "weston.ini"
        settings.write_text(
            "[shell]\nbackground-color=0xff00ff00\npanel-position=none\nstartup-animation=none\nclose-animation=none\n"
        )
        command = ["weston", "--backend=x11", "--renderer=pixman", "--socket=weston", f"--config={settings}"]
        command += [f"--width={SCREEN[0] // scale}", f"--height={SCREEN[1] // scale}", f"--scale={scale}"]
        environment = {**super().environment(), "XDG_RUNTIME_DIR": self.sockets}
        weston = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(weston.wait)
        self.addCleanup(weston.terminate)
        eventually(lambda: self.assertGreater(self.background().mean(), 0.99))
        self.display.focus(int(self.xdotool("search", "--onlyvisible", "--class", "weston").split()[-1]))

    def background(self):
        """Shadows darken it."""
        red, green, blue = self.display.grab(*SCREEN).transpose(2, 0, 1)
        return (red == 0) & (green > 0) & (blue == 0)

    def open_window(self, scale, *arguments):
        """Returns the left, top, right and bottom of the window with its title bar."""
        self.start_weston(scale)
        with open(self.home / "log", "w") as log:
            command = [HADAL, "--iterations", "50", *arguments, *HADAL_ARGS]
            self.process = subprocess.Popen(command, env={**self.environment(), "WAYLAND_DEBUG": "1"}, stderr=log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.await_log("presenting: ")
        self.await_log(f"set_buffer_scale({scale})" if scale > 1 else ".configure(")
        eventually(lambda: self.assertRegex(self.log(), r"wl_keyboard.\d+\.enter"))
        self.screenshot()
        covered = ~self.background()
        rows, columns = np.nonzero(covered.sum(axis=1) > 200)[0], np.nonzero(covered.sum(axis=0) > 200)[0]
        return columns[0], rows[0], columns[-1] + 1, rows[-1] + 1

    def check_at_scale(self, scale):
        left, _, right, bottom = self.open_window(scale)
        self.assertIn('set_app_id("hadal")', self.log())
        self.key("Tab")
        before = self.screenshot_at_rest()
        width, height = before.size
        self.assertEqual(right - left, width)
        self.assertTrue(0.75 < width / SCREEN[0] < 0.9)
        # Pixel for pixel, so nothing is scaled twice.
        area = np.s_[: height // 2]
        on_screen = np.s_[bottom - height : bottom, left:right]
        self.xdotool("mousemove", left + 4, bottom - 30)
        eventually(
            lambda: self.assertLess(
                share_differing(self.display.grab(*SCREEN)[on_screen][area], before.pixels[area]), 0.01
            )
        )
        anchor = (900, 100)
        self.wheel((left + anchor[0], bottom - height + anchor[1]), 6)
        eventually(lambda: self.assertAlmostEqual(float(self.screenshot().zoom / before.zoom), 8, places=5))
        self.assertLess(max(map(abs, self.screenshot().shift_from(before, anchor))), 8 * (scale - 1) + 0.01)
        self.quit()

    def scene(self):
        """Weston's clipboard is not the display's."""
        return self.screenshot()

    def test_scale_1(self):
        self.check_at_scale(1)

    def test_scale_2(self):
        self.check_at_scale(2)

    def test_a_minimised_window_goes_on_exporting_and_quits(self):
        left, top, right, bottom = self.open_window(1, "--size", size_text(test_poster.SIZE))

        def in_window(position):
            return left + position[0], bottom - test_poster.SIZE[1] + position[1]

        self.key("ctrl+p")
        self.type_into(in_window(test_poster.WIDTH), "4000")
        self.click(in_window(test_poster.EXPORT))
        self.key("space")  # the autopilot keeps frames coming
        self.click((right - 80, top + 12))
        eventually(lambda: self.assertGreater(self.background().mean(), 0.99))
        frames = self.log().count(".commit()")
        eventually(lambda: self.assertGreater(self.log().count(".commit()"), frames + 20))
        self.await_log("Exported ")
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.assertTrue((self.home / ".local/state/hadal/last-view.toml").exists())
