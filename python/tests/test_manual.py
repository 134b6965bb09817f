"""The Python of the README and the manual prints what it shows."""

import re
import shutil
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_code_runs_as_shown(page, run_python, tmp_path):
    blocks = re.findall(r"^```pycon\n(.*?)^```", (SOURCE / page).read_text(), re.MULTILINE | re.DOTALL)
    assert blocks
    (tmp_path / "page.txt").write_text("\n".join(blocks))
    shutil.copytree(SOURCE / "datasets/samples", tmp_path / "datasets/samples")
    assert run_python("import doctest; doctest.testfile('page.txt', module_relative=False, encoding='utf-8')") == ""
