"""What the tests of whole programs share. Their first argument is the build folder; unittest takes the rest."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent.parent
BUILD = Path(sys.argv.pop(1)).resolve()
ROADS = SOURCE / "datasets/samples/roads.mtx"
LADDER = SOURCE / "datasets/samples/ladder.mtx"
LINKS = SOURCE / "datasets/samples/links.txt"
INTEGERS = "%%MatrixMarket matrix coordinate integer general\n"
thorough_only = unittest.skipUnless(os.environ.get("TEST_THOROUGH") == "1", "it takes minutes; set THOROUGH=1")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def run_program(self, *command, status=0, **environment):
        done = subprocess.run(list(map(str, command)), cwd=self.folder, env=os.environ | environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def commit_sources(self, *more):
        """A git repository of what the library is built from, with the tag "tried"."""
        origin = self.folder / "origin"
        origin.mkdir()
        for name in ("CMakeLists.txt", "cmake", "include", "kernels", "src", *more):
            (shutil.copytree if (SOURCE / name).is_dir() else shutil.copy)(SOURCE / name, origin / name)
        for command in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "sources"), ("tag", "--no-sign", "tried")):
            self.run_program("git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.invalid", *command)
        return origin

    def clgb(self, *arguments, **options):
        return self.run_program(BUILD / "clgb", *arguments, **options)
