"""python-graphblas on this library."""

import ctypes
import sys
from functools import cache
from importlib.metadata import PackageNotFoundError, version

from ._library import Error, load


@cache
def enable_python_graphblas() -> None:
    """Call it before `import graphblas`, which then runs on this library in place of SuiteSparse:GraphBLAS."""
    if sys.platform != "linux":
        raise Error("only Linux lets one library stand in for another")
    if "suitesparse_graphblas" in sys.modules:
        raise Error("SuiteSparse:GraphBLAS is loaded already; call enable_python_graphblas() before `import graphblas`")
    try:
        found = version("suitesparse-graphblas")
    except PackageNotFoundError:
        found = "none"
    if not found.startswith("9."):
        raise Error(f"this needs suitesparse-graphblas 9, and there is {found}; install clgraphblas[graphblas]")
    load("graphblas", 9, ctypes.RTLD_GLOBAL)
