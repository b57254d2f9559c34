"""Typed colourings in the Layers panel: the library, editor, sliders and handles. Also imported gradients."""

import tomllib

import numpy as np
from explorer import ExplorerTest, eventually
from test_composing import pixel_of

SIZE = (1200, 700)
FAILURE = (255, 133, 125)
# In the Layers panel, with one layer.
ADD, FROM_LIBRARY, TYPE_ONE = (965, 124), (965, 382), (965, 404)
EDIT_TEXT = (1080, 318)
FIRST_VALUE = (1150, 348)
# In the library.
FIND, FIRST_CARD = (400, 95), (130, 175)
FREE_MIDDLE = (600, 351)
TRAP = "param centre = 0.5i; param size = 0.5; param angle = 0; if |z - centre| < size then value angle end"


class Colourings(ExplorerTest):
    def open_with(self, layer, *arguments):
        scene = self.home / "scene.toml"
        scene.write_text(
            f"iterations.limit = 30\npalette.stops = [[0, '#000'], [0.5, '#0f0']]\nlook.layers = [{layer}]"
        )
        self.start(scene, "--center", 0, 0, *arguments, size=SIZE)
        self.key("ctrl+l")

    def layers(self):
        return tomllib.loads(self.scene().toml)["look"]["layers"]

    def parameters(self):
        return {one["name"]: complex(*map(float, one["value"])) for one in self.layers()[0]["parameters"]}

    def choose_from_library(self, name):
        self.type_into(FIND, name)
        x, y = FIRST_CARD
        eventually(lambda: self.assertGreater(self.screen()[y - 40 : y + 40, x - 80 : x + 80, 1].std(), 10))
        self.click(FIRST_CARD)

    def test_the_library_gives_a_layer_and_a_mask_with_undo(self):
        self.open_with("{ colouring = 'count' }", "--zoom", 1)
        self.click(ADD)
        self.click(FROM_LIBRARY)
        self.choose_from_library("curva")
        self.assertEqual([layer.get("name") for layer in self.layers()], [None, "Curvature"])
        mask = (1080, 446)
        self.click(mask)
        self.click((mask[0], mask[1] - 54))  # this menu opens upwards
        self.choose_from_library("pearls")
        self.assertIn("Lit spheres", self.layers()[1]["mask"]["text"])
        self.key("ctrl+z")
        self.assertNotIn("mask", self.layers()[1])
        self.key("ctrl+z")
        self.assertEqual(len(self.layers()), 1)

    def test_the_picture_follows_the_text_and_its_sliders_and_outlasts_a_mistake(self):
        def await_green(wanted):
            eventually(lambda: self.assertEqual(self.screen()[560, 850, 1] > 200, wanted))

        first = "param k = 0  # 0 to 0.1\\nvalue k"
        self.open_with(f'{{ text = "{first}" }}', "--zoom", 1)
        await_green(False)
        self.type_into(FIRST_VALUE, "0,5")
        await_green(True)
        self.click(EDIT_TEXT)
        self.xdotool("type", "--delay", 1, "/100 )")
        await_green(False)
        eventually(lambda: self.assertTrue(np.all(self.screen()[40:220, 450:900] == FAILURE, axis=2).any()))
        self.key("Escape")
        self.assertEqual((self.layers()[0]["text"][-12:], self.parameters()), ("value k/100 ", {"k": 0.5}))
        self.key("ctrl+z")
        await_green(True)
        self.click(ADD)
        self.click(TYPE_ONE)
        self.key("ctrl+a")
        self.xdotool("type", "--delay", 1, "turns 1")
        await_green(False)

    def test_a_trap_is_moved_sized_and_turned_on_its_own_points(self):
        self.open_with(f"{{ text = '{TRAP}' }}", "--zoom", 1)
        before = self.scene()
        self.drag(pixel_of(before, "0", "0.5"), pixel_of(before, "-0.4", "-0.2"))
        self.drag(pixel_of(before, "0.1", "-0.2"), pixel_of(before, "-0.4", "0.8"))
        centre, size, angle = self.parameters().values()
        np.testing.assert_allclose((centre, size, angle / 100), (-0.4 - 0.2j, 1, 0.9), atol=0.02)
        self.assertEqual(self.scene().center, before.center)
        self.key("ctrl+z")
        self.assertEqual(self.parameters(), {"centre": centre, "size": 0.5, "angle": 0})
        self.key("ctrl+l")
        self.drag(pixel_of(before, "-0.4", "-0.2"), FREE_MIDDLE)
        self.assertEqual(self.parameters()["centre"], centre)

    def test_an_imported_gradient_is_transparent_only_as_a_layers_own(self):
        (self.home / "fade.ggr").write_text("GIMP Gradient\n1\n0 0.5 1 1 0 0 0.25 1 0 0 0.25 0 0\n")
        self.answer_dialogs("fade.ggr", "fade.ggr")
        self.open_with("{ colouring = 'count', gradient.palette.stops = [[0, '#00f']] }")
        self.key("ctrl+o")
        self.await_log("Opened fade.ggr")
        self.assertNotIn("Left out", self.log())
        self.key("ctrl+l", "ctrl+o")
        self.await_log("Left out: transparency")
        scene = tomllib.loads(self.scene().toml)
        self.assertEqual(scene["look"]["layers"][0]["gradient"]["palette"]["stops"][0], [0, "#ff0000", 0.25])
        self.assertEqual(scene["palette"]["stops"][0], [0, "#ff0000"])

    def test_at_depth_the_handles_lie_in_a_plane_over_the_picture(self):
        self.open_with(f"{{ text = '{TRAP}' }}", "--zoom", "1e40")
        (x, y), unit = FREE_MIDDLE, 149
        self.drag((x, y - unit // 2), (x + unit, y))
        self.assertAlmostEqual(self.parameters()["centre"], 1, delta=0.02)
        self.assertEqual(self.scene().center, (0, 0))
