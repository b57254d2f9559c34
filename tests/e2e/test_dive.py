"""`hadal bench --dive` and `--preview`."""

import json
import subprocess
from decimal import Decimal

import numpy as np
from explorer import HADAL, HADAL_ARGS, ExplorerTest

SIZE = ("--size", "160x120")
SCENES = [
    {"name": "seahorse", "re": "-0.745", "im": "0.113", "zoom": "200", "iterations": 100000},
    {"name": "dendrite", "re": "0", "im": "1", "zoom": "1e320", "iterations": 5000},
]


class Dive(ExplorerTest):
    def hadal(self, *arguments):
        command = [HADAL, *map(str, arguments), *SIZE, *HADAL_ARGS]
        return subprocess.run(command, env=self.environment(), cwd=self.home, capture_output=True, text=True)

    def bench(self, *arguments):
        (self.home / "scenes.json").write_text(json.dumps(SCENES))
        return self.hadal("bench", "scenes.json", "--json", "out.json", *arguments)

    def dive(self, *arguments):
        done = self.bench("--dive", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("paced to at most 60", done.stdout)
        return json.loads((self.home / "out.json").read_text())

    def assert_view(self, view, expected):
        for key in ("re", "im", "zoom"):
            self.assertEqual(Decimal(view[key]), Decimal(expected[key]), key)

    def escapes(self, scene, limit):
        place = ("--center", scene["re"], scene["im"], "--zoom", scene["zoom"])
        self.assertEqual(self.hadal("render", *place, "--iterations", limit, "-o", "counts.npy").returncode, 0)
        return np.isfinite(np.load(self.home / "counts.npy"))

    def test_it_goes_from_home_to_the_scene_and_reports_what_the_limit_cost(self):
        figures = self.dive("seahorse")
        self.assert_view(figures["first_view"], {"re": "-0.5", "im": "0", "zoom": "1.5"})
        self.assert_view(figures["last_view"], SCENES[0])
        self.assertGreater(figures["frames"], 1)
        self.assertLessEqual(figures["frames_per_second"], 60)
        self.assertLessEqual(figures["drawn_median_ms"], figures["swapped_p99_ms"])
        own, automatic = (self.escapes(SCENES[0], n) for n in (SCENES[0]["iterations"], figures["automatic_limit"]))
        self.assertEqual(figures["escaping_pixels"], own.sum())
        self.assertAlmostEqual(figures["lost_share"], (own & ~automatic).sum() / own.sum())

    def test_a_stretch_of_the_way_past_the_range_of_double(self):
        figures = self.dive("dendrite", "--dive-from", "1e305", "--dive-to", "1e310")
        zooms = [Decimal(figures[view]["zoom"]) for view in ("first_view", "last_view")]
        self.assertEqual(zooms, [Decimal("1e305"), Decimal("1e310")])
        self.assertNotEqual(Decimal(figures["last_view"]["re"]), 0)
        self.assertGreater(figures["escaping_pixels"], 19000)

    def test_a_film_is_played_once(self):
        (self.home / "film.toml").write_text(
            "[[keyframes]]\nseconds = 2\nscene.view.zoom = 9\n[[keyframes]]\nseconds = 2\nscene.view.zoom = 2"
        )
        done = self.bench("--preview", "film.toml")
        self.assertEqual(done.returncode, 0, done.stderr)
        figures = json.loads((self.home / "out.json").read_text())
        self.assertEqual((figures["seconds"], figures["frames_per_second"]), (2, figures["frames"] / 2))
        self.assertTrue(1 <= figures["frames"] <= 121)

    def test_bad_usage_is_refused(self):
        for arguments, cause in (
            (("--dive", "nowhere"), "seahorse, dendrite"),
            (("--dive", "seahorse", "--dive-to", "1e9"), "a dive goes inwards"),
            (("--dive", "seahorse", "--dive-from", "deep"), "--dive-from: 'deep' is not a number"),
            (("--preview", "none.toml"), "none.toml"),
            (("--dive-from", "10"), "need --dive"),
            (("--dive", "seahorse", "--only", "seahorse"), "only one of"),
        ):
            done = self.bench(*arguments)
            self.assertEqual(done.returncode, 2, arguments)
            self.assertIn(cause, done.stderr)
            self.assertFalse((self.home / "out.json").exists())
