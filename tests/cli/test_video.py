"""Runs `hadal video`, and reads what it makes with the real ffmpeg and ffprobe."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import tomllib
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from program import HADAL, HEEDING_PERMISSIONS, ProgramCase, with_files_up_to

FFMPEG = shutil.which("ffmpeg") or "ffmpeg"
SHORT = ["--size", "64x36", "--seconds", "1", "--fps", "14"]  # segments of 4, 5 and 5 frames
DIVE = ["--center", "-0.745", "0.113", "--zoom", "200", *SHORT, "--turn", "30"]


def decoded(path):
    command = [FFMPEG, "-v", "error", "-i", f"file:{path}", "-fps_mode", "passthrough", "-f", "rawvideo"]
    raw = subprocess.run([*command, "-pix_fmt", "rgb24", "-"], check=True, capture_output=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, 36, 64, 3).astype(int)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class VideoTest(ProgramCase):
    @classmethod
    def setUpClass(cls):
        cls.whole = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "whole.mp4"
        subprocess.run([HADAL, "video", *DIVE, "-o", cls.whole], check=True, capture_output=True)
        cls.frames = decoded(cls.whole)

    def video(self, *arguments):
        done = self.hadal("video", *arguments)
        self.assertEqual((done.returncode, done.stdout), (0, ""), done.stderr)
        return done.stderr

    def assert_refused(self, status, cause, *arguments, under=()):
        done = self.hadal("video", *arguments, under=under)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(cause, done.stderr.splitlines()[-1])

    def pictures(self, pattern):
        found = []
        for path in sorted(self.folder.glob(pattern)):
            with Image.open(path) as image:
                found.append((np.asarray(image).astype(int), tomllib.loads(image.info["Hadal"])))
        return np.array([pixels for pixels, _ in found]), [scene for _, scene in found]

    def break_ffmpeg(self, run, script):
        """Its first run is the trial, and each later one is a segment or the join."""
        mock = self.home / "ffmpeg"
        mock.write_text(
            f'#!/bin/sh\necho >>"$0.runs"\nif [ "$(wc -l <"$0.runs")" = {run} ]; then {script}; fi\n'
            f'exec {FFMPEG} "$@"\n'
        )
        mock.chmod(0o755)
        self.environment["PATH"] = f"{self.home}:{os.environ['PATH']}"

    def start_and_hang(self, run, *options):
        """Returns the program, and the process ID of an ffmpeg that has begun its file and never ends."""
        for path in self.home.glob("ffmpeg.*"):
            path.unlink()
        begin_file = 'for last; do :; done; echo part >"$last"'
        self.break_ffmpeg(run, begin_file + '; echo $$ >"$0.new"; mv "$0.new" "$0.pid"; exec sleep 600')
        process = self.start("video", *DIVE, *options, "-o", "a.mp4")
        self.eventually((self.home / "ffmpeg.pid").exists)
        return process, int((self.home / "ffmpeg.pid").read_text())

    def assert_earlier_kept(self, *others):
        self.assertEqual(self.names(), sorted(["a.mp4", *others]))
        self.assertEqual((self.folder / "a.mp4").read_bytes(), b"earlier")

    def test_an_mp4_is_tagged_evenly_timed_and_holds_its_scene(self):
        command = ["ffprobe", "-of", "json", "-show_streams", "-show_format", "-show_packets", self.whole]
        probe = json.loads(self.run_program(*command).stdout)
        (stream,) = probe["streams"]
        keys = ["codec_name", "pix_fmt", "color_space", "color_primaries", "color_range", "avg_frame_rate"]
        self.assertEqual([stream[key] for key in keys], ["h264", "yuv420p", "bt709", "bt709", "tv", "14/1"])
        times = sorted(float(packet["pts_time"]) for packet in probe["packets"])
        np.testing.assert_allclose(times, np.arange(14) / 14, atol=1e-5)
        self.assertEqual(tomllib.loads(probe["format"]["tags"]["comment"])["view"]["re"], "-0.745")

    def test_numbered_pngs_show_the_same_frames_with_their_own_scenes(self):
        self.video(*DIVE, "-o", "100%d.png")
        self.assertEqual(self.names(), [f"100%d-{frame:05}.png" for frame in range(14)])
        pixels, scenes = self.pictures("*.png")
        luma = np.array([0.2126, 0.7152, 0.0722])
        distances = np.abs((pixels @ luma)[:, None] - (self.frames @ luma)[None]).mean(axis=(2, 3))
        self.assertEqual(list(distances.argmin(axis=1)), list(range(14)))
        np.testing.assert_allclose(self.frames.mean(axis=(0, 1, 2)), pixels.mean(axis=(0, 1, 2)), atol=3)
        zooms = [float(scene["view"]["zoom"]) for scene in scenes]
        self.assertEqual((zooms[0], zooms[-1], zooms), (1.5, 200, sorted(set(zooms))))

    def test_a_frame_looks_like_a_render_of_its_scene_and_the_first_is_plain_home(self):
        size = ["--size", "120x80"]
        place = self.hadal("info", "--center", "-1.7685954329", "0.0020594823", "--zoom", "1e7", "--look", "Ink").stdout
        place = re.sub(r"(?m)^rotation = .*", "rotation = 40", re.sub(r"(?m)^stretch = .*", "stretch = 2", place))
        (self.folder / "place.toml").write_text(place)
        self.video("place.toml", *size, "--seconds", "4", "--fps", "10", "-o", "a.png")
        pixels, scenes = self.pictures("a-*.png")
        views = [scene["view"] for scene in scenes]
        self.assertEqual([(view["rotation"], view["stretch"]) for view in views[::39]], [(0, 1), (40, 2)])
        for frame in [0, 20, 23, 26, 39]:
            self.hadal("render", f"a-{frame:05}.png", *size, "-o", f"still-{frame}.png")
            (still,), (scene,) = self.pictures(f"still-{frame}.png")
            self.assertEqual(scene, scenes[frame])
            blocks = np.abs((pixels[frame] - still).reshape(8, 10, 12, 10, 3).mean(axis=(1, 3)))
            self.assertLess(max(blocks.mean(), blocks[3:5, 5:7].mean()), 6, frame)

    def test_a_deep_frame_of_a_typed_formula_looks_like_a_render_of_its_scene(self):
        size = ["--size", "60x40"]
        # The two sides of the cut need a reference orbit each.
        place = ["--formula", "start z = 0; z^2 + sqrt(c)", "--center", "-1", "0", "--zoom", "1e22"]
        self.video(*place, *size, "--samples", "4", "--seconds", "4", "--fps", "5", "-o", "a.png")
        pixels, scenes = self.pictures("a-*.png")
        deep = [frame for frame, scene in enumerate(scenes) if float(scene["view"]["zoom"]) > 1e8]
        self.assertGreater(len(deep), 8)
        for frame in deep[::2]:
            self.hadal("render", f"a-{frame:05}.png", *size, "-o", f"still-{frame}.png")
            (still,), _ = self.pictures(f"still-{frame}.png")
            self.assertGreater(still.std(axis=(0, 1)).max(), 20, frame)
            self.assertLess(np.abs((pixels[frame] - still).reshape(4, 10, 6, 10, 3).mean(axis=(1, 3))).mean(), 6, frame)

    def test_a_parent_that_ignores_its_children_does_no_harm(self):
        self.output_of("video", *DIVE, "-o", "a.mp4", under=["env", "--ignore-signal=CHLD"])
        self.assertEqual((self.folder / "a.mp4").read_bytes(), self.whole.read_bytes())

    def test_the_last_line_reports_no_wait_if_all_frames_fit_the_queue(self):
        self.assertRegex(
            self.video(*DIVE, "-o", "a.mp4"),
            r"14 frames rendered, 0 kept from earlier runs; [\d.]+ s in all, 0\.00 s of it waiting for the encoder\n\Z",
        )

    def test_a_name_is_only_a_name(self):
        self.video(*DIVE, "--output=-y http:'%d.mp4")
        self.assertEqual(self.names(), ["-y http:'%d.mp4"])
        self.assertEqual((self.folder / self.names()[0]).read_bytes(), self.whole.read_bytes())

    def test_a_killed_run_resumes_but_not_as_another_video(self):
        process, ffmpeg = self.start_and_hang(4)
        self.assert_refused(2, "another run", *DIVE, "-o", "a.mp4")
        self.stop(process)
        self.eventually(lambda: not is_running(ffmpeg))
        self.assertEqual(self.names(), ["a.mp4.work"])
        for change in [["--zoom", "201"], ["--palette", "ember"], ["--turn", "0"], ["--fps", "15"], ["--samples", "2"]]:
            self.assert_refused(2, "another scene or other settings", *DIVE, *change, "-o", "a.mp4")
        (self.folder / "a.mp4.work/notes.txt").write_text("mine")
        self.assertIn("5 frames rendered, 9 kept", self.video(*DIVE, "-o", "a.mp4"))
        np.testing.assert_array_equal(decoded(self.folder / "a.mp4"), self.frames)
        self.assertEqual(os.listdir(self.folder / "a.mp4.work"), ["notes.txt"])

    def test_kill_9_as_ffmpeg_starts_ends_it_too(self):
        mock = self.home / "ffmpeg"
        mock.write_text('#!/bin/sh\necho $$ >"$0.pid"\nkill -9 $PPID\nexec sleep 600\n')
        mock.chmod(0o755)
        self.environment["PATH"] = f"{self.home}:{os.environ['PATH']}"
        # On one core, the child often runs before its parent goes on.
        one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
        for _ in range(10):
            self.assertEqual(self.hadal("video", *DIVE, "-o", "a.mp4", under=one_core).returncode, -signal.SIGKILL)
            ffmpeg = int((self.home / "ffmpeg.pid").read_text())
            self.eventually(lambda pid=ffmpeg: not is_running(pid))

    def test_an_ffmpeg_that_is_no_program_is_not_given_to_a_shell(self):
        (self.home / "ffmpeg").write_text("exit 0\n")
        (self.home / "ffmpeg").chmod(0o755)
        self.environment["PATH"] = str(self.home)
        self.assert_fails(self.hadal("video", *DIVE, "-o", "a.mp4"), 1, "cannot start ffmpeg: Exec format error")

    def test_an_interrupt_ends_a_stuck_ffmpeg_and_restart_discards_the_work(self):
        process, _ = self.start_and_hang(3)
        self.stop(process, signal.SIGTERM)
        self.assertIn("4 frames rendered, 0 kept", self.video(*DIVE, "--fps", "4", "--restart", "-o", "a.mp4"))
        self.assertEqual(self.names(), ["a.mp4"])

    def test_ctrl_c_or_kill_9_during_a_shard_or_the_join_keeps_the_earlier_video(self):
        (self.folder / "a.mp4").write_text("earlier")
        (self.folder / "a.mp4").chmod(0o600)
        for options in [["--shard", "1/1"], []]:
            for how in [signal.SIGINT, signal.SIGKILL]:
                process, ffmpeg = self.start_and_hang(2, *options)
                self.stop(process, how)
                self.eventually(lambda pid=ffmpeg: not is_running(pid))
                self.assert_earlier_kept("a.mp4.work")
            report = self.video(*DIVE, *options, "-o", "a.mp4")
            self.assertIn("14 frames rendered, 0 kept" if options else "0 frames rendered, 14 kept", report)
        self.assertEqual(self.names(), ["a.mp4"])
        self.assertEqual((self.folder / "a.mp4").read_bytes(), self.whole.read_bytes())
        self.assertEqual((self.folder / "a.mp4").stat().st_mode & 0o777, 0o600)

    def test_ctrl_c_or_kill_9_leaves_only_whole_frames(self):
        (self.folder / "a-99999.png").write_text("earlier")
        for how in [signal.SIGINT, signal.SIGKILL]:
            process = self.start("video", *DIVE, "--seconds", "1e5", "--fps", "1", "--restart", "-o", "a.png")
            self.eventually((self.folder / "a-00003.png").exists)
            self.stop(process, how)
            self.assertEqual((self.folder / "a-99999.png").read_text(), "earlier")
            self.assertGreater(len(self.pictures("a-0*.png")[0]), 0)
            for path in self.folder.glob("a-0*.png"):
                self.assertTrue(path.read_bytes().endswith(b"IEND\xaeB`\x82"))
                path.unlink()
            self.assertLessEqual(set(self.names()), {"a-99999.png", "a.png.work"})

    def test_no_room_or_no_permission_leaves_only_the_earlier_files(self):
        earlier = ["a-00000.png", "a.mp4"]
        for name in earlier:
            (self.folder / name).write_text("earlier")
        # The film in the work folder has under 2,600 bytes, and a frame or a segment has more.
        for name, room, cause in [("a.mp4", 100, "too large"), ("a.mp4", 2600, "ffmpeg"), ("a.png", 2600, "too large")]:
            self.assert_fails(self.hadal("video", *DIVE, "-o", name, under=with_files_up_to(room)), 1, cause, earlier)
        self.folder.chmod(0o500)
        for options in [["-o", "a.mp4"], ["-o", "a.png"], ["-o", "a.mp4", "--shard", "1/2"]]:
            done = self.hadal("video", *DIVE, *options, under=HEEDING_PERMISSIONS)
            self.assert_fails(done, 2, "Permission denied", earlier)
        self.assertEqual([(self.folder / name).read_text() for name in earlier], ["earlier"] * 2)

    def test_a_disk_that_fills_during_a_shard_or_the_join_costs_only_the_unfinished_part(self):
        self.move_to_small_disk()
        (self.folder / "a.mp4").write_text("earlier")
        # The scene takes one page and the trial another. The join's lists take two.
        for options, pages in [(["--shard", "1/1"], 3), ([], 3)]:
            self.fill_disk(pages)
            self.assert_refused(1, "No space left on device", *DIVE, *options, "-o", "a.mp4")
            self.assert_earlier_kept("a.mp4.work", "filler")
            (self.folder / "filler").unlink()
            report = self.video(*DIVE, *options, "-o", "a.mp4")
        self.assertIn("0 frames rendered, 14 kept", report)
        self.assertEqual((self.folder / "a.mp4").read_bytes(), self.whole.read_bytes())

    def test_a_segment_that_was_cut_short_is_rendered_again(self):
        self.video(*DIVE, "--shard", "1/1", "-o", "a.mp4")
        first, second, _ = sorted(self.folder.glob("a.mp4.work/hadal-segment-*"))
        os.truncate(first, first.read_bytes().rindex(b"moov") - 4)
        os.truncate(second, second.stat().st_size - 300)
        self.assertIn("9 frames rendered, 5 kept", self.video(*DIVE, "-o", "a.mp4"))
        np.testing.assert_array_equal(decoded(self.folder / "a.mp4"), self.frames)

    def test_shards_under_gnu_parallel_add_up_to_the_same_frames(self):
        command = ["parallel", "--will-cite", "--quote", "-j3", HADAL, "video", *DIVE, "-o", "a.mp4", "--shard", "{}/5"]
        done = self.run_program(*command, ":::", *"53142")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(sum(map(int, re.findall(r"(\d+) frames rendered", done.stderr))), 14)
        self.assertEqual(self.names(), ["a.mp4.work"])
        self.assertIn("0 frames rendered, 14 kept", self.video(*DIVE, "-o", "a.mp4"))
        np.testing.assert_array_equal(decoded(self.folder / "a.mp4"), self.frames)
        self.assertEqual(self.names(), ["a.mp4"])

    def test_a_missing_or_failing_ffmpeg_is_reported_and_an_older_file_kept(self):
        older = self.folder / "a.mp4"
        older.write_text("older")
        self.environment["PATH"] = str(self.home)
        self.assert_refused(1, "ffmpeg is not installed", *DIVE, "-o", older)
        for run, script, cause, names in [
            (1, "echo Unknown encoder >&2; exit 1", "status 1: Unknown encoder", ["a.mp4"]),
            (1, "cat >/dev/null; exit 0", "wrote no video", ["a.mp4"]),
            (3, "kill -9 $$", "status 137: Killed", ["a.mp4", "a.mp4.work"]),
        ]:
            self.break_ffmpeg(run, script)
            self.assert_refused(1, cause, *DIVE, "-o", older)
            self.assertEqual((self.names(), older.read_text()), (names, "older"))
            (self.home / "ffmpeg.runs").unlink()

    def test_a_seed_goes_round_a_circle_in_steady_colours(self):
        circle = ["--julia", "0", "0", "--circle", "0.7885", *SHORT, "--size", "33x19"]
        self.video(*circle, "-o", "a.png")
        pixels, scenes = self.pictures("a-*.png")
        seeds = [complex(*map(float, scene["formula"].pop("julia"))) for scene in scenes]
        np.testing.assert_allclose(seeds, 0.7885 * np.exp(2j * np.pi * np.arange(14) / 14), atol=1e-14)
        self.assertEqual(scenes, scenes[:1] * 14)
        self.hadal("render", "a-00005.png", "--size", "33x19", "--samples", "16", "-o", "direct.png")
        np.testing.assert_array_equal(self.pictures("direct.png")[0][0], pixels[5])

        self.video(*circle, "--shard", "2/2", "-o", "b.png")
        (self.folder / "b-00013.png").unlink()
        self.assertIn("9 frames rendered, 5 kept", self.video(*circle, "-o", "b.png"))
        np.testing.assert_array_equal(self.pictures("b-*.png")[0], pixels)

    def test_a_seed_passes_smoothly_through_files_and_bookmarks(self):
        def scene(*options):
            return self.hadal("info", *options).stdout

        (self.folder / "a.toml").write_text(scene("--julia", "-0.8", "0.2"))
        (self.folder / "c.toml").write_text(scene("--center", "0.3", "0"))
        (self.home / "hadal/bookmarks").mkdir(parents=True)
        (self.home / "hadal/bookmarks/b.toml").write_text(scene("--julia", "0", "1") + '[bookmark]\nname = "Dendrite"')
        path = ["--through", "a.toml", "--through", "dendrite", "--through", "c.toml", "--size", "8x8", "--fps", "1"]
        self.video(*path, "--seconds", "41", "-o", "p.png")
        seeds = np.array([complex(*map(float, s["formula"]["julia"])) for s in self.pictures("p-*.png")[1]])
        self.assertEqual(list(seeds[::20]), [-0.8 + 0.2j, 1j, 0.3])
        self.assertLess(np.abs(np.diff(seeds, 2)).max(), 0.02)  # straight legs would turn by 0.09
        self.assert_refused(2, "another formula", *path, "--formula", "celtic", "-o", "q.png")

    def test_bad_input_is_refused_and_leaves_nothing(self):
        for cause, *arguments in [
            ("such as 66x36", "--size", "65x36"),
            ("8192 pixels", "--size", "8194x2"),
            ("2 to 10000000 frames", "--seconds", "0"),
            ("2 to 10000000 frames", "--seconds", "1e30"),
            ("1 to 16 samples", "--samples", "17"),
            ("nothing to dive to", "--zoom", "1"),
            ("--shard", "--shard", "0/2"),
            ("--shard", "--shard", "3/2"),
            ("cannot restart", "--shard", "1/2", "--restart"),
            ("radius", "--circle", "-1"),
            ("within 100", "--circle", "100"),
            ("no file or bookmark", "--through", "nowhere"),
            ("--loop needs", "--loop"),
            (".mp4, .png", "-o", "a.avi"),
            ("cannot write", "-o", "missing/a.mp4"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(2, cause, *DIVE, "-o", "a.mp4", *arguments)
                self.assertEqual(self.names(), [])


if __name__ == "__main__":
    unittest.main()
