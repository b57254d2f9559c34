"""Looks, palettes and the gradient editor, worked by mouse and keyboard."""

import re
import subprocess

from explorer import HADAL, ExplorerTest, eventually, share_differing

SIZE = (860, 640)
RIGHT_OF_PANELS = 290

# Where the controls lie at the start.
LOOK_HEADER = (150, 230)
SECOND_LOOK = (118, 266)
# With the Look panel closed, and then the colouring panel open.
COLOURING_HEADER = (150, 294)
HISTOGRAM = (230, 322)
RELIEF_SLIDER = (180, 382)
LIGHT = (120, 462)
# In the gradient editor.
BAR_LEFT, BAR_RIGHT = 316, 800
BAR_Y, HANDLE_Y = 98, 128
PICKER = (420, 160)
NAME_FIELD = (560, 272)


def stops_of(shot):
    return [(float(at), color) for at, color in re.findall(r'^    \[(.*), "#(.*)"\],$', shot.toml, re.MULTILINE)]


def on_bar(position, y):
    return round(BAR_LEFT + position * (BAR_RIGHT - BAR_LEFT)), y


class Looks(ExplorerTest):
    def start_plain(self, stops='[0, "#000"], [0.5, "#fff"]'):
        scene = self.home / "plain.toml"
        scene.write_text(f"iterations.limit = 60\nlook.curve = 'logarithmic'\npalette.stops = [{stops}]")
        self.start(scene, size=SIZE)

    def drag(self, start, end):
        self.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def test_a_click_or_a_key_picks_a_look_or_a_palette(self):
        self.start_plain()
        before = self.screenshot()
        self.click(SECOND_LOOK)
        second = self.screenshot()
        self.assertEqual(second.value("look", "name"), "Gold Leaf")
        self.assertEqual((second.center, second.zoom), (before.center, before.zoom))
        self.assertGreater(share_differing(second.pixels, before.pixels), 0.5)
        self.key("l", "l", "shift+l", "p", "p", "shift+p")
        third = self.screenshot()
        self.assertEqual(third.value("look", "name"), "Porcelain")
        self.assertEqual(third.value("palette", "name"), "Dusk")

    def test_the_curve_the_relief_and_its_light(self):
        self.start_plain()
        for control in (LOOK_HEADER, COLOURING_HEADER, HISTOGRAM, RELIEF_SLIDER):
            self.click(control)
        self.drag(LIGHT, (LIGHT[0] + 100, LIGHT[1]))
        shot = self.screenshot()
        self.assertEqual(shot.value("look", "curve"), "histogram")
        self.assertRegex(shot.value("look", "relief"), r"depth = 0\.\d+, light_angle = (\d|35\d), light_height = 5,")

    def test_stops_are_added_dragged_recoloured_and_deleted(self):
        self.start_plain()
        self.key("e")
        self.click(on_bar(0.25, BAR_Y))
        self.drag(on_bar(0.25, HANDLE_Y), on_bar(0.75, HANDLE_Y))
        self.click(PICKER)
        shot = self.screenshot()
        black, white, (position, color) = stops_of(shot)
        self.assertEqual((black, white), ((0, "000000"), (0.5, "ffffff")))
        self.assertAlmostEqual(position, 0.75, delta=0.01)
        self.assertNotEqual(color[:2], color[4:])
        self.key("Delete", "Delete", "Delete", "Escape")
        shot = self.screenshot()
        self.assertEqual(stops_of(shot), [black])
        self.assert_screen_settles_on_a_screenshot(RIGHT_OF_PANELS)

    def test_a_thousand_stops_are_saved_beside_a_damaged_file(self):
        damaged = self.home / ".local/share/hadal/palettes/damaged.toml"
        damaged.parent.mkdir(parents=True)
        damaged.write_text("[palette")
        self.start_plain(", ".join(f'[{i / 1000}, "#{i:03x}"]' for i in range(1000)))
        self.await_log("damaged.toml: line 1")
        self.key("e")
        self.click(on_bar(0.3, BAR_Y))
        self.type_into(NAME_FIELD, "50%s ##a/b")
        self.await_log("The palette '50%s ##a/b' is now in the list")
        command = [HADAL, "info", "--palette", "50%s ##a/b"]
        scene = subprocess.run(command, env=self.environment(), check=True, capture_output=True, text=True).stdout
        self.assertEqual(scene.count('"],\n'), 1001)
        self.assertEqual(damaged.read_text(), "[palette")
        self.key("n", "shift+p")
        self.assertEqual(self.screenshot().value("palette", "name"), "50%s ##a/b")

    def test_cycling_runs_by_itself_and_stays_where_it_stops(self):
        self.start_plain()
        self.key("Tab")
        before = self.screenshot()
        self.key("c")
        eventually(lambda: self.assertGreater(share_differing(self.screen(), before.pixels, 10), 0.3))
        self.key("c")
        after = self.screenshot()
        self.assertGreater(after.number("look", "offset"), 0)
        self.assert_screen_settles_on_a_screenshot()
