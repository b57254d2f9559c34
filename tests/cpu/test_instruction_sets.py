"""Code for one instruction set must not be linked in for another. Takes nm's path, then the objects of the loops."""

import re
import subprocess
import sys
import unittest

NM, *OBJECTS = sys.argv[1:]
OWN = re.compile(r"^([^(<]+ )?hadal::(avx2|avx512|baseline)(::|_loops)|\[abi:(avx2|avx512|baseline)\]")
# This runs only if an exception leaves a noexcept function.
NEVER_RUN = re.compile("__clang_call_terminate")


class InstructionSets(unittest.TestCase):
    def test_the_loops_share_no_function(self):
        for path in OBJECTS:
            listing = subprocess.run([NM, "--demangle", "--defined-only", path], capture_output=True, text=True).stdout
            functions = re.findall(r"^\w+ [TW] (.*)$", listing, re.MULTILINE)
            self.assertTrue(functions, path)
            self.assertEqual([name for name in functions if not OWN.search(name) and not NEVER_RUN.search(name)], [])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
