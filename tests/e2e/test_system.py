"""`hadal info --system`."""

import subprocess

from explorer import HADAL, HADAL_ARGS, ExplorerTest


class System(ExplorerTest):
    def info(self, *arguments, **variables):
        environment = {**self.environment(), **variables}
        return subprocess.run([HADAL, "info", "--system", *arguments], env=environment, capture_output=True, text=True)

    def report(self, *arguments, **variables):
        done = self.info(*arguments, **variables)
        self.assertEqual(done.returncode, 0, done.stderr)
        return dict(line.split(": ", 1) for line in done.stdout.splitlines())

    def test_it_names_the_device_and_the_way_that_the_explorer_takes(self):
        report = self.report(*HADAL_ARGS)
        self.assertRegex(report["OpenGL"], r"; \d\.\d")
        route, reason = report["Presenting"].split(" (", 1)
        self.assertRegex(reason, r"\w.*\)$")
        self.start(size=(320, 240))
        self.assertIn(f"Device: {report['Iterating on']}; presenting: {route}", self.log())

    def test_it_says_why_the_cpu_was_chosen(self):
        self.assertEqual(self.report("--backend", "cpu")["Presenting"], "CPU (--backend asks for it)")
        report = self.report(CUDA_VISIBLE_DEVICES="")
        self.assertRegex(report["CUDA devices"], r"^none \(.+\)$")
        self.assertRegex(report["Presenting"], r"^CPU \(.*(CUDA|NVIDIA).*\)$")

    def test_without_a_display_it_prints_the_rest(self):
        report = self.report("--backend", "cpu", DISPLAY="")
        self.assertIn("there is no display", report["Presenting"])
        self.assertEqual(report["Iterating on"], report["Host"])

    def test_a_demand_for_cuda_that_cannot_be_met_is_an_error(self):
        done = self.info("--backend", "cuda", CUDA_VISIBLE_DEVICES="")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
