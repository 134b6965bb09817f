#!/usr/bin/env python3
"""What the library leaves on disk: users' files, and the program cache.

usage: test_storage.py BUILD_FOLDER [unittest arguments]"""

import fcntl
import functools
import gzip
import os
import resource
import signal
import subprocess
import unittest

from support.programs import BUILD, ROADS, ProgramTest


class Files(ProgramTest):
    def write_past_the_limit(self, name):
        """A write past the limit on a file's size fails, as on a full disk."""
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGXFSZ})
        self.clgb("generate", "road-400", "whole.mtx")  # the kernels are compiled with no limit
        old = self.write(name, "old")
        done = subprocess.run([BUILD / "clgb", "generate", "road-400", old], preexec_fn=limit, capture_output=True, text=True)
        self.assertEqual(old.read_text(), "old")
        return done

    def test_a_full_disk_leaves_the_old_file(self):
        for name in ("out.mtx", "out.mtx.gz"):
            done = self.write_past_the_limit(name)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, f"cannot write .*{name}: File too large")
        self.assertEqual(list(self.folder.glob("*.part")), [])

    def test_a_signal_leaves_the_old_file(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL):
            old = self.write("out.mtx", "old")
            heed = None if number == signal.SIGKILL else functools.partial(signal.signal, number, signal.SIG_DFL)
            with subprocess.Popen([BUILD / "clgb", "generate", "road-1000", old], stderr=subprocess.DEVNULL, preexec_fn=heed) as writer:
                while writer.poll() is None and not any(self.folder.glob("*.part")):
                    pass
                writer.send_signal(number)
            self.assertEqual(writer.returncode, -number)
            self.assertEqual(old.read_text(), "old")
            self.assertEqual(any(self.folder.glob("*.part")), number == signal.SIGKILL)

    def test_every_member_of_a_gzip_file_counts(self):
        first, second = gzip.compress(b"1 2\n"), gzip.compress(b"2 3\n")
        path = self.folder / "edges.txt.gz"
        for whole in (first + second, first + second + bytes(512)):
            path.write_bytes(whole)
            self.assertEqual(self.clgb("convert", path, "-").stdout.splitlines()[1:], ["3 3 2", "1 2", "2 3"])
        for rest in (second[:1], second[:5], second[:-1], b"x" + second[1:], b"\0" + second[1:]):
            path.write_bytes(first + rest)
            self.assertRegex(self.clgb("info", path, status=1).stderr, "edges.txt.gz: .*(damaged|cut short|truncated gzip)")

    def test_a_replaced_file_keeps_its_links_and_permissions(self):
        old = self.write("old.mtx", "old")
        old.chmod(0o666)
        (self.folder / "link.mtx").symlink_to(old)
        self.clgb("convert", ROADS, "link.mtx")
        self.assertEqual((old.read_text()[:2], old.stat().st_mode & 0o777), ("%%", 0o666))


class Cache(ProgramTest):
    def test_the_disk_cache_is_used_and_repaired(self):
        cache = self.folder / "new/cache"
        add = functools.partial(self.clgb, "add", ROADS, ROADS, "--transpose", "-o", "/dev/stdout", CLGB_CACHE=str(cache))
        entries = lambda: {path: path.stat().st_ino for path in cache.iterdir()}  # an entry is written as a new file
        expected = add().stdout
        first = entries()
        self.assertGreaterEqual(len(first), 3)
        self.assertEqual(add().stdout, expected)
        self.assertEqual(entries(), first)

        cut, flipped, *_ = first
        cut.write_bytes(cut.read_bytes()[:-100])
        flipped.write_bytes(flipped.read_bytes()[:-50] + b"damaged..." * 5)
        self.assertEqual(add().stdout, expected)
        self.assertEqual({path for path, inode in entries().items() if first[path] != inode}, {cut, flipped})
        self.assertEqual(add(CLGB_CACHE="/dev/null/nowhere").stdout, expected)

    def convert(self, **environment):
        self.assertIn("6 6 9", self.clgb("convert", ROADS, "-", **{"CLGB_CACHE": str(self.folder / "cache")} | environment).stdout)
        return sorted((self.folder / "cache").glob("*.program"))

    def test_no_home_is_needed(self):
        for home in ("", "/proc/version/absent", "/proc"):  # the last is read-only even to root
            self.assertEqual(self.convert(CLGB_CACHE="", XDG_CACHE_HOME="", HOME=home), [])

    def test_it_is_private(self):
        entries = self.convert()
        self.assertEqual({path.stat().st_mode & 0o077 for path in (*entries, entries[0].parent)}, {0})
        entries[0].chmod(0o666)
        tampered = entries[0].stat().st_ino
        self.convert()
        self.assertNotEqual(entries[0].stat().st_ino, tampered)
        self.assertEqual(entries[0].stat().st_mode & 0o077, 0)

    def test_the_least_recently_used_entries_go_first(self):
        old = [self.write(f"cache/{age:016x}.program", "x" * (1 << 20)) for age in range(12)]
        mine = self.write("cache/notes.program", "x" * (9 << 20))
        for age, path in enumerate((*old, mine)):
            os.utime(path, (1e9 - age, 1e9 - age))
        entries = set(self.convert(CLGB_CACHE_MIB="8")) - {mine}
        self.assertLessEqual(sum(path.stat().st_size for path in entries), 8 << 20)
        self.assertEqual([path.exists() for path in (mine, *old)], [True] * 6 + [False] * 7)

    def test_eight_processes_fill_it_at_once(self):
        traces = [self.folder / f"trace{number}.json" for number in range(8)]
        environment = os.environ | {"CLGB_CACHE": str(self.folder / "cache")}
        runs = [subprocess.Popen([BUILD / "clgb", "convert", ROADS, "-"], env=environment | {"CLGB_TRACE": str(trace)}, stdout=subprocess.PIPE,
                                 stderr=subprocess.DEVNULL) for trace in traces]
        self.assertEqual({(run.communicate()[0].decode(), run.returncode) for run in runs}, {(self.clgb("convert", ROADS, "-").stdout, 0)})
        entries = {path: path.stat().st_ino for path in (self.folder / "cache").iterdir()}
        self.assertEqual({path: path.stat().st_ino for path in self.convert()}, entries)
        self.assertEqual(sum(trace.read_text().count('"compile"') for trace in traces), len(entries))

    def test_a_stopped_process_holds_up_no_other(self):
        entry = self.convert()[0]
        entry.unlink()
        with open(f"{entry}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertNotIn(entry, self.convert())
        self.assertIn(entry, self.convert())


if __name__ == "__main__":
    unittest.main()
