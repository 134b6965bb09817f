"""What the benchmarks of the Python package share."""

import multiprocessing
import time
from collections.abc import Callable
from ctypes import byref
from typing import Any

import numpy as np

from clgraphblas._library import Index, MatrixHandle, lib
from clgraphblas._matrix import adopt
from clgraphblas._types import type_for


def generate(recipe: str) -> Any:
    """One of the benchmark matrices, as a SciPy array."""
    handle, real, nrows, ncols = MatrixHandle(), type_for(np.float64), Index(), Index()
    lib.clgb_Matrix_generate(byref(handle), real.handle, recipe.encode())
    lib.GrB_Matrix_nrows(byref(nrows), handle)
    lib.GrB_Matrix_ncols(byref(ncols), handle)
    return adopt(handle, real, (nrows.value, ncols.value)).to_scipy()


def measure(call: Callable[[], Any], seconds: float = 1, warm_up: int = 1) -> tuple[float, Any]:
    """The least time of as many calls as fit, and the last result. The warm-up ends after ten seconds."""
    start = time.perf_counter()
    for _ in range(warm_up):
        if time.perf_counter() - start < 10:
            call()
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
        if sum(times) >= seconds:
            return min(times), result


def measure_within(limit: float, call: Callable[[], Any]) -> tuple[float, Any] | None:
    """The same for a peer, in a process of its own that is stopped at the limit."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(measure(call, warm_up=0)))
    child.start()
    sender.close()
    outcome = receiver.recv() if receiver.poll(limit) else None
    child.kill()
    child.join()
    return outcome


def report(name: str, ours: float, peer: str, theirs: float, *, was_stopped: bool = False) -> None:
    over = "over " if was_stopped else ""
    print(
        f"| {name} | {1e3 * ours:.1f} ms | {peer} | {over}{1e3 * theirs:.1f} ms | {over}{theirs / ours:.3g} |",
        flush=True,
    )
