"""The tests run on the installed package. Each new type costs compilations, so only TEST_THOROUGH=1 tries them all."""

import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "fixed",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=500 if os.environ.get("TEST_THOROUGH") == "1" else 40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("fixed")


@pytest.fixture
def run_python(tmp_path):
    """Runs a program in a process of its own, and returns what it printed."""

    def run(program, **environment):
        command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(program)]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            check=False,
            timeout=600,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
