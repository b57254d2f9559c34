"""The library of colourings, and --colouring."""

import tomllib
import unittest
from pathlib import Path

import numpy as np
from program import ProgramCase

LIBRARY = tomllib.loads((Path(__file__).parents[2] / "assets/colourings.toml").read_text())["colourings"]
AVERAGES = ("Stripe Average", "Triangle Inequality", "Curvature", "Mean Nearness", "Exponential Smoothing")
SMALL = ("--size", "64x48", "--samples", "1", "--iterations", "200")
# On grey, so that all that varies comes from the colouring.
GREY = """palette = { inside = "#505050", stops = [[0, "#000"], [0.5, "#fff"]] }
look.layers = [{ colouring = "count", gradient.palette.stops = [[0, "#505050"]] }]
"""


class Library(ProgramCase):
    def setUp(self):
        super().setUp()
        (self.folder / "grey.toml").write_text(GREY)

    def layers(self, *arguments):
        return tomllib.loads(self.output_of("info", *arguments))["look"]["layers"]

    def test_each_colouring_draws_a_picture_of_its_own(self):
        self.assertGreaterEqual(sum(not entry["name"].startswith("Fractint") for entry in LIBRARY), 20)
        pictures = set()
        for entry in LIBRARY:
            with self.subTest(entry["name"]):
                picture = self.pixels(f"{len(pictures)}.png", "grey.toml", "--colouring", entry["name"], *SMALL)
                _, shares = np.unique(picture[..., 1], return_counts=True)
                self.assertLess(shares.max() / shares.sum(), 0.97)
                pictures.add(picture.tobytes())
        self.assertEqual(len(pictures), len(LIBRARY))

    def test_the_averages_have_no_bands(self):
        """Along a line of long orbits, colours change no faster where the count does than just beside it."""
        line = ("--center", "0.275", "0.001", "--zoom", "4e5", "--size", "3000x1", "--iterations", "200")
        (crossings,) = np.nonzero(np.diff(np.load(self.render("counts.npy", *line, "--channel", "count"))[0]))
        self.assertGreater(len(crossings), 10)
        unweighted = "gather last 20; sum = sum + 1/(1 + |z|) + sin(arg z); end; turns sum/5"
        for number, colouring in enumerate((*AVERAGES, unweighted)):
            with self.subTest(colouring):
                picture = self.pixels(f"{number}.png", "grey.toml", "--colouring", colouring, *line, "--samples", "1")
                steps = np.abs(np.diff(picture[0, :, 1]))
                self.assertGreater(np.ptp(picture[0, :, 1]), 10)
                beside = (steps[crossings - 1] + steps[crossings + 1]) / 2
                self.assertEqual(steps[crossings].mean() > beside.mean() + 1, colouring == unweighted)

    def test_the_option_adds_layers_by_name_or_text_and_takes_parameters(self):
        text = "turns k arg z"
        colourings = ("--colouring", "ring-TRAP", "--colouring", text)
        layers = self.layers("grey.toml", *colourings, "--param", "size=0.3", "--param", "k=2")[1:]
        self.assertEqual([layer.get("name") for layer in layers], ["Ring Trap", None])
        self.assertIn({"name": "size", "value": ["0.3", "0"]}, layers[0]["parameters"])
        self.assertEqual((layers[1]["text"], layers[1]["parameters"]), (text, [{"name": "k", "value": ["2", "0"]}]))

    def test_each_of_several_parameters_reaches_the_formula_or_the_colouring_that_has_it(self):
        given = ("--param", "a=2", "--param", "k=4", "--param", "b=3")
        scene = tomllib.loads(self.output_of("info", "--formula", "z^2 + a c + b", "--colouring", "value k", *given))
        found = scene["formula"]["parameters"] + scene["look"]["layers"][-1]["parameters"]
        self.assertEqual({one["name"]: one["value"][0] for one in found}, {"a": "2", "b": "3", "k": "4"})

    def test_a_wrong_name_text_or_parameter_is_named(self):
        for arguments, cause in (
            (["--colouring", "rung trap"], "unknown colouring 'rung trap'; choose from Stripe Average, "),
            (["--colouring", "value sin("], "--colouring"),
            (["--colouring", "pearls", "--param", "depth=1"], "--param is for"),
            (["--colouring", "pearls"] * 11, "12"),
        ):
            self.assert_fails(self.hadal("info", *arguments), 2, cause, ["grey.toml"])


if __name__ == "__main__":
    unittest.main()
