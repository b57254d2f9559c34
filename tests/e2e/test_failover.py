"""The explorer goes on with the CPU when its device fails, and with the device when only its memory runs out."""

import os
import signal
from pathlib import Path
from unittest import mock

import test_poster
import test_video_export
from explorer import HADAL, PATIENCE, ExplorerTest, eventually

LOST = "an illegal memory access"
FULL = "out of memory on the GPU"
PLACE = ("--center", "-0.5", "0.3", "--zoom", "2", "--iterations", "30")


class Failover(ExplorerTest):
    def setUp(self):
        super().setUp()
        self.trigger = self.home / "trigger"

    def start_failing(self, *arguments, size=(320, 300)):
        program = str(Path(HADAL).with_name("failing_explorer"))
        with mock.patch.multiple("explorer", HADAL=program, HADAL_ARGS=[]), mock.patch.dict(os.environ, HADAL_ROUTE=""):
            self.start(*PLACE, "--trigger", self.trigger, *arguments, size=size)

    def await_cpu(self, cause):
        self.await_log("presenting: CPU (")
        self.assertRegex(self.log(), rf"Going on with the CPU\. .*{cause}")
        self.assertRegex(self.log(), rf"presenting: CPU \(.*{cause}")
        if self.restarted():
            self.find_window()

    def assert_goes_on_with_room_again(self):
        self.trigger.unlink()
        self.key("plus")
        self.scene_at_rest()
        self.assert_screen_settles_on_a_screenshot()
        self.assertNotIn("Going on with the CPU", self.log())

    def restarted(self):
        return "so Hadal starts again" in self.log()

    def test_without_interop_the_picture_goes_by_a_copy(self):
        self.start_failing(size=(480, 400))
        if "CUDA interop" in self.log():
            self.skipTest("interop works on this display")
        self.assertRegex(self.log(), r"presenting: CUDA and a copy \(.*CUDA.*\)")
        self.key("Tab")
        self.assert_screen_settles_on_a_screenshot(left=0)

    def test_a_lost_device_keeps_the_window_the_place_and_undo(self):
        self.start_failing("--after", 3)
        self.key("plus")
        before = self.screenshot_at_rest()
        self.assertGreater(before.zoom, 2)
        self.trigger.touch()
        self.resize((330, 310))
        self.await_cpu(LOST)
        after = self.screenshot()
        self.assertEqual((after.center, after.zoom), (before.center, before.zoom))
        if self.restarted() and "CUDA interop" in self.log():
            self.skipTest("the place was kept, but this fault took the driver's OpenGL with it")
        self.assertFalse(self.restarted())
        self.assertEqual(int(self.xdotool("search", "--onlyvisible", "--name", "Hadal")), self.window)
        self.key("ctrl+z")
        self.assertEqual(self.screenshot().zoom, 2)
        self.quit()

    def test_a_driver_that_never_answers_is_left_behind_by_a_new_process(self):
        self.start_failing("--stall", "--palette", "ember", "--screenshot-dir", self.home / "--shots 100%")
        self.resize((480, 400))
        self.key("plus")
        before = self.screenshot_at_rest()
        self.trigger.touch()
        self.key("s")
        self.await_cpu(LOST)
        self.assertTrue(self.restarted())
        after = self.screenshot()
        self.assertEqual((after.center, after.zoom, after.size), (before.center, before.zoom, (480, 400)))
        self.assertEqual(after.value("palette", "name"), "Ember")
        self.assertEqual(after.path.parent, self.home / "--shots 100%")
        self.key("Tab")
        self.assert_screen_settles_on_a_screenshot(left=0)
        self.process.terminate()
        self.assertEqual(self.process.wait(PATIENCE), -signal.SIGTERM)

    def test_a_failure_early_on_still_ends_in_the_picture(self):
        self.trigger.touch()
        for fault in (("--after", 0), ("--after", 7)):
            with self.subTest(fault):
                self.start_failing(*fault, size=(480, 400))
                self.await_cpu(LOST)
                self.key("Tab")
                self.assert_screen_settles_on_a_screenshot(left=0)
                self.quit()

    def test_a_poster_reports_that_memory_ran_out_and_leaves_no_file(self):
        self.start_failing("--memory", size=test_poster.SIZE)
        self.key("ctrl+p")
        self.type_into(test_poster.WIDTH, "100000")
        self.type_into(test_poster.FILE, "huge")
        self.click(test_poster.EXPORT)
        eventually(lambda: self.assertIn(self.pictures, self.drafting_in()))
        self.trigger.touch()
        self.await_log(f"huge.png not exported: {FULL}")
        self.assertEqual(list(self.pictures.iterdir()), [])
        self.key("Tab")
        self.assert_goes_on_with_room_again()

    def test_a_card_with_no_room_at_all_says_so_and_recovers(self):
        def await_message(wanted):
            def check():
                self.require_running()
                foot = self.screen()[-70:]
                self.assertEqual((foot[..., 0] > foot[..., 2] + 100).sum() > 20, wanted)  # its red dot

            eventually(check)

        self.trigger.touch()
        self.start_failing("--memory", "--palette", "grey", size=(480, 400))
        self.key("Tab")
        for _ in range(2):  # before the first picture, and after it
            self.trigger.touch()
            self.key("plus")
            await_message(True)
            failures = self.log().count("Screenshot not saved")
            self.key("s")
            self.await_log(f"Screenshot not saved: {FULL}", failures + 1)
            self.assert_goes_on_with_room_again()
            await_message(False)

    def begin_a_video(self, *fault):
        self.start_failing(*fault, size=test_video_export.SIZE)
        self.key("ctrl+e")
        eventually(lambda: self.assertLess(self.screen()[46:50, 330:690].max(), 48))
        for name, value in {"width": "64", "height": "36", "seconds": "9999", "file": "~/film"}.items():
            self.type_into((500, test_video_export.ROWS[name]), value)
        self.click(test_video_export.EXPORT)
        eventually(lambda: self.assertTrue(list(self.home.glob("film.mp4.work/hadal-segment-*"))))

    def test_a_new_process_names_the_video_that_it_left(self):
        self.begin_a_video("--stall")
        self.trigger.touch()
        self.await_cpu(LOST)
        self.assertRegex(self.log().partition("starts again")[2], r"Stopped film\.mp4\. Export it again")

    def test_a_video_says_that_it_ended(self):
        self.begin_a_video()
        self.trigger.touch()
        self.await_cpu(LOST)
        self.assertRegex(self.log(), r"film\.mp4 not exported: .*illegal memory|Stopped film\.mp4\. Export it again")
