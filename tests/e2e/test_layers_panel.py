"""The Layers panel, the range's lock and the gradient editor's probe, worked by mouse and keyboard."""

import subprocess
import tomllib

import numpy as np
from explorer import HADAL, ExplorerTest, eventually

SIZE = (1200, 700)
# In the Layers panel, with two layers.
LOOK_NAME = (1000, 94)
ADD, DUPLICATE, UP, DOWN, DELETE = ((x, 124) for x in (965, 1045, 1104, 1134, 1164))
TOP_ROW, TOP_CHECK = (1040, 158), (1160, 158)
ROW_HEIGHT = 38
ACCENT = (104, 205, 235)  # of a tick
FIRST_ITEM, ITEM_HEIGHT = 155, 22
NAME, BLEND, OPACITY, OWN = (1080, 236), (1080, 266), (1053, 296), (1082, 386)
# In the side bar and the gradient editor.
LOOK_HEADER, PALETTE_HEADER, LOCK = (150, 230), (150, 262), (36, 484)
HEADING, BAR_LEFT, BAR_RIGHT, BAR_Y, STOP_OPACITY = (600, 64), 316, 800, 98, (560, 322)


def moved(position, right=0, down=0):
    return position[0] + right, position[1] + down


class Layers(ExplorerTest):
    def setUp(self):
        super().setUp()
        scene = self.home / "plain.toml"
        stops = "[0, '#000'], [1, '#fff']"
        scene.write_text(f"iterations.limit = 60\nlook.curve = 'logarithmic'\npalette.stops = [{stops}]")
        self.start(scene, size=SIZE)
        eventually(self.settled_range)

    def settled_range(self):
        found = self.look()["range"]
        self.assertIn("span", found)
        return found

    def look(self):
        return tomllib.loads(self.scene().toml)["look"]

    def stack(self):
        return [layer.get("name", layer["colouring"]) for layer in self.look().get("layers", [])]

    def test_layers_are_named_added_moved_hidden_and_deleted_with_undo(self):
        self.key("ctrl+l")
        self.type_into(NAME, "50%s ##a")
        self.click(ADD)
        self.click((ADD[0], FIRST_ITEM + 4 * ITEM_HEIGHT))
        stacks = [["50%s ##a", "relief", "roots"]]
        self.assertEqual(self.stack(), stacks[-1])
        for button, wanted in (
            (UP, ["50%s ##a", "roots", "relief"]),
            (DUPLICATE, ["50%s ##a", "roots", "relief", "relief"]),
            (moved(TOP_ROW, down=2 * ROW_HEIGHT), None),
            (DOWN, ["roots", "50%s ##a", "relief", "relief"]),
            (DELETE, ["50%s ##a", "relief", "relief"]),
        ):
            self.click(button)
            stacks += [wanted] if wanted else []
            self.assertEqual(self.stack(), stacks[-1])
        self.click(TOP_CHECK)
        self.assertEqual([layer["visible"] for layer in self.look()["layers"]], [True, True, False])
        for wanted in reversed(stacks):
            self.key("ctrl+z")
            self.assertEqual(self.stack(), wanted)

    def test_a_layer_gets_a_blend_and_a_gradient_and_the_look_is_saved(self):
        self.key("ctrl+l")
        for control in (BLEND, moved(BLEND, down=31 + 2 * ITEM_HEIGHT), OPACITY, OWN):
            self.click(control)
        self.key("p", "e")
        self.click(STOP_OPACITY)
        self.type_into(LOOK_NAME, "Mine")
        self.await_log("The Look 'Mine' is now in the list")
        scene = tomllib.loads(self.scene().toml)
        layer = scene["look"]["layers"][0]
        self.assertEqual((layer["blend"], layer["gradient"]["palette"]["name"]), ("screen", "Hadal"))
        self.assertAlmostEqual(layer["opacity"], 0.5, delta=0.1)
        self.assertAlmostEqual(layer["gradient"]["palette"]["stops"][0][2], 0.5, delta=0.1)
        self.assertEqual((scene["palette"]["name"], scene["look"]["range"]["automatic"]), ("Custom", False))
        saved = subprocess.check_output([HADAL, "info", "--look", "mine"], env=self.environment(), text=True)
        self.assertEqual(tomllib.loads(saved)["look"], scene["look"] | {"range": {"automatic": True}})
        self.key("l", "shift+l")
        self.assertEqual(self.look()["layers"], scene["look"]["layers"])
        self.click((150, 424))
        self.await_log("Moved the Look 'Mine'")
        self.assertEqual([path.parent.name for path in self.home.rglob("Mine.toml")], ["deleted"])

    def test_escape_closes_the_panel(self):
        def await_panel(showing):
            eventually(
                lambda: self.assertEqual((self.screen()[146:170, 1148:1172] == ACCENT).all(axis=2).any(), showing)
            )

        self.key("ctrl+l")
        await_panel(True)
        self.key("Escape")
        await_panel(False)

    def test_editing_locks_the_range_and_choosing_does_not(self):
        self.key("p")
        before = eventually(self.settled_range)
        self.assertTrue(before["automatic"])
        self.key("e")
        self.click((500, BAR_Y))
        self.wheel((700, 560), 6)
        self.scene_at_rest()
        self.assertEqual(self.look()["range"], before | {"automatic": False})
        for control in (LOOK_HEADER, PALETTE_HEADER, LOCK):
            self.click(control)
        self.assertTrue(self.look()["range"]["automatic"])

    def test_the_editor_moves_and_marks_the_colour_that_is_clicked(self):
        place, shift = (470, 150), (200, 250)
        grey = self.screenshot().pixels[place[1], place[0]].astype(int)
        self.key("e")
        self.drag(HEADING, moved(HEADING, *shift))
        self.click(place)

        def check():
            bar = self.screen()[BAR_Y + shift[1], BAR_LEFT + shift[0] : BAR_RIGHT + shift[0] - 40].astype(int)
            (mark,) = np.nonzero(bar.min(axis=1) > 250)
            self.assertIn(len(mark), (1, 2, 3))
            np.testing.assert_allclose((bar[mark[0] - 4] + bar[mark[-1] + 4]) / 2, grey, atol=3)

        self.assertGreater(grey[0], 20)
        eventually(check)
