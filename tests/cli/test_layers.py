"""Stacks of layers, against the same pictures put together from their parts."""

import tomllib
import unittest

import numpy as np
from program import ProgramCase

PLACE = """view = { re = "-0.1", im = "0.96", zoom = 16 }
iterations.limit = 300
palette = { inside = "#102030", stops = [[0, "#204080"], [0.5, "#e0c060"]] }
look.range = { start = 5, span = 6, octaves = 3 }
"""
RAMP = "gradient.palette.stops = [[0, '#000'], [1, '#fff']]"
RED = "gradient.palette.stops = [[0, '#f00']]"
COUNT = "colouring = 'count'"


def light_of(pixels):
    level = pixels / 255
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def stack(*layers):
    return PLACE + "look.layers = [" + ", ".join(f"{{ {layer} }}" for layer in layers) + "]\n"


class Layers(ProgramCase):
    def file_of(self, text):
        (self.folder / "scene.toml").write_text(text)
        return "scene.toml"

    def light(self, text, samples=1):
        return light_of(self.pixels("out.png", self.file_of(text), "--size", "64x48", "--samples", str(samples)))

    def counts(self, text):
        return np.load(self.render("out.npy", self.file_of(text), "--size", "64x48"))

    def test_each_colouring_blends_in_linear_light_at_its_opacity(self):
        below = self.light(stack(COUNT))
        outside = np.isfinite(self.counts(PLACE))
        self.assertGreater(outside.mean(), 0.4)
        for colouring in ("count", "stripes", "trap", "relief", "filaments"):
            with self.subTest(colouring):
                layer = f"colouring = '{colouring}', {RAMP}"
                above = self.light(stack(layer))
                self.assertGreater(np.sqrt(above[outside]).std(), 0.01)
                both = self.light(stack(COUNT, f"{layer}, blend = 'difference', opacity = 0.75"))
                wanted = below / 4 + np.abs(below - above) * 0.75
                self.assertLess(np.abs(both - wanted)[outside].max(), 0.02)
                np.testing.assert_array_equal(both[~outside], below[~outside])

    def test_layers_blend_before_antialiasing(self):
        # Fine bands times their negative are black at every sample, though each is grey once it is averaged.
        stops = "[[0, '#000'], [0.5, '#000'], [0.5, '#fff'], [1, '#fff']]"
        bands, negative = (
            f"{COUNT}, gradient = {{ density = 300, offset = {offset}, palette.stops = {stops} }}"
            for offset in (0, 0.5)
        )
        self.assertGreater((self.light(stack(bands), 16) * self.light(stack(negative), 16)).mean(), 0.1)
        self.assertLess(self.light(stack(bands, negative + ", blend = 'multiply'"), 16).mean(), 0.005)

    def test_a_hidden_layer_and_a_clear_stop_change_nothing_and_opacities_multiply(self):
        below = self.light(stack(COUNT))
        for layer in (f"{RED}, visible = false", "gradient.palette.stops = [[0, '#f00', 0]]"):
            np.testing.assert_array_equal(self.light(stack(COUNT, f"{COUNT}, {layer}")), below)
        both = self.light(stack(COUNT, f"{COUNT}, opacity = 0.5, gradient.palette.stops = [[0, '#f00', 0.5]]"))
        outside = np.isfinite(self.counts(PLACE))
        self.assertLess(np.abs(both - (below * 0.75 + [0.25, 0, 0]))[outside].max(), 0.02)

    def test_a_mask_shows_a_layer_on_one_side_of_its_values(self):
        counts = self.counts(PLACE)
        place = np.log2(1 + np.abs(counts - 5) / 6) / 3
        low, high = place < 0.29, np.isfinite(counts) & (place > 0.41)
        self.assertGreater(min(low.sum(), high.sum()), 200)
        below = self.light(stack(COUNT))
        for ends, shown, hidden in (("from = 0.3, to = 0.4", high, low), ("from = 0.4, to = 0.3", low, high)):
            both = self.light(stack(COUNT, f"{COUNT}, {RED}, mask = {{ {COUNT}, {ends} }}"))
            np.testing.assert_array_equal(both[hidden], below[hidden])
            self.assertTrue((both[shown] == [1, 0, 0]).all())

    def test_a_cycle_takes_its_number_of_iterations_whatever_the_range(self):
        halves = "palette.stops = [[0, '#000'], [0.5, '#000'], [0.5, '#fff'], [1, '#fff']]"
        for iterations in (1, 7.5, 60):
            text = PLACE.replace(PLACE.splitlines()[2], halves)
            text += f"look.curve = 'cycle'\nlook.density = 3\nlook.cycle.iterations = {iterations}"
            counts = self.counts(text)
            turns = np.where(np.isfinite(counts), counts, 0) / iterations % 1
            clear = np.abs(turns % 0.5 - 0.25) < 0.24
            self.assertGreater(clear.sum(), 1000)
            np.testing.assert_array_equal(self.light(text)[clear][:, 0], turns[clear] > 0.5)

    def test_highlights_do_not_clip(self):
        text = PLACE.replace("#204080", "#d0d0d0").replace("#e0c060", "#d0d0d0")
        light = self.light(text + "look.relief = { depth = 1, gloss = 1, light_height = 20 }")
        self.assertGreater((light > 0.9).mean(), 0.05)
        self.assertLess(light.max(), 1)

    def test_a_stack_reads_back_and_only_it_needs_format_2(self):
        layer = {
            "name": 'a "b" %s',
            "colouring": "relief",
            "blend": "soft-light",
            "visible": False,
            "gloss": 0.25,
            "mask": {"colouring": "trap", "to": 0.1},
        }
        text = stack(
            f"{COUNT}, gradient = {{ curve = 'cycle', iterations = 9, palette.stops = [[0.5, '#f00', 0.25]] }}",
            "NAME = 'a \"b\" %s', colouring = 'Relief', blend = 'Soft Light', visible = false, gloss = '0.25', "
            "mask = { colouring = 'trap', to = 0.1 }",
        )
        written = self.output_of("info", self.file_of(text))
        scene = tomllib.loads(written)
        self.assertEqual(scene["format"], 2)
        self.assertEqual(scene["look"]["layers"][1], layer)
        gradient = scene["look"]["layers"][0]["gradient"]
        self.assertEqual((gradient["iterations"], gradient["palette"]["stops"]), (9, [[0.5, "#ff0000", 0.25]]))
        self.assertEqual(self.output_of("info", self.file_of(written)), written)
        basic = stack(COUNT, "colouring = 'roots'", "colouring = 'relief'")
        self.assertEqual(tomllib.loads(self.output_of("info", self.file_of(basic)))["format"], 1)

    def test_a_wrong_layer_is_refused_by_its_cause(self):
        for layers, cause in (
            ([f"{COUNT}, opacity = 1.5"], "opacity must be from 0 to 1"),
            ([f"{COUNT}, blend = 'mud'"], "unknown blend 'mud'"),
            ([f"{COUNT}, opasity = 1"], "opasity"),
            (["opacity = 1"], "'colouring' is missing"),
            ([f"{COUNT}, mask = {{ {COUNT}, to = nan }}"], "end of a mask"),
            ([f"{COUNT}, gradient.palette.stops = [[0, '#000', 2]]"], "stop's opacity"),
            ([COUNT] * 13, "1 to 12"),
            ([], "1 to 12"),
        ):
            with self.subTest(cause):
                self.assert_fails(self.hadal("info", self.file_of(stack(*layers))), 2, cause, ["scene.toml"])

    def test_own_looks_are_found_by_name(self):
        folder = self.home / "hadal/looks"
        folder.mkdir(parents=True)
        (folder / "Mine.toml").write_text(stack(f"{COUNT}, name = 'Only'"))
        (folder / "broken.toml").write_text("[look")
        look = tomllib.loads(self.output_of("info", "--look", "mine"))["look"]
        self.assertEqual((look["name"], look["layers"][0]["name"], look["range"]["automatic"]), ("Mine", "Only", True))
        self.assertIn("broken.toml", self.hadal("info", "--look", "broken").stderr)


if __name__ == "__main__":
    unittest.main()
