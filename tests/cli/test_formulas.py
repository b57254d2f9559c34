"""Typed formulas, Fractint's files and the library, through the real program."""

import cmath
import tomllib
import unittest
from pathlib import Path

import numpy as np
from program import ProgramCase

LIBRARY = tomllib.loads((Path(__file__).parents[2] / "assets/formulas.toml").read_text())["formulas"]
WIDTH, HEIGHT, LIMIT = 32, 18, 40
SMALL = ["--size", f"{WIDTH}x{HEIGHT}", "--samples", "1"]
CENTER = complex(-0.21, 0.13)
AT_CENTER = ["--center", str(CENTER.real), str(CENTER.imag), "--zoom", "1.25"]
CUBIC = ["--formula", "z^3 + a c sin(z) + c"]


def plain_counts(count_at):
    """What `count_at` gives for the middle of each pixel of the view AT_CENTER."""
    pitch = 4 / 1.25 / HEIGHT
    xs, ys = np.arange(WIDTH) - (WIDTH - 1) / 2, (HEIGHT - 1) / 2 - np.arange(HEIGHT)
    return np.array([[count_at(CENTER + pitch * complex(x, y)) for x in xs] for y in ys])


def phoenix_count(c, p, radius=256):
    z = previous = 0
    for count in range(1, LIMIT + 1):
        z, previous = z * z + c + p * previous, z
        if abs(z) > radius:
            return count
    return np.inf


def newton_count(z):
    """Newton's method for exp(z) = z^2 / 4."""
    for count in range(1, LIMIT + 1):
        z, previous = z - (cmath.exp(z) - z * z / 4) / (cmath.exp(z) - z / 2), z
        if abs(z) > 256 or abs(z - previous) <= 1e-5:
            return count
    return np.inf


class FormulaCase(ProgramCase):
    def counts(self, *arguments, limit=LIMIT):
        options = [*SMALL, "--iterations", str(limit), "--channel", "count", "--precision", "fp64"]
        return np.load(self.render("a.npy", *arguments, *options))

    def scene(self, *arguments):
        return tomllib.loads(self.render("out.toml", *arguments, *SMALL, "--iterations", str(LIMIT)).read_text())


class TypedFormulas(FormulaCase):
    def assert_counts(self, arguments, count_at):
        wanted = plain_counts(count_at)
        self.assertGreater(len(np.unique(wanted)), 8)
        np.testing.assert_array_equal(self.counts(*arguments, *AT_CENTER), wanted)

    def test_an_escaping_formula_counts_as_plain_iteration_does(self):
        phoenix = ["--formula", "param p = -0.5; z² + c + p prev"]
        self.assert_counts(phoenix, lambda c: phoenix_count(c, -0.5))
        self.assert_counts([*phoenix, "--param", "p=0.25-0.1i"], lambda c: phoenix_count(c, 0.25 - 0.1j))

    def test_a_converging_formula_counts_as_plain_iteration_does(self):
        self.assert_counts(["--formula", "z - (e^z - z^2/4)/(e^z - z/2)"], newton_count)

    def test_an_entry_of_a_fractint_file_is_chosen_by_name(self):
        (self.folder / "two.frm").write_text(
            "Cubic { z = 0: z = z*z*z + pixel, |z| <= 4 }\n"
            "Bird { z = 0, y = 0:\n t = z, z = sqr(z) + pixel + p1*y, y = t\n |z| <= 100 }\n"
        )
        self.assert_counts(["--formula", "two.frm#Bird", "--param", "p1=-0.4"], lambda c: phoenix_count(c, -0.4, 10))

    def test_a_saved_scene_reopens_to_the_same_pixels(self):
        typed = [*CUBIC, "--param", "a=0.5+0.2i", *AT_CENTER, *SMALL]
        first = self.pixels("a.png", *typed)
        self.assertGreater(len(np.unique(first)), 50)
        self.render("a.toml", *typed)
        for name in ["a.png", "a.toml"]:
            np.testing.assert_array_equal(self.pixels("b.png", name, *SMALL), first)

    def test_a_scene_with_nothing_new_keeps_format_1(self):
        self.assertEqual(self.scene(*CUBIC, *AT_CENTER, "--look", "Atlas")["format"], 2)
        self.assertEqual(self.scene("--formula", "tricorn", "--look", "Atlas")["format"], 1)

    def test_the_typed_mandelbrot_set_goes_as_deep_as_the_built_in_one(self):
        deep = ["--center", "0", "1", "--zoom", "1e30"]
        built_in = self.counts(*deep, limit=300)
        self.assertGreater(len(np.unique(built_in)), 5)
        np.testing.assert_array_equal(self.counts("--formula", "z^2 + c", *deep, limit=300), built_in)

    def test_only_chance_and_the_screen_end_the_zoom_and_the_message_names_them(self):
        for name in ["rand", "whitesq", "scrnpix"]:
            (self.folder / "a.frm").write_text(f"One {{ z = 0: z = z*z + pixel + {name}/999, |z| <= 4 }}")
            done = self.hadal("render", "--formula", "a.frm", "--zoom", "2e10", *SMALL, "-o", "a.png")
            self.assert_fails(done, 2, f"only to 1e10, because it reads {name}", ["a.frm"])
        (self.folder / "a.frm").write_text("One { z = 0: z = z*z + pixel + (maxit - 300), |z| <= 65536 }")
        deep = ["--center", "0", "1", "--zoom", "1e30"]
        np.testing.assert_array_equal(
            self.counts("--formula", "a.frm", *deep, limit=300), self.counts(*deep, limit=300)
        )

    def test_bad_input_is_refused_with_its_cause(self):
        for arguments, cause in [
            (["--formula", "z^2 + * c", "-o", "a.png"], "at '*'"),
            ([*CUBIC, "--param", "b=1", "-o", "a.png"], "'b'"),
            ([*CUBIC, "--power", "3", "-o", "a.png"], "--power is for the built-in formulas"),
            ([*CUBIC, "-o", "a.kfr"], "typed formula"),
        ]:
            with self.subTest(cause):
                self.assert_fails(self.hadal("render", *arguments, *SMALL), 2, cause)


class Library(FormulaCase):
    def test_each_formula_has_structure_at_home(self):
        self.assertGreaterEqual(len(LIBRARY), 40)
        for entry in LIBRARY:
            with self.subTest(entry["name"]):
                _, sizes = np.unique(self.counts("--formula", entry["name"]), return_counts=True)
                self.assertGreaterEqual(len(sizes), 4)
                self.assertLess(sizes.max(), 0.95 * WIDTH * HEIGHT)

    def test_a_name_brings_its_text_seed_view_and_look(self):
        wanted = next(entry["scene"] for entry in LIBRARY if entry["name"] == "Barnsley 1")
        for name in ["barnsley1", "BARNSLEY-1"]:
            scene = self.scene("--formula", name)
            self.assertEqual(scene["formula"], wanted["formula"])
            self.assertEqual(float(scene["view"]["zoom"]), float(wanted["view"]["zoom"]))
            self.assertEqual(scene["look"]["name"], wanted["look"]["name"])
        self.assertTrue(self.scene("--formula", "upright burning ship")["view"]["mirror"])

    def test_files_and_options_come_before_the_librarys_view_and_look(self):
        def style(*arguments):
            scene = self.scene("--formula", "lambda", *arguments)
            return scene["view"]["re"], scene["look"]["name"], scene["palette"]["name"]

        self.assertEqual(style(), ("1", "Gold Leaf", "Bullion"))
        self.assertEqual(style("--center", "2", "0", "--look", "ink"), ("2", "Ink", "Paper"))
        self.assertEqual(style("--julia", "3", "0"), ("0", "Gold Leaf", "Bullion"))
        self.assertEqual(style("--formula", "z^3 + c"), ("0", "Hadal", "Hadal"))
        for text, wanted in [
            ("view.re = '2'", ("2", "Gold Leaf", "Bullion")),
            ("look.name = 'Ink'", ("1", "Ink", "Paper")),
            ("palette.name = 'Ember'", ("1", "Gold Leaf", "Ember")),
        ]:
            (self.folder / "in.toml").write_text(text)
            self.assertEqual(style("in.toml"), wanted)

    def test_an_unknown_name_is_not_taken_for_text(self):
        for name in ["newtn", "magnet 3", "Lorenz"]:
            done = self.hadal("render", "--formula", name, "-o", "a.png")
            self.assert_fails(done, 2, f"unknown formula '{name}'")
            self.assertLess(len(done.stderr), 200)
        self.assertEqual(self.scene("--formula", "c sin z - 1")["formula"]["text"], "c sin z - 1")


if __name__ == "__main__":
    unittest.main()
