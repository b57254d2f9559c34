"""Films with several keyframes, sound, captions and other codecs, read back with the real ffmpeg."""

import json
import shutil
import subprocess
import tomllib
import unittest

import numpy as np
from PIL import Image
from program import ProgramCase

FILM = """
[film]
width = 96
height = 64
fps = 8
cycling = 0.05

[[keyframes]]
hold = 1
scene.view = { re = "-0.77568377", im = "0.13646737", zoom = "1e7" }

[[keyframes]]
seconds = 7
hold = 1
scene.view = { re = "0", im = "1", zoom = "1e4", rotation = 30 }
scene.look.name = "Ember"

[[keyframes]]
seconds = 3
scene.formula.julia = ["-0.8", "0.156"]

[[keyframes]]
seconds = 1
scene.formula.julia = ["-0.75", "0.2"]
"""
FRAMES = 104
TOUR = ["--visit", "the whole set", "--visit", "Dragon Silk", "--size", "128x72", "--seconds", "2", "--fps", "6"]


class FilmTest(ProgramCase):
    def video(self, *arguments):
        done = self.hadal("video", *arguments)
        self.assertEqual((done.returncode, done.stdout), (0, ""), done.stderr)
        return done.stderr

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def frames(self, stem):
        found = []
        for path in sorted(self.folder.glob(f"{stem}-*.png")):
            with Image.open(path) as image:
                found.append(np.asarray(image).astype(int))
        return np.array(found)

    def ffmpeg(self, *arguments):
        return subprocess.run(
            ["ffmpeg", "-v", "error", *arguments], cwd=self.folder, check=True, capture_output=True
        ).stdout

    def streams(self, name):
        return json.loads(self.run_program("ffprobe", "-of", "json", "-show_streams", name).stdout)["streams"]

    def test_shards_give_the_same_frames_and_each_looks_like_its_still(self):
        self.video(self.write("f.toml", FILM), "-o", "a.png")
        whole = self.frames("a")
        self.assertEqual(len(whole), FRAMES)
        for shard in ["5/7", "2/7", "7/7"]:
            self.video("f.toml", "--shard", shard, "-o", "b.png")
        self.assertRegex(self.video("f.toml", "-o", "b.png"), r"rendered, 4\d kept")
        np.testing.assert_array_equal(self.frames("b"), whole)
        # Out of the first place, at the second, and in the morph. Those between fade.
        for frame in [0, 7, 14, 20, 26, 62, 68, 100, 103]:
            still = self.pixels("still.png", f"a-{frame:05}.png", "--size", "96x64")
            self.assertLess(np.abs((whole[frame] - still).reshape(8, 8, 12, 8, 3).mean(axis=(1, 3))).mean(), 4, frame)

    def test_a_look_that_cannot_blend_fades_in_linear_light(self):
        looks = ["Ink", "Plasma"]
        text = "".join(f'[[keyframes]]\nseconds = 1\nscene.look.name = "{name}"\n' for name in looks)
        self.video(self.write("f.toml", text), "--size", "48x32", "--fps", "3", "-o", "a.png")
        first, middle, last = ((self.frames("a") / 255 + 0.055) / 1.055) ** 2.4
        self.assertGreater(np.abs(first - last).mean(), 0.2)
        self.assertLess(np.abs(middle - (first + last) / 2).mean(), 0.005)

    def test_motion_blur_smears_only_along_the_motion(self):
        view = '{{ re = "{}", im = "0.9", zoom = 8 }}'
        text = "".join(
            f'[[keyframes]]\nseconds = 1\neasing = "linear"\nscene.view = {view.format(x)}\n' for x in (-0.3, 0.1)
        )
        for stem, *options in [["sharp"], ["soft", "--motion-blur"]]:
            self.video(self.write("f.toml", text), "--size", "160x90", "--fps", "5", *options, "-o", f"{stem}.png")
        sharp, soft = self.frames("sharp")[2], self.frames("soft")[2]
        down, across = (np.abs(np.diff(soft, axis=a)).mean() / np.abs(np.diff(sharp, axis=a)).mean() for a in (0, 1))
        self.assertLess(across, 0.8 * down)
        self.assertLess(np.abs(soft.mean() - sharp.mean()), 5)

    def test_a_title_and_the_counter_are_drawn_at_their_places_and_stay_text(self):
        text = (
            '[film]\ndepth_counter = {}\n[[keyframes]]\nhold = 4\ntitle = "{}"\nscene.view = {{ re = -0.2, zoom = 40 }}'
        )
        for stem, counter, title in [("bare", "false", ""), ("titled", "true", "%n {} $(x) ##")]:
            self.video(
                self.write("f.toml", text.format(counter, title)),
                "--size",
                "320x180",
                "--fps",
                "1",
                "-o",
                f"{stem}.png",
            )
        lit = (self.frames("titled") - self.frames("bare")).max(axis=3) > 100
        rows, columns = np.nonzero(lit[1, 90:])
        self.assertAlmostEqual((columns.min() + columns.max()) / 2, 160, delta=2)
        self.assertGreater(len(rows), 100)
        self.assertTrue(lit[:, :30, :60].any(axis=(1, 2)).all())
        self.assertFalse(lit[0, 30:].any() or lit[:, 30:140].any())

    def test_sound_is_in_step_and_padded_whatever_its_name(self):
        name = "-i http:%d 'a'.wav"
        self.ffmpeg("-f", "lavfi", "-i", "aevalsrc='if(between(t,1,1.25),sin(2*PI*440*t),0)':d=1.5", f"file:{name}")
        self.video(*TOUR, f"--audio={name}", "-o", "f.toml")
        film = (self.folder / "f.toml").read_text()
        self.assertEqual(tomllib.loads(film)["film"]["audio"], name)
        self.video(self.write("f.toml", film.replace("audio_start = 0", "audio_start = 0.5")), "-o", "a.mp4")
        self.assertEqual(
            [(s["codec_name"], round(float(s["duration"]), 1)) for s in self.streams("a.mp4")],
            [("h264", 2), ("aac", 2)],
        )
        levels = np.frombuffer(self.ffmpeg("-i", "a.mp4", "-ac", "1", "-ar", "8000", "-f", "s16le", "-"), np.int16)
        loud = np.nonzero(np.abs(levels.astype(int)) > 8000)[0] / 8000
        np.testing.assert_allclose([loud.min(), loud.max()], [0.5, 0.75], atol=0.01)

    def test_each_codec_holds_the_frames_evenly_timed(self):
        self.video(*TOUR, "-o", "a.png")
        luma = self.frames("a") @ [0.2126, 0.7152, 0.0722]
        encoders = self.ffmpeg("-encoders").decode()
        for codec, encoder, name, expected in [
            ("H.265", "libx265", "a.mp4", ["hevc", "yuv420p10le"]),
            ("av1", "libsvtav1", "b.mp4", ["av1", "yuv420p10le"]),
            ("prores", "prores_ks", "c.mov", ["prores", "yuv422p10le"]),
        ]:
            with self.subTest(codec):
                if encoder not in encoders:
                    self.skipTest(f"this ffmpeg has no {encoder}")
                self.video(*TOUR, "--codec", codec, "-o", name)
                (stream,) = self.streams(name)
                keys = ["codec_name", "pix_fmt", "color_space", "avg_frame_rate"]
                self.assertEqual([stream[key] for key in keys], [*expected, "bt709", "6/1"])
                raw = self.ffmpeg("-i", name, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
                decoded = np.frombuffer(raw, np.uint8).reshape(12, 72, 128, 3) @ [0.2126, 0.7152, 0.0722]
                self.assertLess(np.abs(decoded - luma).mean(axis=(1, 2)).max(), 5)

    def test_nvenc_is_used_where_it_works_and_else_the_usual_encoder(self):
        mock = self.home / "ffmpeg"
        self.environment["PATH"] = f"{self.home}:{self.environment['PATH']}"
        run = f'exec {shutil.which("ffmpeg")} "$@"'
        as_x264 = 'set -- $(echo "$@" | sed "s/h264_nvenc -preset p6 -rc vbr -cq 19/libx264/"); echo >>"$0.runs"'
        for script, falls_back in [("echo No capable devices >&2; exit 1", True), (as_x264, False)]:
            mock.write_text(f'#!/bin/sh\nset -f\ncase "$*" in *nvenc*) {script};; esac\n{run}\n')
            mock.chmod(0o755)
            report = self.video(*TOUR, "--nvenc", "-o", "a.mp4")
            self.assertEqual("without NVENC, because ffmpeg failed with status 1: No capable" in report, falls_back)
            self.assertEqual(self.streams("a.mp4")[0]["nb_frames"], "12")
        self.assertEqual(len((self.home / "ffmpeg.runs").read_text()), 5)  # two trials and three segments

    def test_faults_are_reported_before_anything_is_rendered(self):
        files = [self.write("f.toml", FILM), self.write("bad.toml", FILM.replace("seconds = 3", "seconds = -3"))]
        files.append(self.write("title.toml", FILM.replace("hold = 1", 'title = "海"', 1)))
        for cause, *arguments in [
            ("is missing", "f.toml", "--audio", "none.mp3"),
            ("bad.toml: keyframe 3: the seconds", "bad.toml"),
            ("keyframe 1: the titles' font has no letter U+6D77", "title.toml"),
            ("--zoom does not go with a film", "f.toml", "--zoom", "5"),
            ("choose between", "f.toml", "--circle", "0.1"),
            ("at least two places", "--visit", "Flake"),
            ("their own formulas", *TOUR, "--formula", "celtic"),
            ("their own formulas", *TOUR, "--power", "3"),
            ("ProRes needs a name that ends in .mov", "f.toml", "--codec", "prores"),
            ("unknown codec", "f.toml", "--codec", "vp9"),
        ]:
            with self.subTest(cause):
                done = self.hadal("video", *arguments, "-o", "a.mp4")
                self.assertEqual((done.returncode, self.names()), (2, sorted(files)))
                self.assertIn(cause, done.stderr)
        done = self.hadal("video", "f.toml", "--audio", "f.toml", "-o", "a.mp4")
        self.assertEqual((done.returncode, self.names()), (2, sorted(files)))
        self.assertIn("no sound can be read", done.stderr)

    def test_a_tour_of_bare_coordinates_takes_the_given_formula(self):
        places = [f"--visit={self.write(f'{zoom}.txt', f'Re: -1.5 Im: 0 Zoom: {zoom}')}" for zoom in (10, 1000)]
        self.video(*places, "--power", "3", "-o", "f.toml")
        keyframes = tomllib.loads((self.folder / "f.toml").read_text())["keyframes"]
        self.assertEqual([key["scene"]["formula"]["power"] for key in keyframes], [3, 3])

    def test_options_that_a_films_file_would_lose_are_refused(self):
        for option in ["--samples=2", "--codec=av1", "--nvenc", "--shard=1/2", "--restart"]:
            self.assert_fails(self.hadal("video", *TOUR, option, "-o", "f.toml"), 2, "a film's file does not keep")

    def test_too_little_disk_is_reported_at_once(self):
        self.move_to_small_disk()
        for name in ["a.mp4", "a.png"]:
            done = self.hadal("video", *TOUR, "--seconds", "9000", "-o", name)
            self.assert_fails(done, 2, "MB on the disk")

    def test_a_video_that_release_0_2_0_left_unfinished_must_start_again(self):
        (self.folder / "a.mp4.work").mkdir()
        self.write("a.mp4.work/hadal-video.toml", "# Motion: a dive from upright home\n# Size: 64x36\nformat = 1\n")
        self.write("a.mp4.work/hadal-segment-0123456789abcdef-0000000-0000003", "")
        cause = "by Hadal 0.2.0, which must start again; choose another name, or discard it with --restart"
        self.assert_fails(self.hadal("video", *TOUR, "-o", "a.mp4"), 2, cause, ["a.mp4.work"])
        self.assertIn("12 frames rendered", self.video(*TOUR, "--restart", "-o", "a.mp4"))


if __name__ == "__main__":
    unittest.main()
