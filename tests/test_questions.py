#!/usr/bin/env python3
"""clgb as an analyst uses it: names, archives, ranked tables and other formats.

usage: test_questions.py BUILD_FOLDER [unittest arguments]"""

import bz2
import csv
import gzip
import io
import json
import lzma
import shutil
import tarfile
import unittest
import zipfile

from support.programs import ROADS, SOURCE, ProgramTest

# Two triangles, joined by a bridge from cy to di.
BARBELL = "from,to,weight\nann,bo,1\nbo,cy,1\ncy,ann,1\ncy,di,0.5\ndi,ed,1\ned,flo,1\nflo,di,1\n"


class Questions(ProgramTest):
    def ask(self, *arguments, text=BARBELL, **options):
        return self.clgb(*arguments, self.write("g.csv", text), **options)

    def lines(self, *arguments, **options):
        return "|".join(self.ask(*arguments, **options).stdout.splitlines())

    def test_paths(self):
        self.assertEqual(self.lines("bfs", "--source", "bo", "--target", "ed"), "bo 0|cy 1|di 2|ed 3")
        self.assertEqual(self.lines("sssp", "--source", "bo", "--target", "ed"), "bo 0|cy 1|di 1.5|ed 2.5")
        self.assertEqual(self.lines("sssp", "--source", "cy", "--parents", "--top", 2), "cy cy|di cy")
        self.assertIn("no path from ed to bo", self.ask("bfs", "--source", "ed", "--target", "bo", status=1).stderr)

    def test_groups(self):
        halves = "ann ann|bo ann|cy ann|di di|ed di|flo di"
        self.assertEqual(self.lines("scc"), halves)
        self.assertEqual(self.lines("scc", "--top", 1), "ann 3")
        communities = self.ask("louvain")
        self.assertEqual(communities.stdout.splitlines(), halves.split("|"))
        self.assertIn(f"modularity {6 / 6.5 - 0.5:.6f}", communities.stderr)
        self.assertEqual(self.lines("kcore", "--top", 1), "ann 2")
        self.assertEqual(self.lines("ktruss", "-k", 3), "ann bo|ann cy|bo cy|di ed|di flo|ed flo")

    def test_centralities(self):
        self.assertEqual(self.lines("betweenness", "--undirected", "--top", 2), "cy 0.6|di 0.6")
        self.assertEqual(self.lines("closeness", "--undirected", "--top", 1), f"cy {5 / 7:.16g}")
        for command in ("katz", "eigenvector"):
            self.assertEqual(set(self.ask(command, "--undirected", "--top", 2).stdout.split()[::2]), {"cy", "di"})
        self.assertEqual(self.lines("hits", "--top", 1, text="from,to\na,c\nb,c\n"), "c 0 1")
        self.assertEqual(
            self.lines("pagerank", "--personalize", "ed,flo", "--damping", 0, "--top", 2), "ed 0.5|flo 0.5"
        )

    def test_pagerank_says_what_it_left_undone(self):
        self.assertIn("ignored the weights; --weighted", self.ask("pagerank").stderr)
        self.assertIn("not converged after 2", self.ask("pagerank", "--iterations", 2).stderr)
        self.assertNotRegex(self.ask("pagerank", "--weighted", "--tolerance", 1e-6).stderr, "ignored|converged")
        self.assertIn("--alpha", self.ask("katz", "--undirected", "--alpha", 2, status=1).stderr)

    def test_names_stay_text(self):
        text = 'from,to\n"=SUM(A1,A2)","say ""hi\\"""\n007,Zoë\n'
        table = list(csv.reader(io.StringIO(self.ask("bfs", "--source", "007", "--format", "csv", text=text).stdout)))
        self.assertEqual(
            table, [["vertex", "distance"], ["'007", "0"], ["'=SUM(A1,A2)", ""], ["Zoë", "1"], ['say "hi\\"', ""]]
        )
        records = json.loads(self.ask("bfs", "--source", "007", "--format", "json", text=text).stdout)
        self.assertEqual(
            {record["vertex"]: record["distance"] for record in records},
            {"007": 0, "=SUM(A1,A2)": None, "Zoë": 1, 'say "hi\\"': None},
        )

    def test_graphalytics_has_its_own_infinities(self):
        options = ("--source", 2, "--format", "graphalytics")
        self.assertEqual(self.lines("bfs", *options, text="1,2\n"), "1 9223372036854775807|2 0")
        self.assertEqual(self.lines("sssp", *options, text="1,2\n"), "1 Infinity|2 0.000000000000000e+00")

    def test_the_columns_are_told_and_can_be_chosen(self):
        flights = SOURCE / "datasets/samples/flights.csv"
        self.assertIn('source: column 2 "From", target: column 3 "To"', self.clgb("wcc", flights).stderr)
        by_number = self.clgb("sssp", flights, "--columns", "to,from,1", "--source", "Oslo", "--target", "Lisbon")
        self.assertEqual(by_number.stdout, "Oslo 0\nLisbon 109\n")

    def test_spmv_reads_what_it_wrote(self):
        for text, twice in ((BARBELL, "ann 1|bo 1.5|cy 1.5|di 1|ed 1|flo 1"), ("0,7,2\n7,0,3\n", "0 6|7 6")):
            self.ask("spmv", "-o", "once", text=text)
            self.assertEqual(self.lines("spmv", "--vector", "once", text=text), twice)


class Archives(ProgramTest):
    def assert_is_roads(self, *arguments):
        self.assertEqual(self.clgb("convert", *arguments, "-").stdout, self.clgb("convert", ROADS, "-").stdout)

    def test_compressed_files(self):
        for name, compress in (("r.mtx.bz2", bz2.compress), ("r.mtx.xz", lzma.compress)):
            (self.folder / name).write_bytes(compress(ROADS.read_bytes()))
            self.assert_is_roads(name)
            (self.folder / name).write_bytes(compress(ROADS.read_bytes())[:-20])
            self.assertIn(name, self.clgb("info", name, status=1).stderr)
        shutil.copy(ROADS, self.folder)
        self.run_program("cmake", "-E", "tar", "cf", "r.tar.zst", "--zstd", ROADS.name)
        self.assert_is_roads("r.tar.zst")

    def test_the_collection_has_more_than_the_matrix_in_its_archives(self):
        with tarfile.open(self.folder / "roads.tar.gz", "w:gz") as archive:
            archive.add(SOURCE / "datasets/samples/ladder.mtx", "roads/roads_b.mtx")
            archive.add(ROADS, "roads/roads.mtx")
        self.assert_is_roads("roads.tar.gz")

    def test_an_archive_is_checked_to_its_end(self):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w") as archive:
            archive.add(ROADS, "r/r.mtx")
            archive.add(self.write("r_b.mtx", "0\n" * 200_000), "r/r_b.mtx")
        whole = packed.getvalue() + bytes(200_000)  # as tar pads it for a tape
        for name, compress, checksum in (
            ("r.tar.gz", gzip.compress, -8),
            ("r.tar.bz2", bz2.compress, -3),
            ("r.tar.xz", lzma.compress, -12),
        ):
            sound = compress(whole)
            (self.folder / name).write_bytes(sound)
            self.assert_is_roads(name)
            for damaged in (sound[:-3], sound[:checksum] + bytes([sound[checksum] ^ 1]) + sound[checksum + 1 :]):
                (self.folder / name).write_bytes(damaged)
                self.assertIn(f"cannot unpack {name}", self.clgb("info", name, status=1).stderr)

        (self.folder / "r.tgz").write_bytes(gzip.compress(whole[:700]) + gzip.compress(whole[700:]) + bytes(999))
        self.assert_is_roads("r.tgz")
        (self.folder / "r.tgz").write_bytes(gzip.compress(whole, compresslevel=0).replace(b"real", b"REAL", 1))
        self.assertIn("the gzip data is damaged", self.clgb("info", "r.tgz", status=1).stderr)

    def test_a_member_is_chosen_if_several_would_do(self):
        with zipfile.ZipFile(self.folder / "both.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("first.mtx", "")
            archive.write(ROADS, "second.mtx")
        self.assertIn("--member", self.clgb("info", "both.zip", status=1).stderr)
        self.assert_is_roads("both.zip", "--member", "second.mtx")


if __name__ == "__main__":
    unittest.main()
