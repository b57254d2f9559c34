"""The timeline: keyframes, playing, and the film's file."""

import subprocess
import tomllib
from decimal import Decimal

from explorer import HADAL, ExplorerTest, eventually

SIZE = (800, 600)
TRACK = (296, 419)  # the left edge, and the width for 12 seconds or the whole film
RULER_ROW, CARD_ROW, FIELD_ROW = 476, 512, 552
HOLD, TITLE = (580, FIELD_ROW), (700, FIELD_ROW)
PLACE = ["--center", "-0.745", "0.113", "--zoom", "200"]


def on_track(seconds, row, inset=0):
    return TRACK[0] + round(TRACK[1] * seconds / 12) + inset, row


class Timeline(ExplorerTest):
    def await_film(self, check):
        def read():
            self.require_running()
            path = self.home / ".local/state/hadal/last-film.toml"
            self.assertTrue(path.exists())
            film = tomllib.loads(path.read_text())
            check(film.get("keyframes", []))
            return film

        return eventually(read)

    def await_zooms(self, *zooms):
        return self.await_film(
            lambda keys: self.assertEqual([float(k["scene"]["view"]["zoom"]) for k in keys], list(zooms))
        )

    def start_with_two_keyframes(self):
        self.start(*PLACE, size=SIZE)
        self.key("k")
        self.await_zooms(200)
        self.key("Home")
        eventually(lambda: self.assertLess(self.scene().zoom, 2))
        self.key("k")
        return self.await_zooms(200, 1.5)

    def test_keyframes_are_edited_with_undo_and_outlive_a_crash(self):
        seconds = self.start_with_two_keyframes()["keyframes"][1]["seconds"]
        self.drag(on_track(seconds, CARD_ROW, 20), on_track(seconds + 3, CARD_ROW, 20))
        self.await_film(lambda keys: self.assertAlmostEqual(keys[1]["seconds"], seconds + 3, delta=0.11))
        self.type_into(HOLD, "1,5")
        self.type_into(TITLE, "100%s ##a")
        self.await_film(lambda keys: self.assertEqual((keys[1]["hold"], keys[1]["title"]), (1.5, "100%s ##a")))
        self.key("ctrl+z")
        self.await_film(lambda keys: self.assertEqual((keys[1]["hold"], keys[1]["title"]), (1.5, "")))

        self.key("Prior", "Delete")
        self.await_zooms(1.5)
        self.key("ctrl+z", "Next", "l", "shift+k")
        film = self.await_film(
            lambda keys: self.assertEqual([k["scene"]["look"]["name"] for k in keys], ["Hadal", "Gold Leaf"])
        )
        self.process.kill()
        self.process.wait()

        self.start(size=SIZE)
        self.key("t", "k")
        self.await_film(lambda keys: self.assertEqual((len(keys), keys[:2]), (3, film["keyframes"])))

    def test_scrubbing_and_playing_follow_the_film_and_it_is_exported(self):
        seconds = self.start_with_two_keyframes()["keyframes"][1]["seconds"]
        last = self.scene().zoom
        self.click(on_track(seconds / 2, RULER_ROW))
        self.assertTrue(3 < self.scene().zoom / last < 40)
        self.click(on_track(0, CARD_ROW, 20))
        self.assertAlmostEqual(self.scene().zoom / last, 200 / Decimal("1.5"), places=6)
        self.key("space")
        eventually(lambda: self.assertEqual(self.scene().zoom, last))

        self.key("ctrl+e")
        for row, text in [(154, "64"), (184, "36"), (244, "2"), (334, "film")]:
            self.type_into((600, row), text)
        self.click((600, 400))
        self.await_log(f"film.mp4, {round(2 * seconds)} frames")

    def test_what_is_kept_with_the_timeline_open_is_what_the_guide_shows(self):
        self.start(*PLACE, size=SIZE)
        self.key("k")
        self.await_zooms(200)
        self.assertAlmostEqual(self.screenshot().zoom, 200, places=6)
        self.key("b")
        bookmarks = self.home / ".local/share/hadal/bookmarks"
        eventually(lambda: self.assertTrue(list(bookmarks.glob("*.toml"))))
        stored = tomllib.loads(next(bookmarks.glob("*.toml")).read_text())
        self.assertAlmostEqual(float(stored["view"]["zoom"]), 200, places=6)
        self.key("t")
        self.assertAlmostEqual(self.scene().zoom, 200, places=6)

    def test_a_keyframe_without_a_range_does_not_take_that_of_the_one_before(self):
        def span():
            return tomllib.loads(self.scene().toml)["look"]["range"].get("span", 0)

        def open_film(*zooms):
            keyframe = (
                "[[keyframes]]\nscene.iterations.limit = 300\nscene.view = {re = -0.745, im = 0.113, zoom = %d}\n"
            )
            (self.home / "film.toml").write_text("".join(keyframe % zoom for zoom in zooms))
            self.start(self.home / "film.toml", size=SIZE)
            self.await_log("Opened film.toml")
            eventually(lambda: self.assertGreater(span(), 0))
            return span()

        own = open_film(200)
        self.quit()
        self.assertNotAlmostEqual(open_film(80, 200) / own, 1, delta=0.1)
        self.key("Next")
        eventually(lambda: self.assertAlmostEqual(span() / own, 1, delta=0.05))

    def test_a_film_opens_and_the_one_that_it_replaces_is_kept(self):
        tour = ["video", "--visit", "Seahorse Tail", "--visit", "Dragon Silk", "-o", self.home / "tour.toml"]
        subprocess.run([HADAL, *tour], check=True)
        self.answer_dialogs("tour.toml")
        self.start_with_two_keyframes()
        self.key("ctrl+o")
        self.await_log("Opened tour.toml")
        self.await_film(lambda keys: self.assertEqual(keys[1]["scene"]["formula"].get("julia"), ["-0.8", "0.156"]))
        replaced = self.home / ".local/state/hadal/replaced-film.toml"
        eventually(lambda: self.assertTrue(replaced.exists()))
        self.assertEqual(tomllib.loads(replaced.read_text())["keyframes"][0]["scene"]["view"]["re"], "-0.745")
        self.key("ctrl+z")
        self.await_zooms(200, 1.5)

    def test_shortcuts_in_a_field_follow_the_keyboards_layout(self):
        self.addCleanup(subprocess.run, ["setxkbmap", "us"], env=self.environment())
        subprocess.run(["setxkbmap", "fr"], env=self.environment(), check=True)
        self.start(*PLACE, size=SIZE)
        self.key("k")
        self.await_zooms(200)
        for title in "first", "second":  # Ctrl+A lies where Ctrl+Q does on an American keyboard
            self.type_into(TITLE, title)
            self.await_film(lambda keys, typed=title: self.assertEqual(keys[0]["title"], typed))

    def test_the_dive_of_the_export_dialog_fills_the_timeline(self):
        self.start(*PLACE, size=SIZE)
        self.key("ctrl+e")
        self.scene()
        self.click((680, 364))
        self.assertEqual(self.await_zooms(1.5, 200)["keyframes"][1]["seconds"], 30)
