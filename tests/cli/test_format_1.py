"""Files that Hadal 0.1 and 0.2 wrote still open whole, and give their pictures, but for truer lines and highlights."""

import tomllib
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from program import ProgramCase

# Users hold files like these, so a failure is mended in the program and never by writing them again.
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures/format-1"
PICTURES = {"scene.toml": "scene.png", "bookmark.toml": "bookmark.png", "screenshot.png": "screenshot.png"}
# Added light rolls off above 0.8, which is this level. White, where it used to clip, comes down the most: to 0.9.
KNEE, MOST_ROLL_OFF = 231, 12


def stored_scene(path):
    if path.suffix == ".toml":
        return tomllib.loads(path.read_text())
    with Image.open(path) as image:
        (text,) = (text for text in image.text.values() if text.startswith("format = "))
    return tomllib.loads(text)


class Format1(ProgramCase):
    def assert_holds(self, read, stored):
        """A later Hadal may add keys."""
        for key, value in stored.items():
            if isinstance(value, dict):
                self.assert_holds(read[key], value)
            else:
                self.assertEqual(read[key], value, key)

    def away_from_the_set(self, path, size, pixels):
        """Lines and relief came from neighbouring counts, which are far out only beside the set."""
        away = np.load(self.render("d.npy", path, "--size", size, "--channel", "distance")) > pixels
        self.assertGreater(away.mean(), 0.25)
        return away

    def test_every_value_is_read(self):
        for name in PICTURES:
            with self.subTest(name):
                stored = stored_scene(FIXTURES / name)
                self.assertEqual(stored.pop("format"), 1)
                stored.pop("bookmark", None)
                done = self.hadal("info", FIXTURES / name)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                self.assert_holds(tomllib.loads(done.stdout), stored)

    def test_each_gives_its_picture(self):
        for name, picture in PICTURES.items():
            with self.subTest(name), Image.open(FIXTURES / picture) as image:
                size = f"{image.width}x{image.height}"
                pixels = self.pixels(picture, FIXTURES / name, "--size", size, "--precision", "fp64")
                darker = np.asarray(image) - pixels
                self.assertLess(np.abs(darker).mean(), 1.5)
                darker = darker[self.away_from_the_set(FIXTURES / name, size, 3)]
                self.assertGreaterEqual(darker.min(), -2)
                self.assertLessEqual(darker.max(), MOST_ROLL_OFF if name == "screenshot.png" else 2)

    def test_each_named_look_gives_its_picture_as_a_stack(self):
        """Atlas's periods have other colours, which the eye can tell apart."""
        paths = sorted((FIXTURES / "looks").glob("*.png"))
        self.assertEqual(len(paths), 12)
        for path in paths:
            with self.subTest(path.stem), Image.open(path) as image:
                stored = np.asarray(image)
                darker = stored - self.pixels(
                    "out.png", path, "--size", "64x48", "--samples", "1", "--precision", "fp64"
                )
                kept = self.away_from_the_set(path, "64x48", 5)
                if path.stem != "atlas":
                    kept |= np.isinf(np.load(self.render("n.npy", path, "--size", "64x48")))
                darker, stored = darker[kept], stored[kept]
                self.assertLessEqual(np.abs(darker[stored < KNEE]).max(), 1)
                self.assertTrue(darker.min() >= -1 and darker.max() <= MOST_ROLL_OFF)
                self.assertEqual(tomllib.loads(self.output_of("info", path)), stored_scene(path))


if __name__ == "__main__":
    unittest.main()
