"""The algorithms beside igraph and SciPy, with each graph resident and each result checked.

usage: questions.py RECIPE [ALGORITHM ...]
"""

import sys
from collections.abc import Callable
from typing import Any

import igraph
import numpy as np
import scipy.sparse.linalg
from scipy.sparse import csgraph

import clgraphblas as cg
from timing import generate, measure, report

SOURCES = 32


def is_same_partition(ours: Any, theirs: Any) -> bool:
    return len(np.unique(ours)) == len(np.unique(theirs)) == np.unique([ours, theirs], axis=1).shape[1]


def is_parallel(ours: Any, theirs: Any) -> bool:
    """Scores agree but for their scale."""
    theirs = np.abs(np.nan_to_num(np.ravel(theirs)))
    return bool(np.allclose(ours / np.linalg.norm(ours), theirs / np.linalg.norm(theirs), atol=1e-5))


def katz_series(reversed_edges: Any, alpha: float) -> Any:
    scores = term = np.ones(reversed_edges.shape[0])
    while term.mean() > 1e-10:
        term = alpha * (reversed_edges @ term)
        scores = scores + term
    return scores


def truss_by_products(edges: Any, k: int) -> int:
    while (kept := (edges @ edges).multiply(edges) >= k - 2).nnz < edges.nnz:
        edges = kept.astype(np.int32)
    return int(edges.nnz) // 2


def main(recipe: str, chosen: list[str]) -> None:
    A = generate(recipe)
    M, n = cg.Matrix(A), A.shape[0]
    pattern = A.astype(bool).astype(float)
    simple = scipy.sparse.triu(pattern + pattern.T, 1).astype(bool).astype(np.int32)
    S, weights = cg.Matrix(simple + simple.T), A.tocoo().data.tolist()
    directed = igraph.Graph(n, np.column_stack(A.tocoo().coords), directed=True)
    undirected = igraph.Graph(n, np.column_stack(simple.tocoo().coords))
    hub = int(np.diff(A.indptr).argmax())
    sources = np.random.default_rng(1).choice(n, SOURCES, replace=False).tolist()
    alpha = 0.5 / pattern.sum(axis=1).max()
    backwards = pattern.T.tocsr()

    def undo_scaling(scores: Any) -> Any:
        scores[sources] *= (SOURCES - 1) / SOURCES
        return scores

    cases: dict[str, tuple[Callable[[], Any], dict[str, Callable[[], Any]], Callable[[Any, Any], bool]]] = {
        "pagerank": (
            lambda: cg.pagerank(M, weighted=True),
            {"igraph": lambda: directed.pagerank(weights=weights)},
            is_parallel,
        ),
        "sssp": (
            lambda: cg.parents(M, hub, weighted=True),
            {"SciPy": lambda: csgraph.dijkstra(A, indices=hub, return_predecessors=True)[0]},
            lambda ours, theirs: np.array_equal(ours >= 0, np.isfinite(theirs)),
        ),
        "scc": (
            lambda: cg.scc(M),
            {
                "SciPy": lambda: csgraph.connected_components(A, connection="strong")[1],
                "igraph": lambda: directed.connected_components().membership,
            },
            is_same_partition,
        ),
        "kcore": (lambda: cg.kcore(S), {"igraph": undirected.coreness}, np.array_equal),
        "ktruss": (
            lambda: len(cg.ktruss(S, 4)),
            {"SciPy": lambda: truss_by_products(simple + simple.T, 4)},
            np.array_equal,
        ),
        "betweenness": (
            lambda: undo_scaling(cg.betweenness(M, sources)),
            {"igraph": lambda: directed.betweenness(sources=sources)},
            is_parallel,
        ),
        "louvain": (
            lambda: cg.louvain(S)[1],
            {"igraph": lambda: undirected.community_multilevel().modularity},
            lambda ours, theirs: ours >= theirs - 0.01,
        ),
        "hits": (
            lambda: cg.hits(M)[1],
            {"SciPy": lambda: scipy.sparse.linalg.svds(A, 1, tol=1e-8, rng=1)[2]},
            is_parallel,
        ),
        "katz": (lambda: cg.katz(M, alpha), {"SciPy": lambda: katz_series(backwards, alpha)}, is_parallel),
        "eigenvector": (lambda: cg.eigenvector(S), {"igraph": undirected.eigenvector_centrality}, is_parallel),
        "closeness": (
            lambda: cg.closeness(M),
            {"igraph": lambda: directed.closeness(mode="in")},
            lambda ours, theirs: bool(
                np.isclose(ours[hub], theirs[hub] * np.mean(np.delete(cg.bfs(M.T, hub), hub) > 0))
            ),
        ),
    }
    print(f"{recipe}: {n} vertices and {A.nnz} entries, on {cg.device()['name']}")
    for name in chosen or cases:
        call, peers, agrees = cases[name]
        ours, result = measure(call, warm_up=4)
        for peer, its_call in peers.items():
            theirs, expected = measure(its_call, warm_up=0)
            if agrees(result, expected):
                report(name, ours, peer, theirs)
            else:
                print(f"| {name} | differs from | {peer} | | |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
