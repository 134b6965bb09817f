"""What the benchmarks of the Python package share."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import clgraphblas as cg


def generate(recipe: str) -> Any:
    """One of the benchmark matrices, as a SciPy array."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "matrix.mtx")
        subprocess.run([sys.executable, "-m", "clgraphblas", "generate", recipe, path], check=True, capture_output=True)
        return cg.read(path).to_scipy()


def measure(call: Callable[[], Any], seconds: float = 1, warm_up: int = 1) -> tuple[float, Any]:
    """The least time of as many calls as fit, and the last result."""
    for _ in range(warm_up):
        call()
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
        if sum(times) >= seconds:
            return min(times), result


def report(name: str, ours: float, peer: str, theirs: float) -> None:
    print(f"| {name} | {1e3 * ours:.1f} ms | {peer} | {1e3 * theirs:.1f} ms | {theirs / ours:.3g} |", flush=True)
