"""Runs the built program, named by $HADAL, and reads what it writes with Pillow, NumPy and tomllib."""

import os
import resource
import signal
import subprocess
import tomllib
import unittest

import numpy as np
from PIL import Image, PngImagePlugin
from program import HADAL, PLACE, ProgramCase

ENDLESS = ["--center", "-0.745", "0.113", "--zoom", "200", "--iterations", "1e6", "--size", "100000x100000"]


class ProgramTest(ProgramCase):
    def test_every_image_format_holds_the_same_picture(self):
        for width, height in [(1, 1), (161, 93)]:
            options = [*PLACE, "--size", f"{width}x{height}"]
            png = self.pixels("a.png", *options)
            self.assertEqual(png.shape, (height, width, 3))
            np.testing.assert_array_equal(self.pixels("a.bmp", *options), png)
            np.testing.assert_array_equal(self.pixels("a.ppm", *options), png)
            np.testing.assert_allclose(self.pixels("a.pgm", *options), png @ [0.299, 0.587, 0.114], atol=0.51)
            self.assertLess(np.abs(self.pixels("a.jpg", *options) - png).mean(), 6)
        self.assertGreater(png.std(), 20)

    def test_npy_holds_the_smooth_count_of_each_pixel_centre(self):
        options = ["--center", "-0.5", "0.3", "--zoom", "1", "--iterations", "100", "--size", "31x20"]
        counts = np.load(self.render("a.npy", *options))
        self.assertEqual((counts.dtype.str, counts.shape), ("<f8", (20, 31)))
        for (row, column), count in np.ndenumerate(counts):
            c = complex(-0.5, 0.3) + 0.2 * complex(column + 0.5 - 15.5, 10 - row - 0.5)
            z, n = 0j, 0
            while abs(z) <= 1e6 and n < 200:
                z, n = z * z + c, n + 1
            if n == 200:
                self.assertEqual(count, np.inf)
            elif n < 25:
                self.assertAlmostEqual(count, n + 1 - np.log2(np.log(abs(z))), delta=0.01)

    def test_a_saved_file_restores_its_picture_exactly(self):
        first = self.pixels("a.png", *PLACE, "--palette", "ember", "--size", "96x54")
        for name in ["b.toml", "b.jpg"]:
            self.render(name, *PLACE, "--palette", "ember", "--size", "96x54")
        text = (self.folder / "b.toml").read_text()
        scene = tomllib.loads(text)
        self.assertTrue(scene["iterations"]["automatic"] and scene["iterations"]["limit"] > 0)
        self.assertGreater(scene["look"]["range"]["span"], 0)
        for name in ["a.png", "b.toml", "b.jpg"]:
            self.assertEqual(self.output_of("info", name), text)
            np.testing.assert_array_equal(self.pixels("c.png", name, "--size", "96x54"), first)

    def test_an_image_saved_again_by_another_program_opens_if_it_kept_the_text(self):
        with Image.open(self.render("a.png", *PLACE, "--size", "40x30")) as image:
            text = image.info["Hadal"]
            chunks = PngImagePlugin.PngInfo()
            chunks.add_text("Comment", "retouched")
            chunks.add_text("Hadal", str(text), zip=True)
            image.convert("P").save(self.folder / "kept.png", pnginfo=chunks)
            image.save(self.folder / "lost.png")
        self.assertEqual(self.output_of("info", "kept.png"), text)
        self.assertIn("lost.png: this PNG holds no Hadal scene", self.hadal("info", "lost.png").stderr)

    def test_bad_input_gives_one_line_and_no_file(self):
        for arguments, cause in [
            (["--size", "0x10"], "--size: '0' is not a whole number from 1 to 100000"),
            (["--size", "-5x10"], "--size"),
            (["--zoom", "0"], "zoom must be above zero"),
            (["--zoom", "-2"], "zoom must be above zero"),
            (["--zoom", "nan"], "--zoom: 'nan' is not a number"),
            (["--rotate", "1e999"], "--rotate: '1e999' is too large"),
            (["--center", "left", "0"], "--center: 'left' is not a number"),
            (["--center", "0.5"], "--center"),
            (["--julia", "0.5", "--zoom", "2"], "--julia"),
            (["--power", "1"], "from 2 to 16"),
            (["--iterations", "0"], "--iterations"),
            (["--formula", "new\nton"], "unknown formula"),
            (["--palette", "mud"], "unknown palette 'mud'; choose from Hadal"),
            (["--palette", "mud.toml"], "mud.toml: No such file"),
            (["--backend", "gpu"], "auto, cuda, cpu"),
            (["--precision", "fp16"], "auto, fp32, fp64"),
            (["--colour"], "--colour"),
            (["none.toml"], "none.toml: No such file"),
            (["-o", "a.gif"], "'.gif'"),
            ([*ENDLESS, "-o", "missing/a.png"], "cannot write missing/a.png"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(self.hadal("render", "-o", "a.png", *arguments), 2, cause)
        self.assert_fails(self.hadal("render"), 2, "--output is required")
        self.assert_fails(self.hadal("--zoom", "2", "info"), 2, "--zoom must come after 'info'")

    def test_cuda_that_cannot_be_had_is_an_error_only_when_demanded(self):
        no_device = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
        render = ["render", "--size", "4x4", "-o", "a.png"]
        self.assert_fails(self.hadal(*render, "--backend", "cuda", env=no_device), 1, "CUDA")
        self.assertEqual(self.hadal(*render, env=no_device).returncode, 0)

    def test_running_out_of_room_leaves_no_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

        for name in ["a.png", "a.jpg", "a.bmp", "a.npy", "a.toml"]:
            with self.subTest(name):
                done = self.hadal("render", "--backend", "cpu", "--size", "640x480", "-o", name, preexec_fn=limit_files)
                self.assert_fails(done, 1, f"cannot write {name}")
        with open("/dev/full", "w") as full:
            self.assert_fails(self.hadal("info", stdout=full), 1, "standard output")

    def test_long_work_shows_progress_and_ctrl_c_keeps_the_earlier_file(self):
        (self.folder / "a.png").write_text("earlier")
        with subprocess.Popen(
            [HADAL, "render", *ENDLESS, "-o", "a.png"],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            line = process.stderr.readline()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertRegex(line, r"\[[# ]+\] +\d+%")
        self.assertEqual({path.name: path.read_text() for path in self.folder.iterdir()}, {"a.png": "earlier"})

    def test_help_and_version_go_to_standard_output(self):
        self.assertIn("render", self.output_of("--help"))
        self.assertIn("--center RE IM", self.output_of("render", "--help"))
        self.assertRegex(self.output_of("--version"), r"^Hadal \d")


if __name__ == "__main__":
    unittest.main()
