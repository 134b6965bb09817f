#!/usr/bin/env python3
"""clgb's matrix commands, and what the environment sets. usage: test_clgb.py BUILD_FOLDER [unittest arguments]"""

import json
import os
import unittest

from support.programs import BUILD, INTEGERS, LADDER, ROADS, ProgramTest


class Clgb(ProgramTest):
    def test_devices_marks_the_default(self):
        self.assertEqual(self.clgb("devices").stdout.count("the default"), 1)

    def test_info(self):
        self.assertEqual(
            self.clgb("info", ROADS).stdout,
            "size            6 x 6\nentries         9\ntype            double\nsymmetry        none\n"
            "row degrees     min 0, mean 1.50, max 2; 1 empty\ncolumn degrees  min 1, mean 1.50, max 2; 0 empty\n",
        )
        for values, symmetry in (((4, 4), "symmetric"), ((4, -4), "skew-symmetric"), ((4, 5), "symmetric in pattern only")):
            path = self.write("pair.mtx", INTEGERS + "2 2 2\n1 2 %d\n2 1 %d\n" % values)
            self.assertIn(f"symmetry        {symmetry}\n", self.clgb("info", path).stdout)

    def test_huge_dimensions_cost_nothing(self):
        path = self.write("huge.mtx", INTEGERS + f"{2**60} {2**60} 2\n{2**60} 1 {2**53 + 1}\n{2**60} {2**60} 2\n")
        self.assertEqual(self.clgb("spmv", path).stdout, f"{2**60} {2**53 + 3}\n")

    def test_spmv(self):
        self.assertEqual(self.clgb("spmv", ROADS).stdout, "1 16.5\n2 16.5\n3 10.25\n4 6\n5 14\n")
        self.assertEqual(self.clgb("spmv", LADDER).stdout.split()[1::2], list("23322332"))
        vector = self.write("x.mtx", INTEGERS + "6 1 2\n1 1 0\n2 1 7\n")
        step = ("spmv", ROADS, "--semiring", "min-plus", "--transpose", "--vector", vector)
        self.assertEqual(self.clgb(*step).stdout, "2 7\n3 8.5\n4 22\n")
        self.assertEqual(self.clgb(*step, "--mask", vector, "--complement").stdout, "3 8.5\n4 22\n")
        self.assertEqual(self.clgb("spmv", ROADS, "--mask", vector).stdout, "2 16.5\n")
        self.assertEqual(self.clgb("spmv", ROADS, "--mask", vector, "--structural").stdout, "1 16.5\n2 16.5\n")

    def test_add(self):
        a = self.write("a.mtx", INTEGERS + "2 2 2\n1 1 5\n1 2 1\n")
        b = self.write("b.mtx", INTEGERS + "2 2 2\n1 1 2\n2 2 3\n")
        self.clgb("add", a, b, "--op", "minus", "-o", "c.mtx")
        self.assertEqual((self.folder / "c.mtx").read_text(), INTEGERS + "2 2 3\n1 1 3\n1 2 1\n2 2 3\n")
        self.clgb("add", a, a, "--transpose", "--mask", b, "--complement", "-o", "c.mtx")
        self.assertEqual((self.folder / "c.mtx").read_text(), INTEGERS + "2 2 2\n1 2 1\n2 1 1\n")
        self.assertIn("must be 2 x 2", self.clgb("add", a, ROADS, "-o", "d.mtx", status=1).stderr)
        self.assertFalse((self.folder / "d.mtx").exists())

    def test_multiply(self):
        a = self.write("a.mtx", INTEGERS + "2 3 3\n1 1 5\n1 3 2\n2 3 7\n")
        self.clgb("multiply", a, a, "--transpose", "-o", "c.mtx")
        self.assertEqual((self.folder / "c.mtx").read_text(), INTEGERS + "2 2 4\n1 1 29\n1 2 14\n2 1 14\n2 2 49\n")
        self.clgb("multiply", a, a, "--transpose", "--semiring", "min-plus", "--mask", self.write("m.mtx", INTEGERS + "2 2 1\n1 1 1\n"), "-o", "c.mtx")
        self.assertEqual((self.folder / "c.mtx").read_text(), INTEGERS + "2 2 1\n1 1 4\n")
        self.assertIn("is 2 x 3, and must be 3 x 3", self.clgb("multiply", a, a, "-o", "d.mtx", status=1).stderr)

    def test_complex_files(self):
        a = self.write("a.mtx", "%%MatrixMarket matrix coordinate complex hermitian\n2 2 2\n1 1 2 0\n2 1 1 3\n")
        x = self.write("x.mtx", INTEGERS + "2 1 1\n1 1 2\n")
        self.assertIn("symmetry        Hermitian\nrow degrees     min 1, mean 1.50", self.clgb("info", a).stdout)
        self.assertEqual(self.clgb("spmv", a).stdout, "1 3 -3\n2 1 3\n")
        self.assertIn("--type complex", self.clgb("spmv", a, "--vector", x, status=1).stderr)
        self.assertEqual(self.clgb("spmv", a, "--vector", x, "--type", "complex").stdout, "1 4 0\n2 2 6\n")
        self.assertEqual(self.clgb("multiply", a, a, "-o", "-").stdout.splitlines()[2:], ["1 1 14 0", "1 2 2 -6", "2 1 2 6", "2 2 10 0"])
        self.assertIn("no min", self.clgb("add", a, a, "--op", "min", "-o", "-", status=2).stderr)

    def test_generate_and_convert(self):
        self.clgb("generate", "stencil7", 3, "grid.mtx.gz")
        self.assertEqual((self.folder / "grid.mtx.gz").read_bytes()[:2], b"\x1f\x8b")
        self.assertEqual(self.clgb("convert", "grid.mtx.gz", "/dev/stdout").stdout.splitlines()[1], "27 27 135")
        self.clgb("generate", "stencil7-3", "same.mtx.gz")
        self.assertEqual((self.folder / "same.mtx.gz").read_bytes(), (self.folder / "grid.mtx.gz").read_bytes())

    def test_writing_to_a_redirected_stream_keeps_the_file(self):
        expected = f"before\n{self.clgb('convert', LADDER, '-').stdout}after\n"
        script = '{ echo before; "$0" convert "$1" "$2"; echo after; } >log'
        for stream in filter(os.path.exists, ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")):
            self.run_program("sh", "-c", script, BUILD / "clgb", LADDER, stream)
            self.assertEqual((self.folder / "log").read_text(), expected, stream)

    def test_a_trace_to_a_redirected_stream_keeps_the_file(self):
        self.write("log", "before\n")
        self.run_program("sh", "-c", '"$0" info "$1" 3>>log', BUILD / "clgb", LADDER, CLGB_TRACE="/dev/fd/3")
        self.assertRegex((self.folder / "log").read_text(), r"\Abefore\n\[\{")

    def test_wrong_usage_is_status_2(self):
        for arguments in ((), ("fly",), ("info",), ("info", ROADS, "--op", "min"), ("add", ROADS, ROADS), ("generate", "torus", 3, "x"),
                          ("spmv", ROADS, "--semiring", "minus-plus"), ("spmv", ROADS, "--type", "real"), ("spmv", ROADS, "--fast")):
            self.assertEqual(self.clgb(*arguments, status=2).stdout, "")
        self.assertIn("Example: clgb spmv", self.clgb("spmv", "--help").stdout)

    def test_a_bad_file_is_status_1(self):
        path = self.write("bad.mtx", INTEGERS + "2 2 1\n3 1 1\n")
        self.assertIn(f"clgb: {path}, line 3: row 3 is outside 1 to 2\n", self.clgb("info", path, status=1).stderr)


class Runtime(ProgramTest):
    def test_no_platform_names_the_package(self):
        self.assertIn("pocl-opencl-icd", self.clgb("devices", status=1, OCL_ICD_VENDORS=str(self.folder)).stderr)

    def test_only_the_named_context_file_counts(self):
        path = self.write("Context.txt", "Nobody\nGpu\n64\n")
        self.clgb("info", ROADS, CLGB_CONTEXT="")
        self.assertIn('no platform name matches "Nobody"', self.clgb("info", ROADS, status=1, CLGB_CONTEXT=str(path)).stderr)

    def test_memory_can_be_capped(self):
        self.assertIn("raise the memory cap", self.clgb("generate", "road-500", "-", status=1, CLGB_MEMORY_MIB="1").stderr)
        self.assertIn('CLGB_MEMORY_MIB is "2G"', self.clgb("info", ROADS, status=1, CLGB_MEMORY_MIB="2G").stderr)

    def test_two_runs_give_the_same_bits(self):
        """The sums are long and in floating point, and PageRank runs for long enough to slice the matrix."""
        self.clgb("generate", "rmat-10", "graph.mtx")
        for size in (1, 48):
            context = str(self.write("context.txt", f".*\nDefault\n{size}\n"))
            for command in (("spmv", "--type", "fp32"), ("multiply", "graph.mtx", "-o", "-"), ("pagerank", "--iterations", 20)):
                first, second = (self.clgb(*command, "graph.mtx", CLGB_CONTEXT=context, CLGB_THREADS=n).stdout for n in "13")
                self.assertTrue(first == second and len(first) > 10000, command)

    def test_the_trace_has_calls_kernels_transfers_and_compilations(self):
        self.clgb("multiply", ROADS, ROADS, "-o", "c.mtx", CLGB_TRACE="trace.json")
        events = [event for event in json.loads((self.folder / "trace.json").read_text()) if event["ph"] == "X"]
        self.assertEqual({event["cat"] for event in events}, {"call", "kernel", "transfer", "program", "method"})
        (call,), (wait,), merges = ([event for event in events if event["name"] == name] for name in ("GrB_mxm", "GrB_Matrix_wait", "merge_rows"))
        self.assertEqual(len(merges), 2)
        for kernel in merges:
            self.assertTrue(kernel["tid"] != call["tid"] and kernel["dur"] > 0 and call["ts"] < kernel["ts"] < wait["ts"] + wait["dur"])
        self.assertIn("CLGB_TRACE: cannot write absent/trace.json", self.clgb("info", ROADS, status=1, CLGB_TRACE="absent/trace.json").stderr)

    def test_only_a_sparse_vector_is_pushed(self):
        if "Cpu" not in self.clgb("devices").stdout:
            self.skipTest("a GPU pulls a matrix this small")
        side = 40
        size = side**3
        context = self.write("cpu.txt", ".*\nCpu\n1\n")
        self.clgb("generate", "stencil27", str(side), "mesh.mtx")
        for entries, reached, is_pushed in ((1, 8, True), (size, size, False)):
            lines = "".join(f"{row + 1} 1\n" for row in range(entries))
            self.write("x.mtx", f"%%MatrixMarket matrix coordinate pattern general\n{size} 1 {entries}\n{lines}")
            result = self.clgb("spmv", "mesh.mtx", "--transpose", "--vector", "x.mtx", CLGB_CONTEXT=str(context), CLGB_TRACE="trace.json")
            self.assertEqual(len(result.stdout.splitlines()), reached)
            events = [event for event in json.loads((self.folder / "trace.json").read_text()) if event["ph"] == "X"]
            start = max(event["ts"] for event in events if event["name"] == "GrB_mxv")
            self.assertEqual(any(event["name"] == "list_terms" and event["ts"] > start for event in events), is_pushed)


if __name__ == "__main__":
    unittest.main()
