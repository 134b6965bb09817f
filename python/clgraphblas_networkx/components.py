"""Components, which come in the order of their first nodes."""

from collections.abc import Iterator

import networkx as nx
import numpy as np

import clgraphblas as cg

from .graph import Array, Graph, Node
from .support import Work, supports


def _count(labels: Array) -> int:
    return int(np.count_nonzero(labels == np.arange(len(labels))))


def _is_one(labels: Array) -> bool:
    if len(labels) == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return not labels.any()


@supports(Work.ONE_PASS)
def connected_components(G: Graph) -> Iterator[set[Node]]:
    return G.groups(cg.wcc(G.pattern))


@supports(Work.ONE_PASS)
def number_connected_components(G: Graph) -> int:
    return _count(cg.wcc(G.pattern))


@supports(Work.ONE_PASS)
def is_connected(G: Graph) -> bool:
    return _is_one(cg.wcc(G.pattern))


@supports(Work.ONE_PASS)
def node_connected_component(G: Graph, n: Node) -> set[Node]:
    return set(G.nodes_at(np.flatnonzero(cg.bfs(G.pattern, G.row[n]) >= 0)))


@supports(Work.ONE_PASS)
def weakly_connected_components(G: Graph) -> Iterator[set[Node]]:
    return connected_components(G)


@supports(Work.ONE_PASS)
def number_weakly_connected_components(G: Graph) -> int:
    return number_connected_components(G)


@supports(Work.ONE_PASS)
def is_weakly_connected(G: Graph) -> bool:
    return is_connected(G)


@supports(Work.SOME_PASSES)
def strongly_connected_components(G: Graph) -> Iterator[set[Node]]:
    return G.groups(cg.scc(G.pattern))


@supports(Work.SOME_PASSES)
def number_strongly_connected_components(G: Graph) -> int:
    return _count(cg.scc(G.pattern))


@supports(Work.SOME_PASSES)
def is_strongly_connected(G: Graph) -> bool:
    return _is_one(cg.scc(G.pattern))


@supports(Work.ONE_PASS)
def is_directed_acyclic_graph(G: Graph) -> bool:
    return G.is_directed() and not G.loops.any() and number_strongly_connected_components(G) == len(G)
