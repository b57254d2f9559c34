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
        """Along a line of long orbits, colours change no faster where the count does than elsewhere."""
        line = ("--center", "0.2575", "0.0002", "--zoom", "1e6", "--size", "3000x1", "--iterations", "200")
        counts = np.load(self.render("counts.npy", *line, "--channel", "count"))[0]
        crossing = np.diff(counts) != 0
        self.assertGreater(crossing.sum(), 20)
        for name in AVERAGES:
            with self.subTest(name):
                grey = self.pixels(f"{name}.png", "grey.toml", "--colouring", name, *line, "--samples", "1")[0, :, 1]
                steps = np.abs(np.diff(grey))
                self.assertGreater(np.ptp(grey), 10)
                self.assertLess(steps[crossing].mean(), steps[~crossing].mean() + 1)

    def test_the_option_adds_layers_by_name_or_text_and_takes_parameters(self):
        text = "turns k arg z"
        layers = self.layers("--colouring", "ring-TRAP", "--colouring", text, "--param", "size=0.3", "--param", "k=2")
        self.assertEqual([layer.get("name") for layer in layers], [None, None, "Ring Trap", None])
        self.assertEqual((layers[2]["parameters"]["size"], layers[3]["text"]), ("0.3", text))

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
