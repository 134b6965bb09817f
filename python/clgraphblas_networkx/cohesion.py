"""Cores, trusses and clustering. NetworkX defines those of a directed graph otherwise than the library does."""

from collections.abc import Callable, Hashable
from typing import Any

import networkx as nx
import numpy as np

import clgraphblas as cg

from .graph import Array, Graph, Node
from .support import Work, supports


def _without_loops(G: Graph) -> cg.Matrix:
    if G.loops.any():
        raise nx.NetworkXNotImplemented(
            "Input graph has self loops, which G.remove_edges_from(nx.selfloop_edges(G)) removes."
        )
    return G.pattern


def _by_cores(G: Graph, k: int | None, keeps: Callable[[Array, int], Array], under_highest: int = 0) -> Any:
    cores = cg.kcore(_without_loops(G))
    kept = keeps(cores, cores.max() - under_highest if k is None else k)
    return G.original.subgraph(G.nodes_at(np.flatnonzero(kept))).copy()


@supports(Work.SOME_PASSES, undirected=True, simple=True)
def core_number(G: Graph) -> dict[Node, int]:
    return G.by_node(cg.kcore(_without_loops(G)))


@supports(Work.SOME_PASSES, undirected=True, simple=True, core_number=None)
def k_core(G: Graph, k: int | None = None, core_number: None = None) -> Any:
    return _by_cores(G, k, np.greater_equal)


@supports(Work.SOME_PASSES, undirected=True, simple=True, core_number=None)
def k_shell(G: Graph, k: int | None = None, core_number: None = None) -> Any:
    return _by_cores(G, k, np.equal)


@supports(Work.SOME_PASSES, undirected=True, simple=True, core_number=None)
def k_crust(G: Graph, k: int | None = None, core_number: None = None) -> Any:
    return _by_cores(G, k, np.less_equal, 1)


@supports(Work.MANY_PASSES, undirected=True, simple=True)
def k_truss(G: Graph, k: int) -> Any:
    edges = cg.ktruss(_without_loops(G), max(k, 2))
    return G.original.edge_subgraph(zip(G.nodes_at(edges[:, 0]), G.nodes_at(edges[:, 1]))).copy()


def _pairs_of_neighbours(G: Graph) -> Array:
    degrees = np.diff(G.structure.indptr).astype(np.int64) - G.loops
    return np.asarray(degrees * (degrees - 1) // 2)


def _for_nodes(G: Graph, values: Array, nodes: Any) -> Any:
    if nodes is None:
        return G.by_node(values)
    if nodes in G:
        return values[G.row[nodes]].item()
    return G.by_node(values, np.fromiter(map(G.row.__getitem__, G.original.nbunch_iter(nodes)), np.int64))


@supports(Work.MANY_PASSES, undirected=True, simple=True)
def triangles(G: Graph, nodes: Any = None) -> Any:
    return _for_nodes(G, np.rint(cg.lcc(G.pattern) * _pairs_of_neighbours(G)).astype(np.int64), nodes)


@supports(Work.MANY_PASSES, undirected=True, simple=True, weight=None)
def clustering(G: Graph, nodes: Any = None, weight: Hashable = None) -> Any:
    return _for_nodes(G, cg.lcc(G.pattern), nodes)


@supports(Work.MANY_PASSES, undirected=True, simple=True, weight=None)
def average_clustering(G: Graph, nodes: Any = None, weight: Hashable = None, count_zeros: bool = True) -> float:
    counted = [value for value in clustering(G, nodes).values() if value or count_zeros]
    return float(sum(counted) / len(counted))


@supports(Work.MANY_PASSES, undirected=True, simple=True)
def transitivity(G: Graph) -> float:
    closed = 3 * cg.triangles(G.pattern)
    return closed / int(_pairs_of_neighbours(G).sum()) if closed else 0
