"""Random input neither crashes nor hangs the explorer, nor makes it grow. See docs/testing.md for longer runs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from explorer import HADAL, HADAL_ARGS, ExplorerTest

INPUTS = int(os.environ.get("MONKEY_INPUTS", "3000"))
SEED = os.environ.get("MONKEY_SEED", "1")
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "format-1"
# A file dialog that picks a file at once: a new one to save, and otherwise one of the gallery's places.
ZENITY = """#!/bin/sh
for word; do case $word in --filename=*) echo "${word#--filename=}"; exit;; esac; done
echo 3.toml
"""
# What may grow for a while: the film, the lists of bookmarks and Looks, thumbnails, and the OpenGL driver's caches.
HEAP_ALLOWANCE = 16 << 20
MOST_BLOCKS = 80  # the view's Fields, and the tables of six references


class Monkey(ExplorerTest):
    def test_random_input(self):
        files = shutil.copytree(FIXTURES, self.home / "files")
        (files / "colours.map").write_text("0 0 0\n255 128 0\n10 20 250\n")
        (files / "cut.png").write_bytes((files / "screenshot.png").read_bytes()[:300])
        (files / "zenity").write_text(ZENITY)
        (files / "zenity").chmod(0o755)
        environment = {**self.environment(), "PATH": f"{files}:{os.environ['PATH']}"}
        command = [Path(HADAL).with_name("monkey"), "--seed", SEED, "--inputs", str(INPUTS), *HADAL_ARGS]
        command += ["--rounds", str(max(4, INPUTS // 5000))]
        run = subprocess.run(command, cwd=files, env=environment, capture_output=True, text=True, errors="replace")
        told = {word: run.stderr.count(word) for word in ("Opened ", "Saved ", "Exported ", "Cancelled ", "Stopped ")}
        print(run.stdout, told, flush=True)
        self.assertEqual(run.returncode, 0, run.stderr[-20000:])
        self.assertIn("presenting: " + os.environ.get("HADAL_ROUTE", ""), run.stderr)

        rounds = [json.loads(line) for line in run.stdout.splitlines()]
        self.assertGreaterEqual(rounds[-1]["inputs"], INPUTS)
        self.assertGreater(rounds[-1]["scenes"], INPUTS / 100)
        for edited in "formulas", "colourings", "stacks", "films":
            self.assertGreaterEqual(rounds[-1][edited], 2, edited)
        self.assertLess(max(report["blocks"] for report in rounds), MOST_BLOCKS)
        # The least at each end, since a thumbnail's orbit may be under way at any one check.
        heaps, quarter = [report["heap"] for report in rounds], len(rounds) // 4
        self.assertLess(min(heaps[-quarter - 1 :]) - min(heaps[: quarter + 1]), HEAP_ALLOWANCE)
