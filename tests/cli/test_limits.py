"""Each limit that the docs state, just inside and just outside, under a cap on memory and time."""

import itertools
import os
import struct
import tomllib
import unittest
import zlib

from PIL import Image
from program import QUICK, ProgramCase, with_files_up_to

# Each core brings a thread, whose stack counts.
CORES = ",".join(map(str, sorted(os.sched_getaffinity(0))[:4]))
CAPPED = ["taskset", "--cpu-list", CORES, "prlimit", f"--data={512 << 20}", "--cpu=30"]

# Each row has the words of the refusal, a pattern, the values just inside, and those just outside.
RENDER_OPTIONS = [
    ("from 2 to 16", "--power {}", [2, 16], [1, 17]),
    ("seed must be within 100 ", "--julia 60 {}", [-80], [-80.001]),
    ("centre must be within 10000 ", "--center {} 8000", [6000], [6000.001]),
    ("centre has over 500000 decimal places", "--center 1 {}", ["1e-500000"], ["1e-500001"]),
    ("seed has over 500000 decimal places", "--julia 1 {}", ["1e-500000"], ["1e-500001"]),
    ("from 1e-2 to 1e200000", "--center 1 1 --zoom {}", [0.01, "1e200000"], [0.00999, "1.001e200000"]),
    ("rotation must be from -1e+09 to 1e+09", "--rotate {}", [-1e9, 1e9], [-1e9 - 1, 1e9 + 1]),
    ("stretch must be from 1e-05 to 100000", "--stretch {} 30", [1e-5, 1e5], [0.999e-5, 100_001]),
    ("from 1 to 1000000000000000", "--center 0 0 --zoom 1 --iterations {}", [1, 10**15], [0, 10**15 + 1]),
    ("from 1 to 1024", "--samples {}", [1, 1024], [0, 1025]),
    ("under 1e+30 in size", "--formula z^2+c+a --param a={}", [-9.99e29, 9.99e29], [-1e30, 1e30]),
    ("from 0 to 1023", "--device {}", [0, 1023], [-1, 1024]),
]
SHARE = [0, 1], [-0.001, 1.001]
SCENE_KEYS = [
    ("factor must be from 0.25 to 4", "formula.steps = [{{ factor = [0, {}] }}]", [0.25, 4], [0.249, 4.001]),
    ("density must be from 1e-06 to 1e+06", "look.density = {}", [1e-6, 1e6], [0.999e-6, 1e6 + 1, -1, "nan", "inf"]),
    ("offset must be from -1e+06 to 1e+06", "look.offset = {}", [-1e6, 1e6], [-1e6 - 1, 1e6 + 1, "nan"]),
    ("filaments' strength must be from 0 to 1", "look.filaments.strength = {}", *SHARE),
    ("stripes' strength must be from 0 to 1", "look.stripes.strength = {}", *SHARE),
    ("trap's strength must be from 0 to 1", "look.trap.strength = {}", *SHARE),
    ("depth must be from 0 to 1", "look.relief.depth = {}", *SHARE),
    ("gloss must be from 0 to 1", "look.relief = {{ depth = 1, gloss = {} }}", *SHARE),
    ("width must be from 0.1 to 20", "look.filaments = {{ strength = 1, width = {} }}", [0.1, 20], [0.099, 20.01]),
    ("height must be from 5 to 90", "look.relief = {{ depth = 1, light_height = {} }}", [5, 90], [4.99, 90.01]),
    ("from 1 to 16", "look.stripes = {{ strength = 1, count = {} }}", [1, 16], [0, 17]),
    ("position must be from 0 to 1", "palette.stops = [[{}, '#f80']]", [0, 1], [-0.001, 1.001, 1e300, "nan"]),
    ("needs a newer Hadal", "format = {}", [1, 2], [3]),
]
DIVE = "--center 1 1 --zoom 10 --iterations 20 --size 2x2 --seconds 2 --fps 1"
CIRCLE = "--julia 2 0 --circle 0.1 --iterations 20 --size 2x2 --seconds 2 --fps 1"
VIDEO_OPTIONS = [
    ("1 to 8192 pixels a side", CIRCLE + " --size {}", ["8192x1", "1x8192"], ["8193x1", "1x8193"]),
    ("2 to 10000000 frames", DIVE + " --seconds {}", [2], [1]),
    ("2 to 10000000 frames", DIVE + " --shard 100000/100000 --seconds {}", [10**7], [10**7 + 1]),
    ("from 1 to 240", DIVE + " --seconds 0.01 --fps {}", [240], [0, 241]),
    ("at most 1000000 degrees", DIVE + " --turn {}", [-1e6, 1e6], [-1e6 - 1, 1e6 + 1]),
    ("from -100 to 100", DIVE + " --cycle {}", [-100, 100], [-101, 101]),
    ("1 to 16 samples", DIVE + " --samples {}", [16], [17]),
    ("from 1 to 1024", CIRCLE + " --samples {}", [1, 1024], [0, 1025]),
    ("within 100 of the origin", CIRCLE + " --circle {}", [98], [98.001]),
    ("from 1 to 100000", DIVE + " --shard {0}/{0}", [1, 100_000], [0, 100_001]),
]


def padded(size):
    return "view.zoom = 2\n#".ljust(size, "x")


def ggr(count):
    segments = (f"{i / count} {(i + 0.5) / count} {(i + 1) / count} 1 0 0 1 0 0 1 1 0 0\n" for i in range(count))
    return f"GIMP Gradient\n{count}\n{''.join(segments)}"


# Each row has the words of the refusal, a file's ending, its text for a number, and the least and greatest number.
FILES = [
    ("1 to 16 items", ".toml", lambda n: f"formula.steps = [{'{ power = 3 },' * n}]", 1, 16),
    ("1 to 12", ".toml", lambda n: "[[look.layers]]\ncolouring = 'count'\n" * n, None, 12),
    ("the most is 16", ".f3.toml", lambda n: "[[formula]]\n" * n + "power = 3", None, 16),
    ("the highest is 16", ".kfr", lambda n: f"Power: {n}", None, 16),
    ("the highest is 5", ".kfr", lambda n: f"FractalType: 1\nPower: {n}", None, 5),
    ("lacks this formula: FractalType 31", ".kfr", lambda n: f"FractalType: {n}", None, 30),
    ("over 500000 decimal places", ".kfr", lambda n: f"Re: 1\nIm: 0.{'3' * n}", None, 500_000),
    ("1 to 4096 items", ".toml", lambda n: f"palette.stops = {[[i / 4097, '#f80'] for i in range(n)]}", 1, 4096),
    ("1 to 4096 colours", ".kfp", lambda n: "Colors: " + "1,2,3," * n, None, 4096),
    ("over 4096 colours", ".map", lambda n: "1 2 3\n" * n, None, 4096),
    ("over 4096 colours", ".txt", lambda n: "#ff8800 " * n, None, 4096),
    ("over 4096 colours", ".ugr", lambda n: "a {" + " index=0 color=1" * n + "}", None, 4096),
    ("over 10000 gradients", ".ugr", lambda n: "a { index=0 color=1 }\n" * n, None, 10_000),
    ("from 1 to 1000", ".ggr", ggr, 1, 1000),
    ("over 10000 keys", ".kfr", lambda n: "Zoom: 2\n" * n, None, 10_000),
    ("over 1000000 lines", ".map", lambda n: "1 2 3" + "\n;" * (n - 1), None, 1_000_000),
    ("over 15000 dots", ".toml", lambda n: "[bookmark" + ".a" * n + "]", None, 15_000),
    ("over 16000000 bytes", ".toml", padded, None, 16_000_000),
]


class Limits(ProgramCase):
    def hadal(self, *arguments, under=(), **options):
        return super().hadal(*arguments, "--backend", "cpu", under=[*CAPPED, *under], **options)

    def assert_pictures(self, *arguments):
        """The command succeeds, and each file that it saves is a whole picture of the size asked for."""
        self.output_of(*arguments)
        asked = [value for option, value in itertools.pairwise(arguments) if option == "--size"][-1]
        paths = list(self.folder.glob("*.png")) + list(self.folder.glob("*.jpg"))
        self.assertTrue(paths)
        for path in paths:
            with Image.open(path) as image:
                image.load()
                self.assertEqual(image.size, tuple(map(int, asked.split("x"))))

    def try_both_sides(self, cause, command_for, inside, outside):
        for value in [*inside, *outside]:
            with self.subTest(cause, value=value):
                self.folder = self.home / str(len(os.listdir(self.home)))
                self.folder.mkdir()
                if value in inside:
                    self.assert_pictures(*command_for(value))
                else:
                    self.assert_fails(self.hadal(*command_for(value)), 2, cause)

    def try_options(self, rows, command):
        for cause, pattern, *sides in rows:
            self.try_both_sides(cause, lambda value, words=pattern: [*command, *words.format(value).split()], *sides)

    def try_file(self, cause, ending, text_for, inside, outside):
        def command_for(value):
            text = text_for(value)
            path = self.home / f"input{ending}"
            path.write_bytes(text.encode() if isinstance(text, str) else text)
            return ["render", path, "--size", "4x4", "--iterations", "50", "-o", "a.png"]

        self.try_both_sides(cause, command_for, inside, outside)

    def test_render_options(self):
        self.try_options(RENDER_OPTIONS, ["render", "--size", "4x4", "-o", "a.png"])

    def test_video_options(self):
        self.try_options(VIDEO_OPTIONS, ["video", "-o", "a.png"])

    def test_scene_keys(self):
        for cause, pattern, *sides in SCENE_KEYS:
            self.try_file(cause, ".toml", pattern.format, *sides)

    def test_files(self):
        for cause, ending, text_for, least, most in FILES:
            inside, outside = ([most], [most + 1]) if least is None else ([least, most], [least - 1, most + 1])
            self.try_file(cause, ending, text_for, inside, outside)

    def test_the_text_inside_an_image(self):
        png = self.render(self.home / "plain.png", "--size", "1x1").read_bytes()

        def png_for(size):
            body = b"iTXtHadal\0\0\0\0\0" + padded(size).encode()
            return png[:33] + struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body)) + png[33:]

        self.try_file("over 16000000 bytes", ".png", png_for, [16_000_000], [16_000_001])

    def test_the_sides_of_a_picture(self):
        for name, side, cause in [("a.png", 100_000, "from 1 to 100000"), ("a.jpg", 65_500, "at most 65500 pixels")]:
            for order in [1, -1]:
                command = ["render", *QUICK, "-o", name, "--size"]
                self.assert_fails(self.hadal(*command, "{}x{}".format(*(side + 1, 1)[::order])), 2, cause)
                self.assert_pictures(*command, "{}x{}".format(*(side, 1)[::order]))
                (self.folder / name).unlink()

    def test_the_largest_pictures_stream_until_the_disk_is_full(self):
        for name, size in [("a.png", "100000x100000"), ("a.bmp", "40000x35000")]:
            done = self.hadal("render", *QUICK, "--size", size, "-o", name, under=with_files_up_to(100_000))
            self.assert_fails(done, 1, "File too large")
        self.assert_fails(self.hadal("render", "--size", "40000x35001", "-o", "a.bmp"), 2, "at most 1400000000 pixels")

    def test_the_largest_dive_is_taken_on_and_says_if_memory_is_short(self):
        command = ["video", *DIVE.split(), "-o", "a.png", "--samples"]
        for samples, size in [("16", "8192x2"), ("16", "2x8192"), ("3", "8192x4320")]:
            self.assert_fails(
                self.hadal(*command, samples, "--size", size), 2, "GiB of memory, and one may take at most 16"
            )
        from_one_map = ["--center", "-0.5", "0", "--seconds", "100", "--size", "8192x4320", "--shard", "2/16"]
        self.assert_fails(self.hadal(*command, "1", *from_one_map), 1, "out of memory", ["a.png.work"])

    def test_a_films_keyframes_and_titles(self):
        def command_for(text):
            (self.home / "film.toml").write_text(text)
            return ["video", self.home / "film.toml", "--size", "4x4", "--seconds", "2", "--fps", "1", "-o", "a.png"]

        keyframe = "[[keyframes]]\nscene.view.zoom = 2\n"
        self.try_both_sides("1000", lambda count: command_for(keyframe * count), [1, 1000], [1001])
        self.try_both_sides(
            "at most 1000 bytes", lambda n: command_for(f"{keyframe}title = '{'a' * n}'"), [1000], [1001]
        )
        self.try_both_sides(
            "over 16000000 bytes", lambda n: command_for(f"{keyframe}#".ljust(n, "x")), [16_000_000], [16_000_001]
        )
        for cause, pattern in [
            ("seconds must be from 0 to 10000000", keyframe * 2 + "seconds = {}"),
            ("hold must be from 0 to 10000000", keyframe + "hold = {}"),
            ("start must be from 0 to 10000000", "[film]\naudio_start = {}\n" + keyframe),
        ]:
            self.try_both_sides(cause, lambda n, text=pattern: command_for(text.format(n)), [0, 10**7], [-1, 10**7 + 1])

    def test_the_memory_of_a_map(self):
        command = ["video", *DIVE.split(), "-o", "a.toml", "--size"]
        self.assert_fails(self.hadal(*command, "8192x6900"), 2, "needs 16.1 GiB of memory")
        self.output_of(*command, "8192x6800")
        self.assertEqual(self.names(), ["a.toml"])
        (self.home / "a.toml").write_text("[[keyframes]]\nscene.view.zoom = 2\nhold = 5\n")
        held = self.hadal("video", "a.toml", "--size", "8192x6900", "-o", "a.png")
        self.assert_fails(held, 2, "needs 16.1 GiB of memory", ["a.toml"])

    def test_the_places_of_a_tour(self):
        (self.home / "a.toml").write_text("view.zoom = 2")

        def command_for(count):
            places = [f"--visit={self.home}/a.toml"] * count
            return ["video", *places, "--size", "4x4", "--seconds", "2", "--fps", "1", "-o", "a.png"]

        self.try_both_sides("at least two places", command_for, [2], [1])
        self.try_both_sides("at most 1000 keyframes", command_for, [1000], [1001])

    def test_the_layers_that_colourings_add(self):
        (self.home / "a.toml").write_text("[[look.layers]]\ncolouring = 'count'")
        command = ["render", self.home / "a.toml", "--size", "4x4", "-o", "a.png"]
        self.try_both_sides("from 1 to 12", lambda count: command + ["--colouring=ring-trap"] * count, [11], [12])

    def test_the_share_of_the_way_to_a_minibrot(self):
        command = ["find", "--center", "-1.75", "0", "--zoom", "50", "--way"]
        inside, outside = SHARE
        for share in inside:
            self.assertEqual(tomllib.loads(self.output_of(*command, str(share)))["period"], 3)
        for share in outside:
            self.assert_fails(self.hadal(*command, str(share)), 2, "must be from 0 to 1")

    def test_the_places_of_a_path(self):
        for name, seed in [("0", 1), ("1", 2)]:
            (self.home / f"{name}.toml").write_text(f"formula.julia = [{seed}, 0]")

        def command_for(count):
            places = [f"--through={self.home}/{i % 2}.toml" for i in range(count)]
            return ["video", *DIVE.split(), *places, "-o", "a.png"]

        self.try_both_sides("at least two places", command_for, [2], [1])
        self.try_both_sides("at most 1000 places", command_for, [1000], [1001])

    def test_every_place_of_the_longest_centre_is_kept(self):
        digits = "0." + "1234567891" * 50_000
        (self.home / "long.toml").write_text(f"view = {{ re = '1', im = '{digits}' }}")
        for name in ["a.png", "a.jpg", "a.exr", "a.toml", "a.kfr", "a.f3.toml"]:
            self.render(name, self.home / "long.toml", "--size", "1x1")
            self.assertTrue(tomllib.loads(self.output_of("info", name))["view"]["im"] == digits, name)

    def test_a_deeply_nested_list_of_scenes_is_refused(self):
        (self.home / "a.json").write_text('[{"name": ' + "[" * 100_000 + "]" * 100_000 + "}]")
        self.assert_fails(self.hadal("bench", self.home / "a.json"), 2, "'name' should be text or a number")


if __name__ == "__main__":
    unittest.main()
