"""Shortest paths. Results are in order of distance, and of two paths that tie, either may be given."""

from collections.abc import Hashable, Iterator
from typing import Any

import networkx as nx
import numpy as np

import clgraphblas as cg

from .graph import Array, Graph, Node
from .support import Work, supports

Path = list[Node]


def _row(G: Graph, node: Node, role: str, error: type[Exception] = nx.NodeNotFound) -> int:
    if node not in G:
        raise error(f"{role} {node} is not in G")
    return G.row[node]


def _nearest_first(lengths: Array, cutoff: float | None, source: int) -> Array:
    is_within = (lengths >= 0) & np.isfinite(lengths) & (lengths <= (np.inf if cutoff is None else cutoff))
    is_within[source] = False
    others = np.flatnonzero(is_within)
    return np.concatenate(([source], others[np.argsort(lengths[others], kind="stable")]))


def _levels(G: Graph, matrix: cg.Matrix, source: int, cutoff: float | None) -> dict[Node, int]:
    levels = cg.bfs(matrix, source)
    return G.by_node(levels, _nearest_first(levels, None if cutoff is None else np.ceil(cutoff), source))


def _paths(G: Graph, parents: Array, rows: Array) -> dict[Node, Path]:
    """Over edges of weight 0, a vertex may come before its parent."""
    before, source = parents.tolist(), int(rows[0])
    paths = {source: [G.nodes[source]]}
    for row in rows.tolist():
        unknown = []
        while row not in paths:
            unknown.append(row)
            row = before[row]
        for step in reversed(unknown):
            paths[step] = [*paths[before[step]], G.nodes[step]]
    return {G.nodes[row]: paths[row] for row in rows.tolist()}


def _paths_by_steps(G: Graph, matrix: cg.Matrix, source: int, cutoff: float | None) -> dict[Node, Path]:
    rows = _nearest_first(cg.bfs(matrix, source), None if cutoff is None else np.ceil(cutoff), source)
    return _paths(G, cg.parents(matrix, source), rows)


def _path(G: Graph, matrix: cg.Matrix, source: Node, target: Node, weighted: bool) -> Path:
    rows = cg.shortest_path(matrix, G.row[source], G.row[target], weighted=weighted) if target in G else np.empty(0)
    if len(rows) == 0:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return list(G.nodes_at(rows))


@supports(Work.ONE_PASS)
def single_source_shortest_path_length(G: Graph, source: Node, cutoff: float | None = None) -> dict[Node, int]:
    return _levels(G, G.pattern, _row(G, source, "Source"), cutoff)


@supports(Work.ONE_PASS)
def single_target_shortest_path_length(G: Graph, target: Node, cutoff: float | None = None) -> dict[Node, int]:
    return _levels(G, G.reversed_pattern, _row(G, target, "Target"), cutoff)


@supports(Work.ONE_PASS)
def single_source_shortest_path(G: Graph, source: Node, cutoff: float | None = None) -> dict[Node, Path]:
    return _paths_by_steps(G, G.pattern, _row(G, source, "Source"), cutoff)


@supports(Work.ONE_PASS)
def single_target_shortest_path(G: Graph, target: Node, cutoff: float | None = None) -> dict[Node, Path]:
    if target not in G:
        raise nx.NodeNotFound(f"Target {target} not in G")
    backwards = _paths_by_steps(G, G.reversed_pattern, G.row[target], cutoff)
    return {node: path[::-1] for node, path in backwards.items()}


@supports(Work.MANY_PASSES)
def all_pairs_shortest_path_length(G: Graph, cutoff: float | None = None) -> Iterator[tuple[Node, dict[Node, int]]]:
    return ((node, single_source_shortest_path_length(G, node, cutoff)) for node in G.nodes)


@supports(Work.MANY_PASSES)
def all_pairs_shortest_path(G: Graph, cutoff: float | None = None) -> Iterator[tuple[Node, dict[Node, Path]]]:
    return ((node, single_source_shortest_path(G, node, cutoff)) for node in G.nodes)


@supports(Work.ONE_PASS)
def bidirectional_shortest_path(G: Graph, source: Node, target: Node) -> Path:
    _row(G, source, "Source")
    _row(G, target, "Target")
    return _path(G, G.pattern, source, target, False)


@supports(Work.ONE_PASS)
def has_path(G: Graph, source: Node, target: Node) -> bool:
    start, end = _row(G, source, "Source"), _row(G, target, "Target")
    return bool(cg.bfs(G.pattern, start)[end] >= 0)


@supports(Work.ONE_PASS)
def descendants(G: Graph, source: Node) -> set[Node]:
    levels = cg.bfs(G.pattern, _row(G, source, "The node", nx.NetworkXError))
    return set(G.nodes_at(np.flatnonzero(levels > 0)))


@supports(Work.ONE_PASS)
def ancestors(G: Graph, source: Node) -> set[Node]:
    levels = cg.bfs(G.reversed_pattern, _row(G, source, "The node", nx.NetworkXError))
    return set(G.nodes_at(np.flatnonzero(levels > 0)))


@supports(Work.ONE_PASS)
def descendants_at_distance(G: Graph, source: Node, distance: int) -> set[Node]:
    levels = cg.bfs(G.pattern, _row(G, source, "The node", nx.NetworkXError))
    return set(G.nodes_at(np.flatnonzero((levels == distance) & (levels >= 0))))


def _lightest(G: Graph, weight: Hashable) -> cg.Matrix:
    return G.weighted(weight, np.minimum)


def _distances(G: Graph, source: Node, weight: Hashable) -> Array:
    """Integer weights give integers, and then -1 stands for infinity."""
    distances = cg.sssp(_lightest(G, weight), _row(G, source, "Node"))
    if weight is None or G.weights(weight).dtype.kind == "i":
        return np.where(np.isfinite(distances), distances, -1).astype(np.int64)
    return distances


@supports(Work.SOME_PASSES, weights="weight")
def single_source_dijkstra_path_length(
    G: Graph, source: Node, cutoff: float | None = None, weight: Hashable = "weight"
) -> dict[Node, float]:
    distances = _distances(G, source, weight)
    return G.by_node(distances, _nearest_first(distances, cutoff, G.row[source]))


@supports(Work.SOME_PASSES, weights="weight")
def single_source_dijkstra(
    G: Graph, source: Node, target: Node = None, cutoff: float | None = None, weight: Hashable = "weight"
) -> tuple[Any, Any]:
    distances = _distances(G, source, weight)
    rows = _nearest_first(distances, cutoff, G.row[source])
    if target is None:
        return G.by_node(distances, rows), _paths(
            G, cg.parents(_lightest(G, weight), G.row[source], weighted=True), rows
        )
    if target not in G or G.row[target] not in rows:
        raise nx.NetworkXNoPath(f"No path to {target}.")
    return distances[G.row[target]].item(), dijkstra_path(G, source, target, weight)


@supports(Work.SOME_PASSES, weights="weight")
def single_source_dijkstra_path(
    G: Graph, source: Node, cutoff: float | None = None, weight: Hashable = "weight"
) -> Any:
    return single_source_dijkstra(G, source, None, cutoff, weight)[1]


@supports(Work.SOME_PASSES, weights="weight")
def dijkstra_path(G: Graph, source: Node, target: Node, weight: Hashable = "weight") -> Path:
    _row(G, source, "Node")
    return _path(G, _lightest(G, weight), source, target, True)


@supports(Work.SOME_PASSES, weights="weight")
def dijkstra_path_length(G: Graph, source: Node, target: Node, weight: Hashable = "weight") -> Any:
    distances = _distances(G, source, weight)
    if target not in G or not 0 <= distances[G.row[target]] < np.inf:
        raise nx.NetworkXNoPath(f"Node {target} not reachable from {source}")
    return distances[G.row[target]].item()


@supports(Work.MANY_PASSES, weights="weight")
def all_pairs_dijkstra_path_length(
    G: Graph, cutoff: float | None = None, weight: Hashable = "weight"
) -> Iterator[tuple[Node, dict[Node, float]]]:
    return ((node, single_source_dijkstra_path_length(G, node, cutoff, weight)) for node in G.nodes)


@supports(Work.SOME_PASSES, weights="weight")
def single_source_bellman_ford_path_length(G: Graph, source: Node, weight: Hashable = "weight") -> dict[Node, float]:
    return single_source_dijkstra_path_length(G, source, None, weight)


@supports(Work.SOME_PASSES, weights="weight")
def bellman_ford_path_length(G: Graph, source: Node, target: Node, weight: Hashable = "weight") -> Any:
    return dijkstra_path_length(G, source, target, weight)
