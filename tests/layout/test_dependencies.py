"""Dependencies point one way, as docs/architecture.md lists the folders, and each concern stays in its own."""

import re
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = re.findall(r"^\| `((?:render|cuda|app)[\w/]*)` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
FOREIGN = re.compile(r"^#include <(cuda|GLFW|glad|imgui)", re.MULTILINE)
SOURCES = {
    str(path.relative_to(ROOT)): path.read_text()
    for top in ("render", "cuda", "app")
    for path in (ROOT / top).rglob("*.[ch][pu]*")
}
MOST_FILES = 25

SYSTEM_FOLDERS = ("render/system/", "app/platform/")
# A header ending in .h belongs to the system, unless it is one of these libraries'.
LIBRARY_HEADERS = (
    r"fmt/|tbb/|hwy/|toml\+\+/|GLFW/|glad/|imgui|stb_|Imf|cuda|nvrtc"
    r"|(openexr|png|zlib|jpeglib|gmpxx|gmp|mpfr|mpc|immintrin)\.h"
)
# Standard headers declare many of these too, so the includes alone do not tell.
POSIX_NAMES = (
    r"fseeko|ftello|fileno|fdopen|fmemopen|popen|mkstemp|mkdtemp|realpath|setenv|unsetenv|putenv|strsignal|strdup"
    r"|strn?casecmp|(localtime|gmtime|strerror)_r|timegm|strptime|nanosleep|usleep|clock_gettime|isatty|unlink|rmdir"
    r"|fsync|flock|getpid|sysconf|mmap|dlopen|dlsym|renameat2?|sigaction|sig(empty|fill|add)set|(posix|pthread)_\w+"
    r"|(off|ssize|pid|mode|sigset)_t"
)
PARTICULAR = re.compile(
    rf'^#include <(?!{LIBRARY_HEADERS})(\S+\.h|csignal)>|\b({POSIX_NAMES})\b|"/(proc|sys|dev)/', re.MULTILINE
)
CUDA = re.compile(r'^#include ["<]cuda|\b(CU[a-z]\w+|cu(da)?[A-Z]\w+|Cuda\w+)', re.MULTILINE)
THREAD = re.compile(r"std::(async|jthread|thread(?!::))\b")


def code_of(text):
    return re.sub(r"//.*", "", text)


def rank(path):
    return next((rank for rank, layer in enumerate(LAYERS) if path.startswith(layer)), None)


class Dependencies(unittest.TestCase):
    def test_a_file_includes_nothing_from_further_down_the_table(self):
        self.assertGreater(len(SOURCES), 100)
        for name, text in SOURCES.items():
            with self.subTest(name):
                self.assertIsNotNone(rank(name), "its folder is not in the table")
                for included in re.findall(r'^#include "((?:render|cuda|app)/.*)"', text, re.MULTILINE):
                    self.assertLessEqual(rank(included), rank(name), included)
                if name.startswith("render/"):
                    self.assertNotRegex(text, FOREIGN)

    def assert_only_in(self, pattern, places):
        found = {name: match[0] for name, text in SOURCES.items() if (match := pattern.search(code_of(text)))}
        self.assertTrue(found, "the pattern finds nothing even where it should")
        self.assertEqual({name: what for name, what in found.items() if not name.startswith(places)}, {})

    def test_all_that_is_particular_to_a_system_is_in_two_folders(self):
        self.assert_only_in(PARTICULAR, SYSTEM_FOLDERS)

    def test_the_program_knows_a_device_only_through_its_back_end(self):
        self.assert_only_in(CUDA, ("cuda/", "app/backend_choice.cpp"))

    def test_only_a_task_starts_a_thread(self):
        self.assert_only_in(THREAD, ("render/system/task.hpp",))

    def test_a_folder_holds_few_enough_sources_to_take_in_at_a_glance(self):
        counts = Counter(str(Path(name).parent) for name in SOURCES)
        self.assertEqual({folder: count for folder, count in counts.items() if count > MOST_FILES}, {})


if __name__ == "__main__":
    unittest.main()
