"""The algorithms beside igraph and SciPy, with each graph resident and each result checked."""

import argparse
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import igraph
import numpy as np
import scipy.sparse.linalg
from scipy.sparse import csgraph

import clgraphblas as cg
from timing import generate, measure, measure_within, report

SOURCES = 32
MANY = 1_000_000  # iterations, of which a mesh's eigenvectors need a good share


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


def graph_of(A: Any, *, directed: bool) -> Any:
    graph = igraph.Graph(A.shape[0], directed=directed)
    graph.add_edges(np.column_stack((A if directed else scipy.sparse.triu(A)).tocoo().coords))
    return graph


def main(recipe: str, chosen: list[str], limit: float) -> None:
    A = generate(recipe)
    M, n = cg.Matrix(A), A.shape[0]
    loops = cg.Matrix(scipy.sparse.diags_array(A.diagonal()))
    S = (M - loops + (M - loops).T).astype(bool).astype(np.int32)
    simple = S.to_scipy()
    hub = int(np.diff(A.indptr).argmax())
    sources = np.random.default_rng(1).choice(n, SOURCES, replace=False).tolist()
    alpha = 0.5 / np.diff(A.indptr).max()
    directed = cache(lambda: graph_of(A, directed=True))
    undirected = cache(lambda: graph_of(simple, directed=False))

    def undo_scaling(scores: Any) -> Any:
        scores[sources] *= (SOURCES - 1) / SOURCES
        return scores

    # A peer's entry makes its inputs, and gives the call to time.
    cases: dict[str, tuple[Callable[[], Any], dict[str, Callable[[], Any]], Callable[[Any, Any], bool]]] = {
        "pagerank": (
            lambda: cg.pagerank(M, weighted=True),
            {"igraph": lambda: partial(directed().pagerank, weights=A.data.tolist())},
            is_parallel,
        ),
        "sssp": (
            lambda: cg.parents(M, hub, weighted=True),
            {"SciPy": lambda: partial(csgraph.dijkstra, A, indices=hub, return_predecessors=True)},
            lambda ours, theirs: np.array_equal(ours >= 0, np.isfinite(theirs[0])),
        ),
        "scc": (
            lambda: cg.scc(M),
            {
                "SciPy": lambda: lambda: csgraph.connected_components(A, connection="strong")[1],
                "igraph": lambda: partial(lambda graph: graph.connected_components().membership, directed()),
            },
            is_same_partition,
        ),
        "kcore": (lambda: cg.kcore(S), {"igraph": lambda: undirected().coreness}, np.array_equal),
        "ktruss": (
            lambda: len(cg.ktruss(S, 4)),
            {"SciPy": lambda: partial(truss_by_products, simple, 4)},
            np.array_equal,
        ),
        "betweenness": (
            lambda: undo_scaling(cg.betweenness(M, sources)),
            {"igraph": lambda: partial(directed().betweenness, sources=sources)},
            is_parallel,
        ),
        "louvain": (
            lambda: cg.louvain(S)[1],
            {"igraph": lambda: partial(lambda graph: graph.community_multilevel().modularity, undirected())},
            lambda ours, theirs: ours >= theirs - 0.01,
        ),
        "hits": (
            lambda: cg.hits(M, iterations=MANY)[1],
            {"SciPy": lambda: lambda: scipy.sparse.linalg.svds(A, 1, tol=1e-8, rng=1)[2]},
            is_parallel,
        ),
        "katz": (
            lambda: cg.katz(M, alpha),
            {"SciPy": lambda: partial(katz_series, M.T.to_scipy().astype(bool).astype(float), alpha)},
            is_parallel,
        ),
        "eigenvector": (
            lambda: cg.eigenvector(S, iterations=MANY),
            {"igraph": lambda: undirected().eigenvector_centrality},
            is_parallel,
        ),
        "closeness": (
            lambda: cg.closeness(M),
            {"igraph": lambda: partial(directed().closeness, mode="in")},
            lambda ours, theirs: bool(
                np.isclose(ours[hub], theirs[hub] * np.mean(np.delete(cg.bfs(M.T, hub), hub) > 0))
            ),
        ),
    }
    timed = {name: measure(cases[name][0], warm_up=6) for name in chosen or cases}
    print(f"{recipe}: {n} vertices and {A.nnz} entries, on {cg.device()['name']}", flush=True)
    for name, (ours, result) in timed.items():
        _, peers, agrees = cases[name]
        for peer, prepare in peers.items():
            outcome = measure_within(limit, prepare())
            if outcome is None:
                report(name, ours, peer, limit, was_stopped=True)
            elif agrees(result, outcome[1]):
                report(name, ours, peer, outcome[0])
            else:
                print(f"| {name} | differs from | {peer} | | |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe")
    parser.add_argument("chosen", nargs="*", metavar="algorithm")
    parser.add_argument("--limit", type=float, default=3600, help="the seconds after which a peer is stopped")
    main(**vars(parser.parse_args()))
