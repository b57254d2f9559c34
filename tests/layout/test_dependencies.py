"""Dependencies point one way, as docs/architecture.md lists the folders."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = re.findall(r"^\| `((?:render|cuda|app)[\w/]*)` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
FOREIGN = re.compile(r"^#include <(cuda|GLFW|glad|imgui)", re.MULTILINE)


def rank(path):
    return next((rank for rank, layer in enumerate(LAYERS) if path.startswith(layer)), None)


class Dependencies(unittest.TestCase):
    def test_a_file_includes_nothing_from_further_down_the_table(self):
        files = [path for top in ("render", "cuda", "app") for path in (ROOT / top).rglob("*.[ch][pu]*")]
        self.assertGreater(len(files), 100)
        for path in files:
            name, text = str(path.relative_to(ROOT)), path.read_text()
            with self.subTest(name):
                self.assertIsNotNone(rank(name), "its folder is not in the table")
                for included in re.findall(r'^#include "((?:render|cuda|app)/.*)"', text, re.MULTILINE):
                    self.assertLessEqual(rank(included), rank(name), included)
                if name.startswith("render/"):
                    self.assertNotRegex(text, FOREIGN)


if __name__ == "__main__":
    unittest.main()
