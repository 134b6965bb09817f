"""Scores for each node."""

from collections.abc import Callable, Hashable, Mapping
from random import Random
from typing import Any

import networkx as nx
import numpy as np

import clgraphblas as cg

from .graph import Graph, Node
from .support import Work, supports

Scores = dict[Node, float]
# NetworkX's hits counts restarts of the Lanczos method, and one of those does about as much as this many iterations.
_ITERATIONS_PER_RESTART = 100


def _iterate(
    algorithm: Callable[..., Any], G: Graph, weight: Hashable, limit: int, tolerance: float, **options: Any
) -> Any:
    matrix = G.weighted(weight)
    is_weighted = matrix.dtype != bool
    try:
        return algorithm(
            matrix, weighted=is_weighted, iterations=max(limit, 0), tolerance=tolerance, strict=True, **options
        )
    except cg.ConvergenceWarning as problem:
        raise nx.PowerIterationFailedConvergence(limit) from problem


@supports(Work.SOME_PASSES, weights="weight", nstart=None, dangling=None)
def pagerank(
    G: Graph,
    alpha: float = 0.85,
    personalization: Mapping[Node, float] | None = None,
    max_iter: int = 100,
    tol: float = 1e-6,
    nstart: None = None,
    weight: Hashable = "weight",
    dangling: None = None,
) -> Scores:
    if len(G) == 0:
        return {}
    personal = None if personalization is None else np.array([personalization.get(node, 0) for node in G.nodes], float)
    if personal is not None and not personal.any():
        raise ZeroDivisionError("the personalization is 0 for every node")
    return G.by_node(_iterate(cg.pagerank, G, weight, max_iter, tol, damping=alpha, personalize=personal))


@supports(Work.SOME_PASSES, nstart=None, normalized=True)
def hits(
    G: Graph, max_iter: int = 100, tol: float = 1e-8, nstart: None = None, normalized: bool = True
) -> tuple[Scores, Scores]:
    if len(G) == 0:
        return {}, {}
    hubs, authorities = _iterate(cg.hits, G, "weight", max_iter * _ITERATIONS_PER_RESTART, max(tol, 1e-14) / len(G))
    return G.by_node(hubs), G.by_node(authorities)


@supports(Work.MANY_PASSES, weights="weight", beta=1.0, nstart=None, normalized=True)
def katz_centrality(
    G: Graph,
    alpha: float = 0.1,
    beta: float = 1.0,
    max_iter: int = 1000,
    tol: float = 1e-6,
    nstart: None = None,
    normalized: bool = True,
    weight: Hashable = None,
) -> Scores:
    try:  # NetworkX's first iteration only reaches the library's start
        return G.by_node(_iterate(cg.katz, G, weight, max_iter - 1, tol, alpha=alpha))
    except cg.InvalidValueError as growth:
        raise nx.PowerIterationFailedConvergence(max_iter) from growth


@supports(Work.MANY_PASSES, weights="weight", nstart=None)
def eigenvector_centrality(
    G: Graph, max_iter: int = 100, tol: float = 1e-6, nstart: None = None, weight: Hashable = None
) -> Scores:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("cannot compute centrality for the null graph")
    return G.by_node(_iterate(cg.eigenvector, G, weight, max_iter, tol))


@supports(Work.MANY_PASSES, distance=None, wf_improved=True)
def closeness_centrality(G: Graph, u: Node = None, distance: None = None, wf_improved: bool = True) -> Scores | float:
    if u is None:
        return G.by_node(cg.closeness(G.pattern))
    if u not in G:
        raise nx.NodeNotFound(f"Source {u} is not in G")
    levels = cg.bfs(G.reversed_pattern, G.row[u])
    steps = levels[levels > 0]
    return len(steps) ** 2 / int(steps.sum()) / (len(G) - 1) if len(steps) else 0.0


@supports(Work.MANY_PASSES, weight=None, endpoints=False)
def betweenness_centrality(
    G: Graph,
    k: int | None = None,
    normalized: bool = True,
    weight: None = None,
    endpoints: bool = False,
    seed: Random | None = None,
) -> Scores:
    """A seed gives the sources that it gives NetworkX."""
    sources = None if k is None or k == len(G) else (seed or Random()).sample(range(len(G)), k)
    if sources == []:
        raise ZeroDivisionError("k is 0, so there is no source to average over")
    scores = cg.betweenness(G.pattern, sources)
    if not normalized:
        scores *= max(len(G) - 1, 0) * max(len(G) - 2, 0) / (1 if G.is_directed() else 2)
    if sources and k == 1 and len(G) > 2:
        scores[sources] = np.nan  # no other source has a path through it to count
    return G.by_node(scores)
