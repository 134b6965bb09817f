"""The Python package beside CuPy (or SciPy, where there is no CuPy) and NetworkX, with each result checked.

usage: package.py arrays|calls RECIPE
       package.py networkx RECIPE [ALGORITHM ...]
"""

import sys
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import eye_array
from scipy.sparse.csgraph import laplacian

import clgraphblas as cg
from clgraphblas._library import VectorHandle, lib
from timing import generate, measure, report

PRODUCTS = 100


def conjugate_gradients(M: cg.Matrix, b: cg.Vector) -> cg.Vector:
    x, r, p = 0.0 * b, b.copy(), b.copy()
    square = r @ r
    for _ in range(PRODUCTS):
        q = M @ p
        step = square / (p @ q)
        x += step * p
        r -= step * q
        square, before = r @ r, square
        p = r + (square / before) * p
    return x


def multiply_often(A: Any, x: Any) -> float:
    for _ in range(PRODUCTS - 1):
        A @ x
    return float((A @ x)[0])


def arrays(A: Any) -> None:
    A = (laplacian(A + A.T) + 0.01 * eye_array(A.shape[0])).tocsr()  # positive definite
    peer, (dense, sparse) = (
        ("CuPy", ("cupy", "cupyx.scipy.sparse")) if find_spec("cupy") else ("SciPy", ("numpy", "scipy.sparse"))
    )
    b = np.random.default_rng(1).random(A.shape[0])
    seconds, M = measure(lambda: cg.Matrix(A))
    print(f"upload: {(A.indptr.nbytes + A.indices.nbytes + A.data.nbytes) / seconds / 1e9:.3g} GB/s")
    x, their_matrix, their_x = cg.Vector(b), import_module(sparse).csr_matrix(A), import_module(dense).asarray(b)
    solve = partial(import_module(f"{sparse}.linalg").cg, their_matrix, their_x, maxiter=PRODUCTS, rtol=0)
    for name, call, their_call in (
        (f"{PRODUCTS} products", lambda: multiply_often(M, x), lambda: multiply_often(their_matrix, their_x)),
        (f"{PRODUCTS} iterations of CG", lambda: conjugate_gradients(M, x).sum(), lambda: float(solve()[0].sum())),
    ):
        (ours, result), (theirs, expected) = measure(call, warm_up=3), measure(their_call, warm_up=3)
        np.testing.assert_allclose(result, expected, rtol=1e-6)
        report(name, ours, peer, theirs)


def networkx(A: Any, *chosen: str) -> None:
    warnings.filterwarnings("ignore", "Note: conversions")
    G = nx.from_scipy_sparse_array(A)

    def afresh(call: Callable[..., Any]) -> Any:
        G.__networkx_cache__.clear()
        return call(backend="clgraphblas")

    calls: dict[str, Callable[..., Any]] = {
        "pagerank": partial(nx.pagerank, G),
        "betweenness": partial(nx.betweenness_centrality, G, 100, seed=1),
        "louvain": partial(nx.community.louvain_communities, G, seed=1),
    }
    timed = {
        name: (measure(partial(call, backend="clgraphblas"), warm_up=6), measure(partial(afresh, call), warm_up=0)[0])
        for name, call in calls.items()
        if name in chosen or not chosen
    }
    print(G, flush=True)
    for name, ((converted, result), converting) in timed.items():
        theirs, expected = measure(calls[name], warm_up=0)
        if name == "louvain":
            np.testing.assert_array_less(
                nx.community.modularity(G, expected), nx.community.modularity(G, result) + 0.01
            )
        else:
            np.testing.assert_allclose(list(result.values()), list(expected.values()), atol=1e-9)
        report(name, converted, "NetworkX", theirs)
        report(f"{name}, with the conversion", converting, "NetworkX", theirs)


def calls(A: Any) -> None:
    """A stand-in that returns at once takes each C function's place, so what is left is the cost over C."""
    M, x = cg.Matrix(A), cg.Vector(np.ones(A.shape[1]))
    expressions: dict[str, Callable[[], Any]] = {
        "M @ x": lambda: M @ x,
        "x + x": lambda: x + x,
        "2.0 * x": lambda: 2.0 * x,
        "x @ x": lambda: x @ x,
    }
    for expression in expressions.values():
        expression()
    stand_in = lib.start()["clgb_last_method"]
    stand_in.errcheck = lib._check
    for functions in (vars(lib), x._type.functions):
        functions.update({name: stand_in for name in functions if not name.startswith("_")})
    VectorHandle.free = stand_in
    setattr(VectorHandle, "__bool__", lambda _: True)  # noqa: B010
    for name, expression in expressions.items():
        print(f"{name}: {min(timeit.repeat(expression, number=10_000)) * 100:.2f} us")


if __name__ == "__main__":
    suites: dict[str, Callable[..., None]] = {"arrays": arrays, "networkx": networkx, "calls": calls}
    if len(sys.argv) < 3 or sys.argv[1] not in suites or (sys.argv[3:] and sys.argv[1] != "networkx"):
        sys.exit(__doc__)
    matrix = generate(sys.argv[2])
    print(f"{sys.argv[2]}: {matrix.nnz} entries, on {cg.device()['name']}")
    suites[sys.argv[1]](matrix, *sys.argv[3:])
