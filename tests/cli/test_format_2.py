"""Files of format 2 open whole, and give their pictures."""

import tomllib
import unittest

import numpy as np
import test_format_1
from PIL import Image
from program import ProgramCase

# Users hold files like these, so a failure is mended in the program and never by writing them again.
FIXTURES = test_format_1.FIXTURES.with_name("format-2")


class Format2(ProgramCase):
    def test_each_picture_gives_its_scene_and_its_pixels(self):
        for name in "inside.png", "layers.png", "typed.png":
            with self.subTest(name), Image.open(FIXTURES / name) as image:
                stored = test_format_1.stored_scene(FIXTURES / name)
                self.assertEqual(stored["format"], 2)
                self.assertEqual(tomllib.loads(self.output_of("info", FIXTURES / name)), stored)
                pixels = self.pixels(name, FIXTURES / name, "--size", "64x48", "--samples", "1", "--precision", "fp64")
                self.assertLess(np.abs(np.asarray(image) - pixels).mean(), 0.5)

    def test_a_film_is_saved_again_as_it_was(self):
        self.output_of("video", FIXTURES / "film.toml", "-o", "film.toml")
        saved, stored = (tomllib.loads((folder / "film.toml").read_text()) for folder in (self.folder, FIXTURES))
        self.assertEqual(len(stored["keyframes"]), 2)
        self.assertEqual(saved, stored)


if __name__ == "__main__":
    unittest.main()
