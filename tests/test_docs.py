#!/usr/bin/env python3
"""Builds and runs the code of the README and the manual, against an installed library.

A block of C or CMake names its file in a comment on its first line. A `console` block is a list of commands after "$ ",
each with what it prints. Each page starts in a folder that has only the samples.

usage: test_docs.py BUILD_FOLDER [unittest arguments]"""

import os
import re
import shutil
import unittest

from support.programs import BUILD, SOURCE, ProgramTest

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Docs(ProgramTest):
    def run_page(self, page, environment):
        """Returns the number of commands."""
        commands, files = [], []
        shutil.copytree(SOURCE / "datasets/samples", self.folder / page.stem / "datasets/samples")
        for language, text in BLOCK.findall(page.read_text()):
            if language in ("c", "cmake"):
                named = re.match(r"(?:/\*|#) ([\w.]+\.\w+)", text)
                self.assertTrue(named, f"this block names no file:\n{text}")
                files.append(self.write(f"{page.stem}/{named[1]}", text).name)
            if language == "console":
                for command, printed in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                    self.assertEqual(self.run_program("bash", "-euc", f"cd {page.stem}; {command}", **environment).stdout, printed, command)
                    commands.append(command)
        for name in files:
            self.assertIn("cmake" if name == "CMakeLists.txt" else name, " ".join(commands), f"nothing builds {name}")
        return len(commands)

    def test_the_code_runs_as_shown(self):
        prefix = self.folder / "prefix"
        self.run_program("cmake", "--install", BUILD, "--prefix", prefix)
        environment = {"PATH": f"{prefix}/bin:{BUILD}/benchmarks:{os.environ['PATH']}", "LD_LIBRARY_PATH": f"{prefix}/lib",
                       "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "CMAKE_PREFIX_PATH": str(prefix)}
        commands = 0
        for page in PAGES:
            with self.subTest(page.name):
                commands += self.run_page(page, environment)
        self.assertGreater(commands, 10)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
                target = page.parent / path if path else page
                self.assertTrue(target.exists() and (not anchor or anchor in anchors_of(target)), f"{page.name}: {path}#{anchor}")

    def test_the_readme_lists_every_page(self):
        listed = set(re.findall(r"^\| \[.*\]\(docs/(.*)\) \|", PAGES[0].read_text(), re.MULTILINE))
        self.assertEqual(listed, {page.name for page in PAGES[1:]})


if __name__ == "__main__":
    unittest.main()
