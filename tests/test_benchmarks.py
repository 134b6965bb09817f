#!/usr/bin/env python3
"""The benchmark program, its reports, and the downloader. usage: test_benchmarks.py BUILD_FOLDER [unittest arguments]"""

import functools
import http.server
import io
import json
import os
import tarfile
import threading
import unittest
from xml.etree import ElementTree

from support.programs import BUILD, ROADS, SOURCE, ProgramTest


@unittest.skipUnless((BUILD / "benchmarks/bench").exists(), "the benchmarks are not built")
class Benchmarks(ProgramTest):
    def bench(self, *arguments, **options):
        return self.run_program(BUILD / "benchmarks/bench", "--benchmark_min_time=0.001", "--benchmark_out=run.json", *arguments, **options)

    def test_every_suite_runs_checked(self):
        self.write("config/Context.txt", ".*\nDefault\n32\n")
        self.write("config/vector.txt", "5000\n")
        self.write("config/dense.txt", "300\n")
        self.write("config/solver.txt", "generate:poisson-20\n")
        self.write("config/kronecker.txt", "generate:rmat-4\n")
        for suite in {path.stem for path in (SOURCE / "configs").glob("[a-z]*.txt")} - {"vector", "dense", "kronecker", "solver"}:
            self.write(f"config/{suite}.txt", "! a comment\ngenerate:rmat-8\na|b.mtx\n")
            self.write(f"data/{suite}/a|b.mtx", ROADS.read_text())
        self.bench("--config", "config", "--datasets", "data", "--suitesparse", "libgraphblas.so")  # named, so its absence is the error
        runs = [run for run in json.loads((self.folder / "run.json").read_text())["benchmarks"] if "/clGraphBLAS(" in run["name"]]
        self.assertEqual(sum(run["name"].startswith("mxv-fp64/") for run in runs), 2)
        for run in runs:
            self.assertTrue(run["label"].startswith("checked against"), run)
            self.assertGreater(min(run["GB/s"], run["entries/s"]), 0)
        table = self.run_program(SOURCE / "benchmarks/ratios", "run.json").stdout
        for expected in ("### upload", "| a\\|b.mtx |", "geometric mean", "of copy", "CHOLMOD", "built-in", "plus-times", "best direction",
                         "### mxv-fp32-early", "general kernel", "| lowest |"):
            self.assertIn(expected, table)

    def test_a_result_that_differs_from_the_peers_is_not_timed(self):
        self.write("data/odd/fortran.mtx", "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 1.5D+02\n")  # CHOLMOD reads 1.5
        listed = self.write("odd.txt", "fortran.mtx\n")
        self.bench("--config", SOURCE / "configs", "--list", listed, "--datasets", "data", "--suites", "read", status=1)
        self.assertIn("wrong result", self.run_program(SOURCE / "benchmarks/ratios", "run.json", status=1).stdout)
        self.assertIn("wrong result", self.run_program(SOURCE / "benchmarks/chart", "run.json", status=1).stderr)

    def test_a_product_with_too_many_terms_is_skipped(self):
        listed = self.write("some.txt", "generate:diagonal-5\ngenerate:diagonal-6\n")
        arguments = ("--config", SOURCE / "configs", "--list", listed, "--suites", "mxm", "--most-terms")
        self.bench(*arguments, "32")
        table = self.run_program(SOURCE / "benchmarks/ratios", "run.json").stdout
        self.assertIn("diagonal-5", table)
        self.assertNotIn("diagonal-6", table)
        self.assertIn("needs a number", self.bench(*arguments, "many", status=2).stderr)

    def run_of(self, times):
        runs = [{"run_name": f"add/{name}/real_time", "run_type": "iteration", "real_time": time, "time_unit": "us", "GB/s": 1}
                for name, time in times.items()]
        return self.write("run.json", json.dumps({"benchmarks": runs}))

    def test_ratios_take_each_peer_at_its_best(self):
        times = {"a/cuSPARSE(x)": 8, "a/cuSPARSE(y)": 4, "a/clGraphBLAS(d, 1)": 2, "b/cuSPARSE(x)": 16, "b/clGraphBLAS(d, 1)": 2}
        table = self.run_program(SOURCE / "benchmarks/ratios", self.run_of(times)).stdout
        self.assertIn("| a | 2.0 us | 1 | 4.0 us | 2.00 |", table)
        self.assertIn("**4.00**", table)

    def test_the_chart_has_a_logarithmic_axis_and_keeps_names_as_text(self):
        times = {"<a&/cuSPARSE(x)": 1, "<a&/clGraphBLAS(d, 1)": 10, "b\a/cuSPARSE(x)": 100, "b\a/clGraphBLAS(d, 1)": 1}
        svg = ElementTree.fromstring(self.run_program(SOURCE / "benchmarks/chart", self.run_of(times)).stdout)
        labels = {text.text: text.get("x") for text in svg.iterfind("{*}text")}
        dots = {dot.findtext("{*}title"): dot.get("cx") for dot in svg.iterfind("{*}circle")}
        self.assertEqual(dots, {"add, <a&: 0.10x": labels["0.1x"], "add, b?: 100.00x": labels["100x"]})
        self.assertAlmostEqual(float(labels["1x"]) - float(labels["0.1x"]), float(labels["100x"]) - float(labels["10x"]), 1)
        self.assertIn("3.16x", labels)
        alone = self.run_program(SOURCE / "benchmarks/chart", self.run_of({"a/clGraphBLAS(d, 1)": 1}), status=1)
        self.assertIn("has a peer", alone.stderr)

    def test_the_laptop_has_a_list_for_every_suite(self):
        lists = [{path.name for path in (SOURCE / folder).glob("*.txt")} for folder in ("configs", "configs/laptop")]
        self.assertEqual(lists[0] - lists[1], {"collection.txt", "heldout.txt", "samples.txt", "skew.txt", "tuning.txt"})


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Download(ProgramTest):
    def publish(self, name, members):
        path = self.write(f"site/G/{name}.tar.gz", "")
        with tarfile.open(path, "w:gz") as archive:
            for member, content in members.items():
                info = tarfile.TarInfo(member)
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
        return path

    def test_good_matrices_arrive_and_bad_ones_are_named(self):
        self.publish("good", {"good/good_b.mtx": b"other", "good/good.mtx": ROADS.read_bytes()})
        self.publish("hollow", {"hollow/README": b"nothing"})
        cut = self.publish("cut", {"cut/cut.mtx": os.urandom(200000)})
        cut.write_bytes(cut.read_bytes()[:100000])
        server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=self.folder / "site"))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)

        listed = self.write("mine.txt", "! note\r\nG/absent.mtx\r\nG/hollow.mtx\r\nG/cut.mtx\r\n../up.mtx\r\nG/good.mtx\r\ngenerate:rmat-4")
        download = functools.partial(self.run_program, SOURCE / "datasets/download", listed, "--root", "data",
                                     "--url", f"http://127.0.0.1:{server.server_port}", no_proxy="127.0.0.1")
        errors = download(status=1).stderr.splitlines()
        for line, (error, cause) in enumerate(zip(errors, ("404", "holds no", "end of data", "GROUP/NAME.mtx")), 2):
            self.assertRegex(error, f"line {line}: .*{cause}")
        self.assertEqual(len(errors), 4)
        self.assertEqual([path.name for path in (self.folder / "data").rglob("*") if path.is_file()], ["good.mtx"])
        self.assertEqual((self.folder / "data/mine/G/good.mtx").read_bytes(), ROADS.read_bytes())
        listed.write_text("G/good.mtx\n")
        self.assertEqual(download().stdout, "")


if __name__ == "__main__":
    unittest.main()
