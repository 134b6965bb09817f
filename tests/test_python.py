#!/usr/bin/env python3
"""Builds a wheel from a git URL, installs it in this interpreter's environment, and runs the package's tests on it.

usage: test_python.py BUILD_FOLDER [unittest arguments]"""

import sys
import unittest

from support.programs import SOURCE, ProgramTest


class Package(ProgramTest):
    def test_the_installed_package(self):
        origin = self.commit_sources("python", "pyproject.toml", "README.md", "LICENSE")
        pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
        unoptimised = "--config-settings=cmake.build-type=None"  # it builds in half the time
        self.run_program(*pip, "wheel", "--no-deps", "--no-build-isolation", unoptimised, f"git+{origin.as_uri()}")
        (wheel,) = self.folder.glob("clgraphblas-*-py3-none-*.whl")
        self.run_program(*pip, "install", "--no-deps", "--force-reinstall", wheel)
        self.run_program(sys.executable, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", SOURCE / "python/tests")


if __name__ == "__main__":
    unittest.main()
