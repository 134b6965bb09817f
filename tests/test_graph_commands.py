#!/usr/bin/env python3
"""clgb on graphs: the algorithms, edge lists, the progress bar and the plot.

usage: test_graph_commands.py BUILD_FOLDER [unittest arguments]"""

import contextlib
import gzip
import os
import pty
import re
import select
import subprocess
import unittest
from xml.etree import ElementTree

from support.programs import BUILD, INTEGERS, LINKS, ROADS, ProgramTest

LARGEST = 2**60
# A triangle with one side both ways, a tail, and a self-loop. 3 has no edge out, and 7 none at all.
EDGES = f"0 5 4\n5 0 1\n5 {LARGEST} 1\n0 {LARGEST} 9\n{LARGEST} 3 0.5\n5 5 2\n0 5 6\n"
VERTICES = (0, 3, 5, 7, LARGEST)


class Algorithms(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("g.e", EDGES)
        self.write("g.v", "7\n")

    def answer(self, *arguments):
        words = self.clgb(*arguments, "g.e").stdout.split()
        self.assertEqual(tuple(map(int, words[::2])), VERTICES)
        return " ".join(words[1::2])

    def assert_near(self, answer, expected):
        for got, wanted in zip(map(float, answer.split()), expected):
            self.assertAlmostEqual(got, wanted, 12)

    def test_paths(self):
        self.assertEqual(self.answer("bfs", "--source", 0), "0 2 1 infinity 1")
        self.assertEqual(self.answer("bfs", "--source", 0, "--parents"), f"0 {LARGEST} 0 infinity 0")
        self.assertEqual(self.answer("bfs", "--source", 3, "--undirected"), "2 0 2 infinity 1")
        self.assertEqual(self.answer("sssp", "--source", 0), "0 5.5 4 infinity 5")
        self.assertEqual(self.answer("sssp", "--source", 0, "--undirected"), "0 2.5 1 infinity 2")

    def test_matrix_market_vertices_count_from_1(self):
        path = self.write("m.mtx", INTEGERS + "3 3 1\n3 1 7\n")
        self.assertEqual(self.clgb("sssp", path, "--source", 3).stdout, "1 7\n2 infinity\n3 0\n")
        self.assertIn("source 0 is not in the graph", self.clgb("bfs", path, "--source", 0, status=1).stderr)

    def test_groups(self):
        self.assertEqual(self.answer("wcc"), "0 0 0 7 0")
        self.assertEqual(self.answer("cdlp", "--iterations", 1), f"5 {LARGEST} 0 7 0")
        self.assert_near(self.answer("lcc"), (1 / 2, 0, 1 / 2, 0, 1 / 3))
        self.assertEqual(self.clgb("triangles", "g.e").stdout, "1\n")

    def test_pagerank(self):
        arriving = (1 / 3, 1, 1 / 2 + 1 / 3, 0, 1 / 2 + 1 / 3)  # in units of the first rank, 1 / 5
        expected = [0.5 / 5 + 0.5 * (share + 2 / 5) / 5 for share in arriving]
        self.assert_near(self.answer("pagerank", "--iterations", 1, "--damping", 0.5), expected)

    def test_what_cannot_be_answered_is_named(self):
        self.write("cycle.txt", "1 2 1\n2 1 -3\n")
        self.write("wide.mtx", INTEGERS + "2 3 0\n")
        for status, cause, *arguments in ((1, "negative", "sssp", "cycle.txt", "--source", 1), (1, "source 4 is not", "bfs", "g.e", "--source", 4),
                                          (1, "square", "wcc", "wide.mtx"), (2, "needs --source", "bfs", "g.e"),
                                          (2, '"0,85"', "pagerank", "g.e", "--damping", "0,85"), (2, '"-1"', "cdlp", "g.e", "--iterations", -1)):
            self.assertIn(cause, self.clgb(*arguments, "-o", "answer", status=status).stderr)
            self.assertFalse((self.folder / "answer").exists())

    def test_gzip_standard_input_and_an_output_file(self):
        expected = self.clgb("wcc", "g.e").stdout
        for name, text in (("z.e.gz", EDGES), ("z.v.gz", "7\n")):
            (self.folder / name).write_bytes(gzip.compress(text.encode()))
        self.assertEqual(self.clgb("wcc", "z.e.gz", "-o", "answer").stdout, "")
        self.assertEqual((self.folder / "answer").read_text(), expected)
        piped = subprocess.run([BUILD / "clgb", "wcc", "-"], input=gzip.compress(EDGES.encode()), capture_output=True, check=True)
        self.assertEqual(piped.stdout.decode(), expected.replace("7 7\n", ""))

    def test_matrix_commands_keep_the_numbers(self):
        self.write("one.txt", "4 2 3\n")
        self.assertEqual(self.clgb("convert", "one.txt", "-").stdout.splitlines()[1:], ["4 4 1", "4 2 3"])
        self.write("zero.txt", "4 0 3\n")
        self.assertEqual(self.clgb("spmv", "zero.txt").stdout, "4 3\n")
        shifted = self.clgb("convert", "zero.txt", "-")
        self.assertEqual(shifted.stdout.splitlines()[1:], ["5 5 1", "5 1 3"])
        self.assertIn("v + 1", shifted.stderr)


class Presentation(ProgramTest):
    def test_every_command_has_an_example_that_runs(self):
        for name in ("roads.mtx", "array.mtx"):
            self.write(name, ROADS.read_text())
        for name in ("links.txt", "links.txt.gz", "friends.e", "friends.csv"):
            self.write(name, LINKS.read_text())
        commands = re.findall(r"^  (\w+) ", self.clgb("--help").stdout, re.MULTILINE)
        self.assertEqual(len(commands), 24)
        for command in commands:
            (example,) = re.findall(rf"^Example: (clgb {command}\b.*)", self.clgb(command, "--help").stdout, re.MULTILINE)
            self.run_program("sh", "-c", example, PATH=f"{BUILD}:{os.environ['PATH']}")

    def start_reading(self, errors):
        """The load lasts until standard input is closed."""
        return subprocess.Popen([BUILD / "clgb", "triangles", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors,
                                env=os.environ | {"TERM": "xterm"})

    def test_only_a_terminal_gets_a_bar(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        piped, shown = self.start_reading(subprocess.PIPE), self.start_reading(terminal)
        os.close(terminal)
        seen = b""
        while seen.count(b"\rreading [") < 8:
            self.assertTrue(select.select([screen], [], [], 120)[0], seen)
            seen += os.read(screen, 4096)
        self.assertRegex(piped.communicate(LINKS.read_bytes())[1].decode(), r"\Aon .*\nread - [ -~]*\ncounted[ -~]*\n\Z")
        shown.stdin.write(LINKS.read_bytes())
        shown.stdin.close()
        with contextlib.suppress(OSError), shown:  # Linux ends a terminal's output with an error
            while more := os.read(screen, 4096):
                seen += more
        self.assertEqual(shown.returncode, 0)
        self.assertIn(b"\r\x1b[Kread - (13 entries)", seen)

    def test_the_plot_has_the_pattern_and_the_degrees(self):
        path = self.write("<a&b>\a.mtx", ROADS.read_text())
        self.clgb("info", path.name, "--plot", "plot.svg")
        svg = ElementTree.parse(self.folder / "plot.svg").getroot()
        self.assertIn("<a&b>\ufffd.mtx", "".join(svg.itertext()))
        marks = {group.get("id"): list(group) for group in svg.iterfind(".//{*}g[@id]")}
        entries = sorted(tuple(int(word) - 1 for word in line.split()[:2]) for line in ROADS.read_text().splitlines()[-9:])
        self.assertEqual(sorted((int(cell.get("y")), int(cell.get("x"))) for cell in marks["pattern"]), entries)
        self.assertEqual((len(marks["rows"]), len(marks["columns"])), (2, 2))


if __name__ == "__main__":
    unittest.main()
