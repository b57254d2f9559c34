"""Runs the built program, named by $HADAL, in a folder of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

HADAL = os.environ["HADAL"]
PLACE = ["--center", "-0.745", "0.113", "--zoom", "200", "--rotate", "-20"]


class ProgramCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="hadal ü ")))

    def hadal(self, *arguments, **options):
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run([HADAL, *arguments], cwd=self.folder, stderr=subprocess.PIPE, text=True, **options)

    def output_of(self, *arguments):
        done = self.hadal(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def render(self, name, *arguments):
        self.assertEqual(self.output_of("render", *arguments, "-o", name), "")
        return self.folder / name

    def pixels(self, name, *arguments):
        with Image.open(self.render(name, *arguments)) as image:
            return np.asarray(image).astype(int)

    def assert_fails(self, done, status, cause):
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertRegex(done.stderr, r"\Ahadal: [^\n]+\n\Z")
        self.assertIn(cause, done.stderr)
        self.assertEqual(os.listdir(self.folder), [])
