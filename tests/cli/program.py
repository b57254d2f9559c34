"""Runs the built program, named by $HADAL, in a folder of its own."""

import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

HADAL = os.environ["HADAL"]
PLACE = ["--center", "-0.745", "0.113", "--zoom", "200", "--rotate", "-20"]
QUICK = ["--center", "3", "3", "--zoom", "4", "--iterations", "20", "--samples", "1"]  # every sample escapes at once
PATIENCE = 60  # seconds; only a failing test waits this long

# Commands that run the rest of their line in a certain state.
HEEDING_PERMISSIONS = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
WITH_OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def with_files_up_to(size):
    return ["prlimit", f"--fsize={size}", "--core=0"]


class ProgramCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="hadal ü 海 '%d?#\n")))
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**os.environ, "HOME": str(self.home), "XDG_DATA_HOME": str(self.home)}

    def options(self):
        pipe = subprocess.PIPE
        return {"cwd": self.folder, "env": self.environment, "stdout": pipe, "stderr": pipe, "text": True}

    def run_program(self, *command, **options):
        return subprocess.run(command, timeout=PATIENCE, **self.options() | options)

    def hadal(self, *arguments, under=(), **options):
        return self.run_program(*under, HADAL, *arguments, **options)

    def start(self, *arguments, under=()):
        # A test that was started in the background would pass on its deafness to Ctrl+C.
        command = [*under, "env", "--default-signal=INT", HADAL, *arguments]
        process = self.enterContext(subprocess.Popen(command, **self.options()))
        self.addCleanup(process.kill)
        return process

    def stop(self, process, how=signal.SIGKILL):
        process.send_signal(how)
        self.assertEqual(process.wait(PATIENCE), -how)

    def eventually(self, check):
        deadline = time.monotonic() + PATIENCE
        while not check():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def output_of(self, *arguments, **options):
        done = self.hadal(*arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def render(self, name, *arguments, **options):
        self.assertEqual(self.output_of("render", *arguments, "-o", name, **options), "")
        return self.folder / name

    def pixels(self, name, *arguments, **options):
        with Image.open(self.render(name, *arguments, **options)) as image:
            return np.asarray(image).astype(int)

    def names(self):
        return sorted(os.listdir(self.folder))

    def assert_fails(self, done, status, cause, leaving=()):
        """The cause is the one line that is not progress, and the folder then holds only `leaving`."""
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertRegex(done.stderr, r"\A(\[[# ]+\] .*\n)*hadal: .+\n\Z")
        self.assertIn(cause, done.stderr)
        self.assertEqual(self.names(), sorted(leaving))

    def require_own_mounts(self):
        if self.run_program(*WITH_OWN_MOUNTS, "mount", "-t", "tmpfs", "none", self.home).returncode != 0:
            self.skipTest("this system allows no mounts in a user namespace")

    def move_to_small_disk(self):
        """The folder becomes a disk of 1 MiB, mounted in the namespace of a process that waits for the test's end."""
        self.require_own_mounts()
        script = 'mount -t tmpfs -o size=1m,huge=never none "$0" && echo && read line'
        command = [*WITH_OWN_MOUNTS, "sh", "-c", script, self.folder]
        holder = self.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, **self.options()))
        self.assertEqual(holder.stdout.readline(), "\n")
        self.folder = Path(f"/proc/{holder.pid}/root{self.folder}")

    def fill_disk(self, free_pages):
        with open(self.folder / "filler", "wb", buffering=0) as filler:
            filler.write(bytes(1 << 20))  # as much of it as fits
            filler.truncate(filler.tell() - free_pages * os.sysconf("SC_PAGE_SIZE"))
