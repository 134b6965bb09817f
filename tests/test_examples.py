#!/usr/bin/env python3
"""Runs the programs in examples/. usage: test_examples.py BUILD_FOLDER [unittest arguments]"""

import json
import unittest
from fractions import Fraction

from support.programs import BUILD, INTEGERS, LINKS, SOURCE, ProgramTest


class Examples(ProgramTest):
    def lines(self, name, *arguments, **environment):
        return self.run_program(BUILD / f"example_{name}", *arguments, **environment).stdout.splitlines()

    def test_hops(self):
        self.assertEqual(self.lines("hops", LINKS), ["10: 0", "20: 1", "30: 1", "40: 2", "50: 2", "60: 3", "70: 4"])

    def test_tagged_parameter(self):
        self.assertEqual(self.lines("tagged_parameter"), ["Add: 1 22 33 40 (built a program)",
                                                          "Scale of 0.5: 0.5 11 16.5 20 (compiled nothing)",
                                                          "Clamp of 5, 30: 5 22 30 30 (compiled nothing)"])

    def test_chain(self):
        self.assertEqual(self.lines("chain", SOURCE / "examples/chain.txt"), ["work-group size 64, 3 launches, 0 reads: 11 0 0 44 0 66"])

    def test_tuples(self):
        self.assertEqual(self.lines("tuples"), [f"({i * (100 + i)},{(i + 1) * (1000 + i)},{(i + 2) * (10000 + i)})" for i in range(10)])

    def test_rationals(self):
        v = [Fraction(1, 2), Fraction(2, 3), Fraction(3, 4)]
        line = lambda title, values: f"{title:8}" + "".join(f" {x.numerator}/{x.denominator}" for x in values)
        failure = "GrB_Vector_apply_BinaryOp2nd_UDT: operator %s failed with code %d; the output is unchanged"
        halves = [x / 2 for x in v]
        self.assertEqual(self.lines("rationals"), [
            line("v + v", [x + x for x in v]), line("v + 1", [x + 1 for x in v]), line("v - 1", [x - 1 for x in v]),
            line("v * 2", [x * 2 for x in v]), line("v ^ 2", [x**2 for x in v]), line("v / 2", halves),
            failure % ("times", -1), line("still", halves), failure % ("divide", -2), line("still", halves),
            line("H * v", [sum(x / (i + j + 1) for j, x in enumerate(v)) for i in range(3)])])

    def test_devices(self):
        lines = self.lines("devices", self.write("Context.txt", ".*\nDefault\n1 48\n"))
        self.assertTrue(lines[0].startswith("platform "))
        self.assertEqual([line.split(" at ")[-1] for line in lines[-2:]], ["work-group size 1: 210 300", "work-group size 48: 210 300"])

    def test_conjugate_gradients(self):
        """A chain of n equal springs has x(i) = i (n + 1 - i) / 2."""
        n = 200
        entries = [f"{i} {i} 2" for i in range(1, n + 1)] + [f"{i + 1} {i} -1" for i in range(1, n)]
        chain = self.write("chain.mtx", INTEGERS.replace("general", "symmetric") + f"{n} {n} {len(entries)}\n" + "\n".join(entries))
        self.assertEqual(self.lines("conjugate_gradients", chain, CLGB_TRACE="trace.json"),
                         [f"{n // 2} iterations"] + [f"x({i}) = {i * (n + 1 - i) / 2:.6f}" for i in range(1, 6)])
        events = json.loads((self.folder / "trace.json").read_text())
        self.assertLess(max(event["args"]["amount"] for event in events if event["name"] == "download"), 32)
        self.assertGreater(sum(event.get("cat") == "replay" for event in events), n // 2 - 5)
        negative = self.write("negative.mtx", INTEGERS + "1 1 1\n1 1 -3\n")
        self.assertIn("not positive definite", self.run_program(BUILD / "example_conjugate_gradients", negative, status=1).stderr)

    def test_a_second_process_compiles_nothing(self):
        cache = self.folder / "cache"
        entries = lambda: {path: path.stat().st_ino for path in cache.iterdir()}  # whatever is compiled is written as a new file
        first = self.lines("tuples", CLGB_CACHE=str(cache)), entries()
        self.assertGreater(len(first[1]), 5)
        self.assertEqual((self.lines("tuples", CLGB_CACHE=str(cache)), entries()), first)


if __name__ == "__main__":
    unittest.main()
