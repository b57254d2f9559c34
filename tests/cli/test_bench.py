"""What `hadal bench` takes and reports."""

import json
import unittest

from program import ProgramCase

SMALL = ["--size", "32x18", "--json", "out.json"]


class Bench(ProgramCase):
    def rows(self, *arguments):
        self.output_of("bench", *arguments, *SMALL)
        return json.loads((self.folder / "out.json").read_text())

    def test_scene_files_in_any_formula_are_timed_beside_a_list(self):
        (self.folder / "ship.toml").write_text("formula.name = 'burning-ship'")
        self.render("sine.PNG", "--formula", "c*sin(z)", "--size", "8x8")
        listed = {"name": "listed", "re": "0", "im": "1", "zoom": "1e20", "iterations": 200}
        (self.folder / "list.txt").write_text(json.dumps([listed]))
        rows = self.rows("ship.toml", "sine.PNG", "list.txt")
        self.assertEqual([row["name"] for row in rows], ["ship", "sine", "listed"])
        self.assertTrue(all(row[key] > 0 for row in rows for key in ("cold_ms", "warm_ms", "finished_ms")))

    def test_a_place_of_the_gallery_is_timed(self):
        self.assert_fails(self.hadal("bench", "--gallery", "a.toml"), 2, "either files or --gallery")
        self.assertEqual([row["name"] for row in self.rows("--gallery", "--only", "the armada")], ["The Armada"])

    def test_the_instruction_set_can_be_held_down(self):
        def held_to(name):
            self.environment["HADAL_INSTRUCTIONS"] = name
            return self.hadal("bench", "--only", "home", "--backend", "cpu", "--size", "8x8")

        self.assertIn("scalar", held_to("Baseline").stdout)
        self.assert_fails(held_to("sse9"), 2, "must be baseline, avx2 or avx512")


if __name__ == "__main__":
    unittest.main()
