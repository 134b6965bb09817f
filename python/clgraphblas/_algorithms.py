"""The algorithms of algorithms.h. A graph is a square Matrix, or what makes one; each entry is an edge from its row.

`progress=True` shows a bar, and a function given there hears of (done, total). Ctrl-C stops any of them.
"""

import math
import operator
import warnings
from collections.abc import Callable
from ctypes import Structure, byref, c_bool, c_double, c_int32
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _matrix, _vector
from ._jobs import Progress, job
from ._library import NO_VALUE, Index, InvalidIndexError, InvalidValueError, MatrixHandle, VectorHandle, lib, predefined
from ._matrix import Matrix, as_matrix
from ._types import Array, address, type_for, widest_real

Graph = Any


class ConvergenceWarning(RuntimeWarning):
    """An iteration stopped at its limit."""


def _int32(name: str, value: int) -> c_int32:
    if not 0 <= operator.index(value) < 2**31:
        raise InvalidValueError(f"{name} is {value}, and must be from 0 to 2^31 - 1")
    return c_int32(value)


def _vertex(graph: Matrix, vertex: int) -> Index:
    if not 0 <= operator.index(vertex) < graph.shape[0]:
        raise InvalidIndexError(f"there is no vertex {vertex} among the graph's {graph.shape[0]}")
    return Index(vertex)


def _run(name: str, progress: Progress, *arguments: object) -> None:
    function: Callable[..., int] = getattr(lib, f"clgb_{name}")
    with job(name, progress):
        function(*arguments)


def _reals(handle: VectorHandle, graph: Matrix) -> Array:
    return _vector.adopt(handle, widest_real(), graph.shape[0]).to_numpy()


def _integers(handle: VectorHandle, graph: Matrix) -> Array:
    return _vector.adopt(handle, type_for(np.int32), graph.shape[0]).to_numpy()


def _for_each(name: str, graph: Matrix, progress: Progress, *arguments: object) -> VectorHandle:
    result = VectorHandle()
    _run(name, progress, byref(result), graph._handle, *arguments)
    return result


def _search(
    graph: Matrix, source: int, weighted: bool, progress: Progress, outputs: tuple[VectorHandle | None, ...]
) -> None:
    pointers = (None if output is None else byref(output) for output in outputs)
    _run("sssp_parents" if weighted else "bfs", progress, *pointers, graph._handle, _vertex(graph, source))


def _or_minus_one(handle: VectorHandle, graph: Matrix) -> Array:
    return _vector.fill_gaps(handle, type_for(np.int32), graph.shape[0], -1).to_numpy()


def bfs(graph: Graph, source: int, *, progress: Progress = False) -> Array:
    """Each vertex's number of steps from the source, or -1."""
    graph, levels = as_matrix(graph), VectorHandle()
    _search(graph, source, False, progress, (levels, None))
    return _or_minus_one(levels, graph)


def sssp(graph: Graph, source: int, *, progress: Progress = False) -> Array:
    """Each vertex's distance from the source by weights of 0 or more, or infinity."""
    graph, distances = as_matrix(graph), VectorHandle()
    _search(graph, source, True, progress, (distances, None))
    return _vector.fill_gaps(distances, widest_real(), graph.shape[0], math.inf).to_numpy()


def parents(graph: Graph, source: int, *, weighted: bool = False, progress: Progress = False) -> Array:
    """The vertex before each on a shortest path from the source, or -1. The source is its own."""
    graph, before = as_matrix(graph), VectorHandle()
    _search(graph, source, weighted, progress, (None, before))
    return _or_minus_one(before, graph)


def shortest_path(
    graph: Graph, source: int, target: int, *, weighted: bool = False, progress: Progress = False
) -> Array:
    """Its vertices, from the source to the target; or none."""
    graph, before, path, length = as_matrix(graph), VectorHandle(), VectorHandle(), Index()
    end = _vertex(graph, target)
    _search(graph, source, weighted, progress, (None, before))
    if lib.clgb_path(byref(path), before, end) == NO_VALUE:
        return np.empty(0, np.int32)
    lib.GrB_Vector_size(byref(length), path)
    return _vector.adopt(path, type_for(np.int32), length.value).to_numpy()


class _Iteration(Structure):
    _fields_ = (
        ("is_weighted", c_bool),
        ("limit", c_int32),
        ("tolerance", c_double),
        ("iterations", c_int32),
        ("has_converged", c_bool),
        ("change", c_double),
    )

    def __init__(self, weighted: bool, limit: int, tolerance: float | None, mean_score: float) -> None:
        if tolerance is None:
            tolerance = mean_score * (1e-10 if widest_real().dtype == np.float64 else 1e-6)
        super().__init__(weighted, _int32("the number of iterations", limit), tolerance)

    def finish(self, strict: bool) -> None:
        if self.has_converged or (self.tolerance == 0 and not strict):
            return
        problem = ConvergenceWarning(
            f"after {self.iterations} iterations, the scores change by {self.change:.2g} in all"
        )
        if strict:
            raise problem
        warnings.warn(problem, stacklevel=3)


def pagerank(
    graph: Graph,
    damping: float = 0.85,
    *,
    personalize: ArrayLike | None = None,
    weighted: bool = False,
    tolerance: float | None = None,
    iterations: int = 1000,
    strict: bool = False,
    progress: Progress = False,
) -> Array:
    """Ranks that sum to 1. `personalize` has a value for each vertex, by which the walk starts again there.

    It stops once the ranks change by less than the tolerance, on average; by default, in their tenth digit. With 0, it
    makes all the iterations. To end without converging gives a ConvergenceWarning, which `strict` raises.
    """
    graph = as_matrix(graph)
    iteration = _Iteration(weighted, iterations, tolerance, 1 / max(graph.shape[0], 1))
    personal = None if personalize is None else _vector.Vector(personalize, widest_real().dtype)._handle
    ranks = _for_each("pagerank_with", graph, progress, c_double(damping), personal, byref(iteration))
    iteration.finish(strict)
    return _reals(ranks, graph)


def hits(
    graph: Graph,
    *,
    weighted: bool = True,
    tolerance: float | None = None,
    iterations: int = 1000,
    strict: bool = False,
    progress: Progress = False,
) -> tuple[Array, Array]:
    """The scores as hubs and as authorities, which each sum to 1. It stops as `pagerank` does."""
    graph, hubs, authorities = as_matrix(graph), VectorHandle(), VectorHandle()
    iteration = _Iteration(weighted, iterations, tolerance, 1 / max(graph.shape[0], 1))
    _run("hits", progress, byref(hubs), byref(authorities), graph._handle, byref(iteration))
    iteration.finish(strict)
    return _reals(hubs, graph), _reals(authorities, graph)


def katz(
    graph: Graph,
    alpha: float = 0.1,
    *,
    weighted: bool = False,
    tolerance: float | None = None,
    iterations: int = 1000,
    strict: bool = False,
    progress: Progress = False,
) -> Array:
    """The x of x = alpha x A + 1, scaled to length 1. It stops as `pagerank` does."""
    graph = as_matrix(graph)
    iteration = _Iteration(weighted, iterations, tolerance, 1)
    scores = _for_each("katz", graph, progress, c_double(alpha), byref(iteration))
    iteration.finish(strict)
    return _reals(scores, graph)


def eigenvector(
    graph: Graph,
    *,
    weighted: bool = False,
    tolerance: float | None = None,
    iterations: int = 1000,
    strict: bool = False,
    progress: Progress = False,
) -> Array:
    """The left eigenvector of the largest eigenvalue, of length 1. It stops as `pagerank` does."""
    graph = as_matrix(graph)
    iteration = _Iteration(weighted, iterations, tolerance, max(graph.shape[0], 1) ** -0.5)
    scores = _for_each("eigenvector", graph, progress, byref(iteration))
    iteration.finish(strict)
    return _reals(scores, graph)


def closeness(graph: Graph, *, progress: Progress = False) -> Array:
    """By the steps from the other vertices to each, scaled by the share of them that reach it."""
    graph = as_matrix(graph)
    return _reals(_for_each("closeness", graph, progress), graph)


def betweenness(
    graph: Graph, sources: int | ArrayLike | None = None, *, seed: int = 1, progress: Progress = False
) -> Array:
    """Each vertex's share of the shortest paths, by steps: from all vertices, from these, or from so many at random."""
    graph = as_matrix(graph)
    if sources is None:
        return _reals(_for_each("betweenness", graph, progress, None, Index(0)), graph)
    if isinstance(sources, (int, np.integer)):
        chosen = np.empty(min(_int32("the number of sources", int(sources)).value, graph.shape[0]), np.uint64)
        lib.clgb_sample_vertices(address(chosen), Index(len(chosen)), Index(graph.shape[0]), Index(seed))
    else:
        chosen = np.array([_vertex(graph, source).value for source in np.ravel(sources)], np.uint64)
    return _reals(_for_each("betweenness", graph, progress, address(chosen), Index(len(chosen))), graph)


def wcc(graph: Graph, *, progress: Progress = False) -> Array:
    """The smallest vertex of each vertex's weakly connected component."""
    graph = as_matrix(graph)
    return _integers(_for_each("wcc", graph, progress), graph)


def scc(graph: Graph, *, progress: Progress = False) -> Array:
    """The smallest vertex of each vertex's strongly connected component."""
    graph = as_matrix(graph)
    return _integers(_for_each("scc", graph, progress), graph)


def kcore(graph: Graph, *, progress: Progress = False) -> Array:
    """Core numbers. It ignores directions and self-loops."""
    graph = as_matrix(graph)
    return _integers(_for_each("kcore", graph, progress), graph)


def ktruss(graph: Graph, k: int, *, progress: Progress = False) -> Array:
    """The edges that are each in k - 2 of the truss's triangles or more, as rows of two vertices, the smaller first."""
    graph, truss = as_matrix(graph), MatrixHandle()
    _run("ktruss", progress, byref(truss), graph._handle, _int32("k", k))
    edges = _matrix.adopt(truss, type_for(np.int32), graph.shape)
    lib.GrB_Matrix_select_INT64(truss, None, None, predefined("GrB_TRIU"), truss, Index(1), None)
    return np.column_stack(edges.to_scipy("coo").coords)


def cdlp(graph: Graph, iterations: int = 10, *, progress: Progress = False) -> Array:
    """Labels after propagation, in which all vertices change at once, and the smallest label wins a tie."""
    graph = as_matrix(graph)
    return _integers(_for_each("cdlp", graph, progress, _int32("the number of iterations", iterations)), graph)


def louvain(graph: Graph, resolution: float = 1, *, seed: int = 1, progress: Progress = False) -> tuple[Array, float]:
    """The smallest vertex of each vertex's community, and their modularity. It uses the weights."""
    graph, communities, modularity = as_matrix(graph), VectorHandle(), c_double()
    _run("louvain", progress, byref(communities), byref(modularity), graph._handle, c_double(resolution), Index(seed))
    return _integers(communities, graph), modularity.value


def lcc(graph: Graph, *, progress: Progress = False) -> Array:
    """Local clustering coefficients."""
    graph = as_matrix(graph)
    return _reals(_for_each("lcc", graph, progress), graph)


def triangles(graph: Graph, *, progress: Progress = False) -> int:
    """The number of sets of three vertices that are all joined, in either direction."""
    count = Index()
    _run("triangles", progress, byref(count), as_matrix(graph)._handle)
    return count.value
