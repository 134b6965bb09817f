#!/usr/bin/env python3
"""The MPI library and clgb-mpi, on this machine's ranks. usage: test_mpi.py BUILD_FOLDER [unittest arguments]"""

import gzip
import os
import random
import re
import signal
import subprocess
import unittest
from pathlib import Path

from support.programs import BUILD, INTEGERS, SOURCE, ProgramTest

IS_THOROUGH = os.environ.get("TEST_THOROUGH") == "1"
# Ranks outnumber the cores here, so a waiting one must yield. Few transports make for a quick start.
os.environ |= {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "POCL_MAX_PTHREAD_COUNT": "1",
}


def mpirun(ranks):
    return "mpirun", "--oversubscribe", "--bind-to", "none", "--timeout", "1500", "-n", str(ranks)


def edge_lines(count):
    draw = random.Random(1).randrange
    return [f"{7 * draw(60) - 30} {7 * draw(60) - 30} {draw(9) / 2}\n" for _ in range(count)]


class Library(ProgramTest):
    def test_properties(self):
        for ranks in (1, 2, 3, 5):
            with self.subTest(ranks):
                self.run_program(
                    *mpirun(ranks), BUILD / "tests/mpi_properties", 200 if IS_THOROUGH else 7 if ranks == 2 else 3
                )

    def test_each_rank_takes_a_device_of_its_own(self):
        if "pthread" not in self.clgb("devices").stdout:
            self.skipTest("it needs PoCL, which can show two devices")
        names = self.run_program(
            *mpirun(3), BUILD / "tests/mpi_properties", "devices", POCL_DEVICES="pthread basic", CLGB_CONTEXT=""
        ).stdout
        first, second, third = names.splitlines()
        self.assertTrue(first == third != second, names)

    def test_conjugate_gradients(self):
        self.write("m.mtx", INTEGERS + "3 3 5\n1 1 2\n2 2 2\n3 3 4\n1 2 -1\n2 1 -1\n")
        self.assertIn(
            "x'x = 2.0625 ", self.run_program(*mpirun(2), BUILD / "example_mpi_conjugate_gradients", "m.mtx").stdout
        )


class Program(ProgramTest):
    def spread(self, ranks, *arguments, **options):
        return self.run_program(*mpirun(ranks), BUILD / "clgb-mpi", *arguments, **options)

    def assert_alike(self, got, expected):
        """Reals may differ by rounding."""

        def rounded(text):
            return re.sub(r"\d\.\d{10,}(e-\d+)?", lambda real: f"{float(real[0]):.9g}", text)

        self.assertEqual(rounded(got), rounded(expected))

    def test_it_prints_what_clgb_prints(self):
        lines = edge_lines(130)
        self.write("g.txt", "# note\nto from weight\n" + "".join(lines))
        source, target = lines[0].split()[1], lines[5].split()[0]
        for arguments in (
            ("bfs", "--source", source, "--parents", "--format", "json"),
            ("wcc", "--top", 2, "--format", "csv"),
            ("sssp", "--source", source, "--target", target, "--undirected"),
            ("triangles",),
            ("pagerank", "--weighted", "--undirected", "--personalize", source, "--iterations", 5, "--top", 9),
        ):
            with self.subTest(arguments[0]):
                self.assert_alike(self.spread(3, *arguments, "g.txt").stdout, self.clgb(*arguments, "g.txt").stdout)

    def test_gzip_a_folder_and_matrix_market(self):
        lines = edge_lines(90)
        self.write("g.txt", "".join(lines))
        (self.folder / "g.gz").write_bytes(gzip.compress(("# padding\n" * 9000).join(["", *lines]).encode()[90000:]))
        for name, part in (("a", lines[:50]), ("b", []), ("c", lines[50:]), ("_SUCCESS", ["done"])):
            self.write(f"parts/{name}", "".join(part))
        roads = SOURCE / "datasets/samples/roads.mtx"
        for given, whole, ranks in (("g.gz", "g.txt", 2), ("parts", "g.txt", 2), (roads, roads, 5)):
            options = ("--iterations", 2, "--weighted")
            self.assertEqual(self.spread(ranks, "pagerank", given, *options, "-o", "out").stdout, "")
            self.assert_alike((self.folder / "out").read_text(), self.clgb("pagerank", whole, *options).stdout)

    def test_a_bad_input_is_named_once_and_leaves_the_old_output(self):
        self.write("out", "old")
        self.write("bad.txt", "1 2\n" * 3000 + "1 x\n")
        self.write("short.mtx", INTEGERS + "2 2 3\n1 2 1\n2 1 1\n")
        for name, cause in (
            ("bad.txt", r"bad.txt, line 3001: .*\(on rank 1\)"),
            ("short.mtx", "2 entries, but its header promises 3"),
        ):
            self.assertEqual(len(re.findall(cause, self.spread(2, "wcc", name, "-o", "out", status=1).stderr)), 1)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"out", "bad.txt", "short.mtx"})
        self.assertEqual((self.folder / "out").read_text(), "old")

    def test_writing_to_a_redirected_stream_keeps_the_file(self):
        self.write("g.txt", "1 2\n2 3\n")
        self.run_program("sh", "-c", '{ echo before; "$0" wcc g.txt -o /dev/stdout; echo after; } >log', BUILD / "clgb-mpi")
        self.assertEqual((self.folder / "log").read_text(), "before\n1 1\n2 1\n3 1\nafter\n")

    def test_a_named_pipe_gets_every_rank(self):
        self.write("g.txt", "".join(edge_lines(90)))
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen(["cat", "pipe"], cwd=self.folder, stdout=subprocess.PIPE, text=True) as reader:
            try:
                self.spread(3, "wcc", "g.txt", "-o", "pipe")
                self.assertEqual(reader.communicate(timeout=60)[0], self.clgb("wcc", "g.txt").stdout)
            finally:
                reader.kill()

    def test_a_killed_rank_ends_the_job(self):
        self.write("g.txt", "".join(edge_lines(20)))
        command = [*mpirun(2), BUILD / "clgb-mpi", "pagerank", "g.txt", "--iterations", "2000000000", "-o", "out"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True) as job:
            next(line for line in job.stderr if line.startswith("read "))
            children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
            os.kill(int(children[-1]), signal.SIGKILL)
            job.communicate(timeout=120)
        self.assertNotEqual(job.returncode, 0)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["g.txt"])

    def test_only_its_own_parts_link_mpi(self):
        for name in ("libclgraphblas.so", "clgb"):
            self.assertNotIn("mpi", self.run_program("readelf", "--dynamic", BUILD / name).stdout)

    @unittest.skipUnless(IS_THOROUGH and os.geteuid() == 0, "it changes the network, so it needs root and THOROUGH=1")
    def test_ranks_in_two_network_namespaces(self):
        self.run_program(SOURCE / "tests/mpi/over-tcp", BUILD / "tests/mpi_properties", 3)


if __name__ == "__main__":
    unittest.main()
