"""Sparse linear algebra and graph algorithms on any GPU, for SciPy and NumPy. No device is opened until first use."""

from importlib.metadata import version

from ._algorithms import (
    ConvergenceWarning,
    betweenness,
    bfs,
    cdlp,
    closeness,
    eigenvector,
    hits,
    katz,
    kcore,
    ktruss,
    lcc,
    louvain,
    pagerank,
    parents,
    scc,
    shortest_path,
    sssp,
    triangles,
    wcc,
)
from ._drop_in import enable_python_graphblas
from ._files import read
from ._library import DeviceError, Error, InvalidIndexError, InvalidValueError, OutOfMemoryError, device
from ._matrix import Matrix
from ._vector import Vector

__version__ = version(__name__)
__all__ = [
    "ConvergenceWarning",
    "DeviceError",
    "Error",
    "InvalidIndexError",
    "InvalidValueError",
    "Matrix",
    "OutOfMemoryError",
    "Vector",
    "betweenness",
    "bfs",
    "cdlp",
    "closeness",
    "device",
    "eigenvector",
    "enable_python_graphblas",
    "hits",
    "katz",
    "kcore",
    "ktruss",
    "lcc",
    "louvain",
    "pagerank",
    "parents",
    "read",
    "scc",
    "shortest_path",
    "sssp",
    "triangles",
    "wcc",
]
