"""The program as `cmake --install` leaves it."""

import configparser
import os
import re
import subprocess
from pathlib import Path
from unittest import mock

from explorer import HADAL, ExplorerTest, read_image, share_differing

BUILD = Path(HADAL).parent


class Installed(ExplorerTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.home / "prefix"
        self.program = self.prefix / "bin/hadal"
        # Naming the component leaves the manifest of a real installation alone.
        install = [os.environ.get("CMAKE", "cmake"), "--install", BUILD, "--component", "Unspecified"]
        subprocess.run([*install, "--prefix", self.prefix], check=True, capture_output=True)

    def hadal(self, *arguments):
        return subprocess.run([self.program, *arguments], cwd=self.home, check=True, capture_output=True, text=True)

    def test_it_renders_its_icon_and_opens_its_window(self):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(self.prefix / "share/applications/hadal.desktop")
        self.assertEqual(entry["Desktop Entry"]["Exec"].split()[0], self.program.name)
        icon = self.prefix / f"share/icons/hicolor/256x256/apps/{entry['Desktop Entry']['Icon']}.png"
        self.hadal("render", icon, "--size", "256x256", "-o", "icon.png")
        self.assertLess(share_differing(read_image(self.home / "icon.png"), read_image(icon), tolerance=16), 0.05)
        with mock.patch("explorer.HADAL", str(self.program)):
            self.start("--iterations", 30, size=(480, 400))
        self.key("Tab")
        self.assert_screen_settles_on_a_screenshot(left=0)
        self.quit()

    def test_the_manual_names_every_option_of_the_explorer(self):
        manual = (self.prefix / "share/man/man1/hadal.1").read_text().replace("\\-", "-")
        options = set(re.findall(r"--[a-z-]+", self.hadal("--help").stdout)) - {"--version"}
        self.assertIn("--zoom", options)
        self.assertEqual({option for option in options if option not in manual}, set())
        self.assertIn(self.hadal("--version").stdout.strip(), manual)
