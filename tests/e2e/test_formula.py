"""Typing a formula."""

import subprocess
import tomllib
from pathlib import Path

import numpy as np
from explorer import HADAL, HADAL_ARGS, ExplorerTest, Screenshot, eventually, read_image, share_differing, size_text

SIZE = (720, 400)
SIDE_BAR = 286
LIMIT = ("--iterations", "40")
FIELD = np.s_[88:160, 368:690]
IN_FIELD = (600, 150)
FIRST_PARAMETER = (200, 180)
TYPE_BUTTON = (245, 95)
MANDELBROT = (80, 95)
LIBRARY_BUTTON = (528, 190)
EDIT_MENU = (157, 15)
LIBRARY_ITEM = (200, 198)
NAME_FIELD = (500, 222)
FIRST_CROSS = (229, 226)
CARDS = [(130, 150), (350, 150), (570, 150)]
LIBRARY = tomllib.loads((Path(__file__).parents[2] / "assets" / "formulas.toml").read_text("utf-8"))["formulas"]
FAILURE = (255, 133, 125)


class FormulaEditor(ExplorerTest):
    def type(self, text):
        self.xdotool("type", "--delay", 1, "--", text)

    def write(self, text):
        """In place of a built-in formula. It leaves the field."""
        self.key("f")
        self.type(text)
        self.key("Escape")

    def formula(self):
        return tomllib.loads(self.scene().toml)["formula"]

    def parameters(self):
        return {each["name"]: tuple(map(float, each["value"])) for each in self.formula()["parameters"]}

    def marked_columns(self):
        return np.flatnonzero((self.screen()[FIELD] == FAILURE).all(axis=2).any(axis=0))

    def test_the_picture_is_that_of_the_command_line(self):
        text = "z^2 + c - prev/2"
        self.start(*LIMIT, size=(240, 160))
        with self.in_one_frame():
            self.write(text)
        shot = self.screenshot()
        self.assertRegex(shot.path.name, r"^formula_\d{4}-")
        fresh = self.home / "fresh.png"
        command = [HADAL, "render", "--formula", text, *LIMIT, "--size", size_text(self.size), "-o", fresh]
        subprocess.run([*command, *HADAL_ARGS], check=True, capture_output=True)
        self.assertEqual(share_differing(shot.pixels, read_image(fresh)), 0)

    def test_the_side_bar_opens_the_editor(self):
        self.start(*LIMIT, size=SIZE)
        with self.in_one_frame():
            self.click(TYPE_BUTTON)
            self.type("z^5 + c")
        self.key("Escape")
        self.assertEqual(self.formula()["text"], "z^5 + c")

    def test_a_mistake_is_marked_and_the_last_good_formula_stays(self):
        self.start(*LIMIT, size=SIZE)
        self.write("z^4 + c)%s%n")
        self.assertEqual(self.formula()["text"], "z^4 + c")
        eventually(lambda: self.assertTrue(3 < len(self.marked_columns()) < 20))
        self.assertGreater(self.marked_columns()[0], 35)
        self.key("f", *["BackSpace"] * 5)
        self.type("/2")
        self.key("Escape")
        self.assertEqual(self.formula()["text"], "z^4 + c/2")
        eventually(lambda: self.assertEqual(len(self.marked_columns()), 0))

    def test_typing_is_one_step_of_undo_and_the_field_follows(self):
        self.start(*LIMIT, size=SIZE)
        built_in = self.formula()
        self.write("z^3 + c")
        self.write(" + 1/8")
        self.assertEqual(self.formula()["text"], "z^3 + c + 1/8")
        self.key("ctrl+z")
        self.assertEqual(self.formula()["text"], "z^3 + c")
        self.key("ctrl+z")
        self.assertEqual(self.formula(), built_in)
        self.key("ctrl+y")
        self.write("/2")
        self.assertEqual(self.formula()["text"], "z^3 + c/2")
        self.click(MANDELBROT)
        self.assertEqual(self.formula(), built_in)

    def test_the_fields_own_undo_does_not_outlast_its_text(self):
        self.start(*LIMIT, size=SIZE)
        self.write("z^3 + c + 1/8 + 1/16 + 1/32 + 1/64 + 1/128")
        self.key("ctrl+z", "f", "ctrl+z", "ctrl+z", "Escape")
        self.assertNotIn("text", self.formula())

    def test_the_fields_own_undo_stays_within_a_shorter_text(self):
        self.start("--formula", "z^3 + c + 1/8 + 1/16 + 1/32 + 1/64 + 1/128", *LIMIT, size=SIZE)
        self.write(" + 1/256")
        self.click(MANDELBROT)
        self.key("f", "ctrl+z", "ctrl+z", "Escape")
        self.assertNotIn("text", self.formula())

    def test_a_parameter_keeps_its_value_until_the_text_gives_another(self):
        self.start(*LIMIT, size=SIZE)
        self.write("z^2 + c*a")
        self.type_into(FIRST_PARAMETER, "0.375")
        self.assertEqual(self.parameters(), {"a": (0.375, 0)})
        self.key("f", "BackSpace")
        self.type("b*a")
        self.key("Escape")
        self.assertEqual(self.formula()["text"], "z^2 + c*b*a")
        self.assertEqual(self.parameters(), {"a": (0.375, 0), "b": (1, 0)})
        self.write("; param a = 2")
        self.assertEqual(self.parameters(), {"a": (2, 0), "b": (1, 0)})

    def assert_shows_entry(self, number):
        entry, scene = LIBRARY[number]["scene"], self.scene()
        self.assertEqual(tomllib.loads(scene.toml)["formula"]["text"], entry["formula"]["text"])
        self.assertEqual(scene.value("look", "name"), entry["look"]["name"])
        # The entry's view, at 4 by 3, fills the width that the side bar leaves.
        re, im, zoom = (float(entry["view"][key]) for key in ("re", "im", "zoom"))
        pixel = float(scene.pixel_size())
        self.assertAlmostEqual((re - float(scene.center[0])) / pixel, SIDE_BAR / 2, delta=1)
        self.assertAlmostEqual((im - float(scene.center[1])) / pixel, 0, delta=1)
        self.assertAlmostEqual(4 / zoom / pixel, (SIZE[0] - SIDE_BAR) * 3 / 4, delta=2)

    def await_cards(self):
        """A card without its picture is one flat colour, and so is the dialog above the cards."""
        eventually(lambda: self.assertLess(self.screen()[46:50, 30:600].max(), 48))
        for x, y in CARDS:
            card = np.s_[y - 40 : y + 40, x - 60 : x + 60, 0]
            eventually(lambda card=card: self.assertGreater(self.screen()[card].std(), 15))

    def open_library(self):
        self.click(EDIT_MENU)
        self.click(LIBRARY_ITEM)
        self.await_cards()

    def test_the_library_shows_pictures_and_a_click_is_one_step_of_undo(self):
        self.start(*LIMIT, size=SIZE)
        before = self.scene()
        self.open_library()
        self.click(CARDS[1])
        self.assert_shows_entry(1)
        self.key("ctrl+z")
        after = self.scene()
        self.assertEqual(after.value("formula", "name"), "mandelbrot")
        self.assertEqual((after.zoom, after.value("look", "name")), (before.zoom, before.value("look", "name")))

    def test_a_formula_of_the_library_has_its_own_home_and_can_be_edited(self):
        self.start(*LIMIT, size=SIZE)
        self.key("f", "Escape")
        self.click(LIBRARY_BUTTON)
        self.await_cards()
        self.click(CARDS[2])
        self.assert_shows_entry(2)
        home = self.scene().zoom
        self.wheel((330, 300), 2)
        self.assertNotEqual(self.scene_at_rest().zoom, home)
        self.key("Home")
        self.assert_shows_entry(2)
        self.click(IN_FIELD)
        self.type("/2")
        self.key("Escape")
        self.assertEqual(self.formula()["text"], LIBRARY[2]["scene"]["formula"]["text"] + "/2")
        self.assertEqual(self.scene().zoom, home)

    def test_a_saved_formula_comes_first_is_found_by_name_and_is_kept_when_removed(self):
        self.start(*LIMIT, size=SIZE)
        self.write("z^3 + c/2 + z/4")
        self.type_into(NAME_FIELD, "My 100%s ##one")
        self.await_log("The formula 'My 100%s ##one' is now in the library")
        self.quit()
        command = [HADAL, "render", "--formula", "my 100%s ##ONE", "--size", "8x8", "-o", self.home / "own.png"]
        subprocess.run(command, check=True, capture_output=True, env=self.environment())
        self.assertIn("z^3 + c/2 + z/4", Screenshot(self.home / "own.png").toml)

        self.start(*LIMIT, size=SIZE)
        self.open_library()
        self.click(CARDS[0])
        self.assertEqual(self.formula()["text"], "z^3 + c/2 + z/4")
        self.open_library()
        self.click(FIRST_CROSS)
        self.await_log("Moved the formula")
        folder = self.home / ".local/share/hadal/formulas"
        self.assertEqual(list(folder.rglob("*.toml")), [folder / "deleted/My-100-s-one.toml"])

    def test_the_autopilot_stops_at_the_deepest_zoom(self):
        chance = self.home / "chance.frm"
        chance.write_text("Chance { z = 0: z = z*z + pixel + rand/1e20, |z| <= 4 }")
        self.start("--formula", chance, "--center", 0, 1, "--zoom", "9e9", size=(160, 120))
        self.key("space")
        eventually(lambda: self.assertGreater(self.scene().zoom, 9.7e9))
        self.assertLessEqual(self.scene_at_rest().zoom, 10**10)

    def test_the_wheel_goes_on_past_doubles(self):
        # At -1 the root is i above the cut and -i below, and the set has detail at every depth round both.
        place = ("--formula", "start z = 0; z^2 + sqrt(c)", "--center", -1, 0, "--zoom", "1e9", "--iterations", 300)
        self.start(*place, size=(201, 301))  # so that a pixel lies on the centre
        self.key("Tab")
        self.wheel((100, 150), 60)
        shot = self.screenshot_at_rest()
        self.assertGreater(shot.zoom, 1e14)
        self.assertNotIn("zooms only", self.log())
        for half in np.array_split(shot.pixels, 2):
            self.assertGreater(len(np.unique(half.reshape(-1, half.shape[-1]), axis=0)), 200)
        self.assert_screen_settles_on_a_screenshot()
