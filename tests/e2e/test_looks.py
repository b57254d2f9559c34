"""Looks, palettes and the gradient editor, worked by mouse and keyboard."""

import re
import subprocess

from explorer import HADAL, ExplorerTest, Scene, eventually, share_differing

SIZE = (860, 640)
RIGHT_OF_PANELS = 290

# Where the controls lie at the start.
LOOK_HEADER = (150, 230)
SECOND_LOOK = (98, 260)
# With the Look panel closed, and then the colouring panel open.
COLOURING_HEADER = (150, 294)
HISTOGRAM = (230, 322)
BANDS = (30, 352)
LOG_OF_BANDS = (230, 322)
RELIEF_SLIDER = (180, 412)
LIGHT = (120, 492)
# Or the palette panel.
PALETTE_HEADER = (150, 262)
REMOVE = (150, 540)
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

    def saved_palette(self, name):
        command = [HADAL, "info", "--palette", name]
        return Scene(subprocess.check_output(command, env=self.environment(), text=True), SIZE)

    def test_a_click_or_a_key_picks_a_look_or_a_palette(self):
        self.start_plain()
        before = self.screenshot()
        self.click(SECOND_LOOK)
        second = self.screenshot()
        self.assertEqual(second.value("look", "name"), "Gold Leaf")
        self.assertEqual((second.center, second.zoom), (before.center, before.zoom))
        self.assertGreater(share_differing(second.pixels, before.pixels), 0.5)
        self.key("l", "l", "shift+l", "p", "p", "shift+p")
        third = self.scene()
        self.assertEqual(third.value("look", "name"), "Porcelain")
        self.assertEqual(third.value("palette", "name"), "Dusk")

    def test_bands_and_their_scale(self):
        self.start_plain()
        for control in (LOOK_HEADER, COLOURING_HEADER, BANDS, LOG_OF_BANDS):
            self.click(control)
        scene = self.scene()
        self.assertEqual(scene.value("look", "curve"), "bands")
        self.assertIn("logmap = 1,", scene.value("look", "bands"))
        self.click(BANDS)
        self.assertIn("format = 1", self.scene().toml)

    def test_the_curve_the_relief_and_its_light(self):
        self.start_plain()
        for control in (LOOK_HEADER, COLOURING_HEADER, HISTOGRAM, RELIEF_SLIDER):
            self.click(control)
        self.drag(LIGHT, (LIGHT[0] + 100, LIGHT[1]))
        scene = self.scene()
        self.assertEqual(scene.value("look", "curve"), "histogram")
        self.assertRegex(scene.value("look", "relief"), r"depth = 0\.\d+, light_angle = (\d|35\d), light_height = 5,")

    def test_stops_are_added_dragged_recoloured_and_deleted(self):
        self.start_plain()
        self.key("e")
        self.click(on_bar(0.25, BAR_Y))
        self.drag(on_bar(0.25, HANDLE_Y), on_bar(0.75, HANDLE_Y))
        self.click(PICKER)
        scene = self.scene()
        black, white, (position, color) = stops_of(scene)
        self.assertEqual((black, white), ((0, "000000"), (0.5, "ffffff")))
        self.assertAlmostEqual(position, 0.75, delta=0.01)
        self.assertNotEqual(color[:2], color[4:])
        self.key("Delete", "Delete", "Delete")
        self.type_into(NAME_FIELD, "One")
        self.await_log("The palette 'One' is now in the list")
        self.assertEqual(stops_of(self.saved_palette("One")), [black])
        self.key("Escape")
        scene = self.scene()
        self.assertEqual(stops_of(scene), [black])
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
        self.assertEqual(len(stops_of(self.saved_palette("50%s ##a/b"))), 1001)
        self.assertEqual(damaged.read_text(), "[palette")
        self.key("n", "shift+p")
        self.assertEqual(self.scene().value("palette", "name"), "50%s ##a/b")

    def test_a_palette_is_removed_from_the_list_and_its_file_is_kept(self):
        folder = self.home / ".local/share/hadal/palettes"
        (folder / "deleted").mkdir(parents=True)
        files = {"a.toml": "#f00", "b.toml": "#0f0", "deleted/b.toml": "#00f"}
        for name, color in files.items():
            (folder / name).write_text(f"palette = {{ name = 'Twin', stops = [[0, '{color}']] }}")
        self.start_plain()
        for control in (LOOK_HEADER, PALETTE_HEADER):
            self.click(control)
        self.key("shift+p")
        self.click(REMOVE)
        self.await_log("Moved the palette 'Twin 2'")
        self.assertEqual(stops_of(self.scene()), [(0, "00ff00")])
        left = {str(path.relative_to(folder)): re.findall("#...", path.read_text()) for path in folder.rglob("*.toml")}
        self.assertEqual(left, {"a.toml": ["#f00"], "deleted/b.toml": ["#00f"], "deleted/b-2.toml": ["#0f0"]})
        self.key("shift+p")
        self.assertEqual(stops_of(self.scene()), [(0, "ff0000")])

    def test_cycling_runs_by_itself_and_stays_where_it_stops(self):
        self.start_plain()
        self.key("Tab")
        before = self.screenshot()
        self.key("c")
        eventually(lambda: self.assertGreater(share_differing(self.screen(), before.pixels, 10), 0.3))
        self.key("c")
        after = self.scene()
        self.assertGreater(after.number("look", "offset"), 0)
        self.assert_screen_settles_on_a_screenshot()
