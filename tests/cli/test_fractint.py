"""Fractint's parameter sets and formulas, through the real program."""

import cmath
import itertools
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
Wave {{ reset=2004 type=formula formulafile=mine.frm formulaname=wave function=cos fillcolor=8 passes=t {PLACE} }}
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


def mode_entries(inside, outside, start=lambda pixel: pixel):
    """Of type=mandel at PLACE. A mode gets the orbit from its start on, which ends on the first z past the bailout."""

    def at(pixel):
        orbit = [start(pixel)]
        while len(orbit) < MAXITER + (orbit[0] == 0):
            orbit.append(orbit[-1] ** 2 + pixel)
            if abs(orbit[-1]) >= 2:
                return outside(orbit)
        return inside(orbit)

    numbers = np.array([[int(at(complex(-1.96 + x / 10, 1.5 - y / 10))) for x in range(WIDTH)] for y in range(HEIGHT)])
    return np.where(numbers > 0, (numbers - 1) % 255 + 1, 0)


def count_of(orbit):
    return max(len(orbit) - 1 - (orbit[0] == 0), 1)


def last_near(points):
    return ([0] + [abs(z) ** 2 for z in points if abs(z) ** 2 < 0.2])[-1] * 256 / 0.2


def axis_met(points, otherwise):
    return next((2 if abs(z.real) < 0.2 else 6 for z in points if min(abs(z.real), abs(z.imag)) < 0.2), otherwise)


def potential(orbit):
    return max(1, 199 - 300 * math.sqrt(2 * math.log(abs(orbit[-1])) / 2 ** (count_of(orbit) + 2)))


INSIDE_MODES = {
    "bof60": lambda orbit: 75 * min(map(abs, orbit[1:])),
    "bof61": lambda orbit: np.abs(orbit[1:]).argmin() + 1,
    "zmag": lambda orbit: abs(orbit[-1]) ** 2 * (MAXITER // 2) + 1,
    "atan": lambda orbit: abs(cmath.phase(orbit[-1])) * 256 / math.pi,
    "fmod": lambda orbit: last_near(orbit[1:]),
}
# Past the limit or under 1, these give entry 1.
OUTSIDE_MODES = {
    "real": lambda orbit: count_of(orbit) + int(orbit[-1].real) + 7,
    "imag": lambda orbit: count_of(orbit) + int(orbit[-1].imag) + 7,
    "summ": lambda orbit: count_of(orbit) + int(orbit[-1].real + orbit[-1].imag),
    "mult": lambda orbit: count_of(orbit) * orbit[-1].real / (orbit[-1].imag or orbit[-1].real),
    "atan": lambda orbit: abs(cmath.phase(orbit[-1])) * 256 / math.pi,
    "tdis": lambda orbit: np.abs(np.diff(orbit[:-1])).sum(),
}


def mode_cases():
    def plain(_):
        return 200

    for name, mode in INSIDE_MODES.items():
        yield f"inside={name}", mode_entries(mode, count_of, lambda pixel, name=name: 0 if "bof" in name else pixel)
    for name, mode in OUTSIDE_MODES.items():
        yield f"outside={name}", mode_entries(plain, lambda o, mode=mode: mode(o) if 1 <= mode(o) < MAXITER + 1 else 1)

    def logarithmic(mode):
        return lambda orbit: int(255 * math.log(min(max(int(mode(orbit)), 1), MAXITER)) / math.log(MAXITER) + 1e-9) + 1

    yield "inside=fmod logmap=old", mode_entries(logarithmic(INSIDE_MODES["fmod"]), logarithmic(count_of))
    yield "outside=fmod", mode_entries(plain, lambda orbit: last_near(orbit[1:-1]))
    yield "inside=zmag outside=9", mode_entries(INSIDE_MODES["zmag"], lambda _: 9)
    yield (
        "inside=epsiloncross",
        mode_entries(lambda o: axis_met(o[1:], MAXITER), lambda o: axis_met(o[1:-1], count_of(o))),
    )
    yield "decomp=20 outside=real", mode_entries(plain, lambda o: 1 + 16 * (cmath.phase(o[-1]) / math.tau % 1))
    yield "potential=200/300 decomp=8", mode_entries(plain, potential)
    yield (
        "biomorph=99 bailout=4",
        mode_entries(plain, lambda o: 99 if min(abs(o[-1].real), abs(o[-1].imag)) < 2 else count_of(o)),
    )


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

    def test_each_mode_gives_the_entries_of_its_definition(self):
        for setting, entries in mode_cases():
            with self.subTest(setting):
                (self.folder / "mode.par").write_text(f"x {{ reset=2004 type=mandel {PLACE} proximity=0.2 {setting} }}")
                self.assertEqual(self.hadal("info", "mode.par").stderr, "")
                wrong = np.abs(self.pixels("a.png", "mode.par", *SMALL)[..., :3] - self.colors[entries]).max(axis=2) > 1
                self.assertGreater(len(np.unique(entries)), 5)
                self.assertLess(wrong.mean(), 0.005)  # a float may fall the other side of a whole number

    def test_the_sign_of_a_zero_picks_the_side_of_a_cut(self):
        def product(a, b):
            return complex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)

        def reciprocal(a):
            return complex(1 / a, 0.0 * a - 0.0)

        cases = [("(-pixel)^0.5", 4, -2j), ("pixel^0.5", -4, 2j), ("log(conj(pixel))", -1, -math.pi * 1j)]
        cases += [("asin(pixel)", x, cmath.asin(x)) for x in (1.06, -7)]
        for a, b, d, f in itertools.product((1, -1), repeat=4):
            base = product(product(product(-complex(a), complex(b)), reciprocal(f)), reciprocal(d))
            if base.real < 0:
                cases.append((f"sqrt(-pixel*({b})*(1/({f}))*(1/({d})))", a, cmath.sqrt(base)))
        self.assertEqual([wanted for _, _, wanted in cases[5:]].count(1j), 1)
        for expression, pixel, wanted in cases:
            with self.subTest(expression, pixel=pixel):
                wanted_pair = f"({wanted.real:f}, {wanted.imag:f})"
                (self.folder / "cut.frm").write_text(f"A {{ z = {expression}: |z - {wanted_pair}| > 1e-6 }}")
                place = ["--center", str(pixel), "0", "--size", "1x1", "--iterations", "5", "--channel", "count"]
                self.assertEqual(np.load(self.render("a.npy", "cut.frm", *place)).item(), 1)

    def test_the_choices_and_what_is_left_out_are_named(self):
        files = self.names()
        self.assert_fails(self.hadal("info", "sets.par"), 2, "choose among 'Plain', 'Dust'", files)
        self.assert_fails(self.hadal("info", "mine.frm#x"), 2, "only 'Wave' and 'Mixed'", files)
        self.assertEqual(self.hadal("info", "sets.par#Wave").stderr.count("Left out: fillcolor=8\n"), 1)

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
