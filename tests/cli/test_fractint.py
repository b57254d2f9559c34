"""Fractint's parameter sets and formulas, through the real program."""

import math
import tomllib
import unittest

import numpy as np
from PIL import Image
from program import ProgramCase

WIDTH, HEIGHT, MAXITER = 40, 30, 20
SMALL = ["--size", f"{WIDTH}x{HEIGHT}", "--samples", "1"]
PLACE = f"corners=-2.01/1.99/-1.45/1.55 maxiter={MAXITER} inside=200 colors=@steps.map"
SETS = f"""
Plain {{ reset=2004 type=mandel {PLACE} }}
Dust {{ reset=2004 type=julia params=-0.4/0.6 {PLACE} }}
Log {{ reset=2004 type=mandel logmap=old {PLACE} }}
Wave {{ reset=2004 type=formula formulafile=mine.frm formulaname=wave function=cos decomp=8 {PLACE} }}
Mixed {{ reset=2004 type=formula formulafile=mine.frm formulaname=mixed center-mag=-0.74/0.2/30 maxiter=60 }}
"""
FORMULAS = """
Wave { z = pixel, n = 0: z = pixel*fn1(z), n = n + 1, |z| < 4 && n < maxit }
Mixed { z = pixel: if (whitesq), z = sqr(z) + pixel, else, z = z^3 + pixel, endif, |z| < 4 }
"""


def fractint_entries(step, shift=0, entry=lambda count: count):
    """The palette entry of each pixel of PLACE. A count that reaches maxiter is inside."""

    def at(pixel):
        z = pixel
        for count in range(1 + shift, MAXITER):
            z = step(z, pixel)
            if abs(z) >= 2:
                return entry(max(count, 1))
        return 200

    return [[at(complex(-1.96 + x / 10, 1.5 - y / 10)) for x in range(WIDTH)] for y in range(HEIGHT)]


class Fractint(ProgramCase):
    def setUp(self):
        super().setUp()
        (self.folder / "sets.par").write_text(SETS)
        (self.folder / "mine.frm").write_text(FORMULAS)
        self.colors = np.array([[i, i * 37 % 256, i * 101 % 256] for i in range(256)])
        np.savetxt(self.folder / "steps.map", self.colors, "%d")

    def test_each_pixel_has_the_colour_of_its_count(self):
        def logarithmic(count):
            return int(255 * math.log(count) / math.log(MAXITER)) + 1

        for name, entries in [
            ("plain", fractint_entries(lambda z, c: z * z + c)),
            ("dust", fractint_entries(lambda z, _: z * z - 0.4 + 0.6j, shift=-1)),
            ("log", fractint_entries(lambda z, c: z * z + c, entry=logarithmic)),
            ("wave", fractint_entries(lambda z, c: c * np.cos(z))),
        ]:
            with self.subTest(name):
                self.assertGreater(len(np.unique(entries)), 10)
                picture = self.pixels("a.png", f"sets.par#{name}", *SMALL)
                np.testing.assert_allclose(picture[..., :3], self.colors[entries], atol=1)

    def test_the_choices_and_what_is_left_out_are_named(self):
        files = self.names()
        self.assert_fails(self.hadal("info", "sets.par"), 2, "choose among 'Plain', 'Dust'", files)
        self.assert_fails(self.hadal("info", "mine.frm#x"), 2, "only 'Wave' and 'Mixed'", files)
        self.assertEqual(self.hadal("info", "sets.par#Wave").stderr.count("Left out: decomp=8\n"), 1)

    def test_a_function_is_chosen_as_a_parameter_and_saved(self):
        self.render("a.toml", "mine.frm#Wave", "--param", "FN1=Tanh", *SMALL)
        formula = tomllib.loads(self.output_of("info", "a.toml"))["formula"]
        self.assertEqual(formula["functions"], [{"name": "fn1", "value": "tanh"}])
        self.assert_fails(self.hadal("info", "a.toml", "--param", "fn2=cos"), 2, "does not use 'fn2'", self.names())

    def test_each_frame_of_a_dive_has_its_own_chequerboard(self):
        self.output_of("video", "sets.par#Mixed", *SMALL, "--seconds", "1", "--fps", "4", "-o", "f.png")
        for name in ["f-00001.png", "f-00003.png"]:
            with Image.open(self.folder / name) as frame:
                self.assertGreater(len(frame.getcolors()), 8)
                np.testing.assert_array_equal(np.asarray(frame), self.pixels("still.png", name, *SMALL))


if __name__ == "__main__":
    unittest.main()
