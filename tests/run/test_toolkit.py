"""Which CUDA toolkit ./run takes or installs, on a machine whose driver, package managers and CMake are mocks."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
REAL_TOOLS = ("bash", "cp", "dirname", "env", "grep", "head", "mkdir", "readlink", "rm", "sed", "sort")
CMAKE = """
[ "$1" = --build ] && exit
echo "cmake $*" >>"$LOG"
mkdir -p build && : >build/build.ninja && : >>build/CMakeCache.txt
for option; do case $option in -D*)
    setting=${option#-D}
    sed -i "/^${setting%%=*}:/d" build/CMakeCache.txt
    echo "${setting%%=*}:STRING=${setting#*=}" >>build/CMakeCache.txt
esac; done
"""
APT_TOOLKIT = "Inst nvidia-cuda-toolkit ({} Debian:13.1/stable [amd64])"


class Toolkit(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="hadal run ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.conda_nvcc = self.root / "build/toolkit/bin/nvcc"
        shutil.copy(CHECKOUT / "run", self.root)
        shutil.copytree(CHECKOUT / "third_party", self.root / "third_party")
        self.mock("bin/cmake", CMAKE)
        for tool in REAL_TOOLS:
            (self.root / "bin" / tool).symlink_to(shutil.which(tool))

    def mock(self, name, script):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    def driver(self, cuda, card="8.6"):
        header = f"| NVIDIA-SMI 550.54   Driver Version: 550.54   CUDA Version: {cuda}     |"
        self.mock("bin/nvidia-smi", f"if [ $# = 0 ]; then echo '{header}'; else echo {card}; fi")

    def nvcc(self, version, name="bin/nvcc", needs="", nvrtc=True, error="error: unsupported GNU version"):
        """It compiles if its arguments hold `needs`."""
        if nvrtc:
            self.mock(Path(name).parent.parent / f"lib/libnvrtc.so.{str(version).split('.')[0]}", "")
        release = f"Cuda compilation tools, release {version}, V{version}.1"
        fail = f"echo 'In file included from cmath'; echo '{error}'; exit 1"
        return self.mock(name, f"case $* in --version) echo '{release}';; *'{needs}'*) ;; *) {fail};; esac")

    def conda(self, offers=None):
        self.nvcc(offers, "from-conda")
        toolkit = "mkdir -p build/toolkit/bin && cp from-conda build/toolkit/bin/nvcc && cp -r lib build/toolkit"
        install = toolkit if offers else "exit 1"
        self.mock("bin/conda", f'echo "conda $*" >>"$LOG"; {install}')

    def apt(self, offers, also=""):
        """Every package but the toolkit is installed. `also` is another line of the plan for installing it."""
        self.nvcc(offers, "from-apt")
        self.mock("bin/sudo", '"$@"')
        self.mock("bin/dpkg-query", 'for p; do [ "$p" = nvidia-cuda-toolkit ] || echo "$p installed"; done')
        plan = f"{also}\n{APT_TOOLKIT.format(offers)}"
        install = 'echo "apt $*" >>"$LOG"; cp from-apt bin/nvcc'
        self.mock("bin/apt-get", f"case $1 in --simulate) echo '{plan}';; install) {install};; esac")

    def run_build(self):
        log = self.root / "log"
        log.write_text("")
        environment = {
            "PATH": self.root / "bin",
            "CUDA_PATH": self.root / "cuda",
            "CMAKE_BUILD_PARALLEL_LEVEL": "1",
            "LOG": log,
        }
        result = subprocess.run([self.root / "run", "build"], env=environment, capture_output=True, text=True)
        self.log = log.read_text()
        return result

    def build(self, nvcc, calls):
        """Checks the nvcc that CMake is left with, and which programs changed anything. Returns what ./run said."""
        result = self.run_build()
        self.assertEqual((result.returncode, result.stdout), (0, ""), result.stderr)
        self.assertEqual([line.split()[0] for line in self.log.splitlines()], calls, self.log)
        self.assertIn(f"CMAKE_CUDA_COMPILER:STRING={nvcc}\n", (self.root / "build/CMakeCache.txt").read_text())
        return result.stderr

    def assert_cpu(self, remedy, calls):
        self.assertRegex(self.build("NOTFOUND", calls), rf"\A(Installing .*\n)*Building for the CPU.*{remedy}.*\n\Z")

    def test_without_a_driver_nothing_is_installed_or_said(self):
        self.conda("12.4")
        self.nvcc("11.8")
        self.assertEqual(self.build("NOTFOUND", ["cmake"]), "")
        self.build(self.nvcc("13.0", "cuda/bin/nvcc"), ["cmake"])

    def test_an_nvcc_of_the_drivers_major_version_is_taken_and_kept(self):
        self.driver("12.2")
        self.conda("12.2")
        self.nvcc("13.0")
        suitable = self.nvcc("12.9", "cuda-12.9/bin/nvcc")
        self.build(suitable, ["cmake"])
        self.nvcc("12.2")
        self.assertEqual(self.build(suitable, []), "")

    def test_conda_is_asked_for_what_the_driver_and_the_card_can_run(self):
        self.driver("13.0", card="6.1")
        self.nvcc("13.0")
        self.conda("12.9")
        self.apt("12.4")
        self.build(self.conda_nvcc, ["conda", "cmake"])
        self.assertIn("--override-channels --channel conda-forge cuda-version>=12,<=13.0,<13 ", self.log)
        self.build(self.conda_nvcc, [])

    def test_a_cpu_build_is_configured_again_when_conda_appears(self):
        self.driver("12.2")
        self.apt("11.8")
        self.assert_cpu("install CUDA 12 or micromamba", ["cmake"])
        self.conda("12.2")
        self.build(self.conda_nvcc, ["conda", "cmake"])

    def test_nvrtc_is_fetched_once_for_a_toolkit_without_it(self):
        self.driver("12.8")
        nvcc = self.nvcc("12.4", nvrtc=False)
        self.assertIn("install NVRTC 12.4 or micromamba", self.build(nvcc, ["cmake"]))
        self.assertEqual(self.build(nvcc, []), "")
        self.mock("bin/conda", 'echo "conda $*" >>"$LOG"')
        self.build(nvcc, ["conda"])
        self.assertIn("/build/nvrtc --override-channels --channel conda-forge --no-deps cuda-nvrtc=12.4\n", self.log)
        self.build(nvcc, [])

    def test_a_failed_install_is_repeated_only_on_request(self):
        self.driver("12.4")
        self.conda(offers=None)
        self.assert_cpu("delete build/toolkit-tried", ["conda", "cmake"])
        self.assert_cpu("delete build/toolkit-tried", [])
        (self.root / "build/toolkit-tried").unlink()
        self.apt("12.4", also="Inst libnvidia-ml-dev (12.4.127)")
        self.build(self.root / "bin/nvcc", ["conda", "apt", "cmake"])

    def test_apt_never_touches_the_driver(self):
        self.driver("12.8")
        for change in ("Inst libcuda1 (550.163)", "Inst libnvidia-compute-535 (535.2)", "Remv nvidia-open [570.1]"):
            with self.subTest(change):
                shutil.rmtree(self.root / "build", ignore_errors=True)
                self.apt("12.4", also=change)
                self.assert_cpu("install CUDA 12", ["cmake"])

    def test_nothing_is_installed_for_a_driver_or_card_that_is_too_old(self):
        self.conda("12.0")
        self.build(self.nvcc("12.4"), ["cmake"])
        self.driver("11.4")
        self.assert_cpu("driver 525", ["cmake"])
        self.driver("N/A")
        self.assert_cpu("libcuda", [])
        self.driver("11.4", card="3.5")
        self.assert_cpu("Maxwell", [])

    def test_an_older_host_compiler_is_used_where_nvcc_needs_one(self):
        self.driver("12.4")
        nvcc = self.nvcc("12.4", needs="-ccbin g++-13")
        self.mock("bin/g++-14", "")
        self.assertIn("headers: error: unsupported GNU version\n", self.build("NOTFOUND", ["cmake"]))
        accepted = self.mock("bin/g++-13", "")
        self.build(nvcc, ["cmake"])
        self.assertIn(f"-DCMAKE_CUDA_HOST_COMPILER={accepted} ", self.log)

    def test_headers_that_are_too_new_are_named_or_replaced_from_conda(self):
        self.driver("12.4")
        clash = "mathcalls.h(79): error: exception specification is incompatible with that of previous function cospi"
        nvcc = self.nvcc("12.4", needs="conda-linux-gnu-g++", error=clash)
        self.assertRegex(self.build("NOTFOUND", ["cmake"]), r"cospi\nBuilding for the CPU.*install micromamba")
        self.mock("gcc/bin/x86_64-conda-linux-gnu-g++", "")
        self.mock("bin/conda", 'echo "conda $*" >>"$LOG"; cp -r gcc build/host-compiler')
        self.build(nvcc, ["conda", "cmake"])
        self.assertIn(f"HOST_COMPILER={self.root}/build/host-compiler/bin/x86_64-conda-linux-gnu-g++ ", self.log)
        self.build(nvcc, [])

    def test_a_release_that_is_too_old_is_told_so_before_anything_is_installed(self):
        self.apt("12.4")
        self.mock("bin/dpkg-query", "")
        self.mock("bin/apt-get", 'echo "apt $1" >>"$LOG"')
        self.mock("bin/getconf", "echo glibc 2.35")
        result = self.run_build()
        self.assertEqual((result.returncode, self.log), (1, ""))
        self.assertIn("too old", result.stderr)
        self.mock("bin/getconf", "echo glibc 2.36")
        self.build("NOTFOUND", ["apt", "apt", "cmake"])

    def test_a_build_with_cuda_turned_off_is_left_alone(self):
        self.build("NOTFOUND", ["cmake"])
        with open(self.root / "build/CMakeCache.txt", "a") as cache:
            cache.write("HADAL_CUDA:BOOL=OFF\n")
        self.driver("12.4")
        self.conda("12.4")
        self.assertEqual(self.build("NOTFOUND", []), "")
