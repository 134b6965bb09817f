#!/usr/bin/env python3
"""The rules that keep the sources easy to find one's way in. usage: test_layout.py BUILD_FOLDER [unittest arguments]"""

import re
import unittest

from support.programs import SOURCE

LAYERS = ["runtime", "algebra", "primitives", "storage", "ops", "io", "suitesparse"]  # from the bottom
ON_PUBLIC_HEADERS = ["algorithms", "mpi", "cli", "mpi_cli"]
HEADERS = SOURCE / "include/clgraphblas"


def sources(top):
    """Each file's name for messages, its folder and its text."""
    for path in sorted((SOURCE / top).rglob("*.*")):
        yield str(path.relative_to(SOURCE)), path.relative_to(SOURCE / top).parts[0], path.read_text()


class Layout(unittest.TestCase):
    def test_includes_point_downward(self):
        for top in ("src", "kernels"):
            for name, folder, text in sources(top):
                self.assertIn(folder, LAYERS + ON_PUBLIC_HEADERS, name)
                for included in re.findall(r'#\s*include\s*["<](.*)[">]', text):
                    layer = "" if (HEADERS / included).exists() and "/" in included else included.split("/")[0]
                    self.assertNotIn("..", included, name)
                    if folder in ON_PUBLIC_HEADERS:
                        self.assertFalse(layer in LAYERS or included == "kernel_sources.h", f"{name} includes {included}")
                    if layer in LAYERS + ON_PUBLIC_HEADERS or included == "algorithms.h":
                        above = (LAYERS + ON_PUBLIC_HEADERS)[(LAYERS + ON_PUBLIC_HEADERS).index(folder) + 1:]
                        self.assertNotIn(layer.removesuffix(".h"), above, f"{name} includes {included}")

    def test_only_the_runtime_calls_opencl(self):
        callers = {folder for _, folder, text in sources("src") if re.search(r'\bcl[A-Z]\w+\(|"runtime/opencl.h"', text)}
        self.assertEqual(callers, {"runtime"})

    def test_only_one_public_header_needs_opencl(self):
        needing = [path.name for path in HEADERS.rglob("*.h") if re.search(r"#include .*(CL/|_opencl)", path.read_text())]
        self.assertEqual(needing, ["clgraphblas_opencl.h"])

    def test_every_public_function_has_a_comment(self):
        declared = 0
        for path in HEADERS.rglob("*.h"):
            lines = path.read_text().splitlines()
            for before, line in zip(lines, lines[1:]):
                if re.match(r" *\w[\w ]*[ *](GrB|GxB|clgb)_[\w#]+\(", line) and not line.startswith("typedef"):
                    self.assertTrue(before.rstrip(" \\").endswith("*/"), f"{path.name}: {line}")
                    declared += 1
        self.assertGreater(declared, 100)


if __name__ == "__main__":
    unittest.main()
