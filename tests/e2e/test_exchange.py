"""Opening and saving through the file dialog, which a script stands in for."""

from decimal import Decimal
from pathlib import Path

from explorer import ExplorerTest

SECOND_GRADIENT = (400, 128)
POSTER_NAME = (180, 364)


class Exchange(ExplorerTest):
    def test_zenity_4_0_1_finds_the_suggested_file_which_does_not_stay(self):
        self.install_zenity(
            '#!/bin/sh\n[ "$1" = --version ] && echo 4.0.1 && exit\n'
            'for word; do case $word in --filename=*) ls "${word#*=}" > "$0.found";; esac; done\n'
            'echo "$HOME/chosen.toml"\n'
        )
        self.start()
        self.key("ctrl+s")
        self.await_log("chosen.toml")
        suggested = (self.programs / "zenity.found").read_text().strip()
        self.assertTrue(suggested.endswith(".toml"))
        self.assertFalse(Path(suggested).exists())

    def test_files_of_other_programs_come_and_go(self):
        files = {
            "far $(x).kfr": "Re: 3\r\nIm: 2.5\r\nZoom: 4E0\r\nFractalType: 1\r\nSlopes: 1\r\n",
            "lacking.kfr": "Re: 0\r\nIm: 0\r\nFractalType: 77\r\n",
            "two.ugr": "Red {\nindex=0 color=255\n}\n100%s {\nindex=0 color=65280\n}\n",
            "out.f3.toml": "to be replaced",
        }
        for name, text in files.items():
            (self.home / name).write_text(text)
        self.answer_dialogs("far $(x).kfr", "lacking.kfr", "two.ugr", "out.f3.toml", "out.kfr", "out.f3")
        self.start("--center", "9", "9", "--zoom", "4", size=(640, 400))

        for outcome in ("Left out: slope shading", "lacks this formula: FractalType 77", "Opened two.ugr"):
            self.key("ctrl+o")
            self.await_log(outcome)
        self.assertEqual(self.scene().value("palette", "name"), "Red")
        self.click(SECOND_GRADIENT)
        self.key("Escape")
        scene = self.scene()
        self.assertEqual(
            (scene.center, scene.value("formula", "name"), scene.value("palette", "name")),
            ((3, Decimal("2.5")), "burning-ship", "100%s"),
        )

        for outcome in ("out.f3.toml\n", "out.kfr\n", "out.f3.toml exists"):
            self.key("ctrl+s")
            self.await_log(outcome)
        self.assertIn('location.imag = "2.5"', (self.home / "out.f3.toml").read_text())
        self.assertIn("Colors: 0,255,0,\n", (self.home / "out.kfr").read_text())
        self.assertEqual((self.programs / "zenity.asked").read_text().count("--save\n"), 3)
        self.quit()

    def paste(self, text):
        """Copies it out of the poster dialog's text field first."""
        self.key("ctrl+p")
        self.click(POSTER_NAME)
        self.key("ctrl+a")
        self.xdotool("type", "--delay", 1, "--", text)
        self.key("ctrl+a", "ctrl+c", "Escape", "Escape", "ctrl+v")

    def test_pasted_coordinates_change_only_the_place(self):
        self.start("--center", 9, 9, "--zoom", 4, "--formula", "celtic", "--look", "ink", size=(800, 540))
        self.paste("Re: 3 Im: 2.5 Zoom: 1,500")
        self.await_log("'1,500' is ambiguous")
        self.paste("Look at 3 - 2.5i, zoom 10^3")
        self.await_log("Pasted a place")
        scene = self.scene()
        self.assertEqual((scene.center, scene.zoom), ((3, Decimal("-2.5")), 1000))
        self.assertEqual((scene.value("formula", "name"), scene.value("look", "name")), ("celtic", "Ink"))
        self.key("ctrl+z")
        self.assertEqual(self.scene().center, (9, 9))
