"""A NetworkX graph, with the matrices that its calls have needed so far."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import chain, pairwise
from numbers import Integral
from operator import methodcaller
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

import clgraphblas as cg

Node = Hashable
Array = NDArray[Any]
_EXACT_SUMS = 2**53


def _as_dict(mapping: Any) -> Any:
    """The length of a filtered view may count what the filter hides."""
    return mapping if type(mapping) is dict else {key: mapping[key] for key in mapping}


class Graph:
    """Row i is the graph's ith node. An undirected edge is listed from both ends, and parallel edges are one entry."""

    __networkx_backend__ = "clgraphblas"

    def __init__(self, original: Any) -> None:
        self.original = original
        self._weights: dict[Hashable, Array] = {}
        self._weighted: dict[tuple[Hashable, str], cg.Matrix] = {}

    def is_directed(self) -> bool:
        return bool(self.original.is_directed())

    def is_multigraph(self) -> bool:
        return bool(self.original.is_multigraph())

    def __len__(self) -> int:
        return len(self.nodes)

    def __contains__(self, node: object) -> bool:
        return node in self.original

    @cached_property
    def nodes(self) -> list[Node]:
        return list(self.original)

    @cached_property
    def row(self) -> dict[Node, int]:
        return dict(zip(self.nodes, range(len(self))))

    def _neighbourhoods(self) -> Iterator[Any]:
        adjacency = dict(self.original.adjacency())
        return map(_as_dict, map(adjacency.__getitem__, self.nodes))

    def _edges(self) -> Iterator[Any]:
        """Each entry's attributes; in a multigraph, by key."""
        return chain.from_iterable(map(methodcaller("values"), self._neighbourhoods()))

    @cached_property
    def structure(self) -> Any:
        """On the host, in the graph's own order."""
        indices = np.fromiter(map(self.row.__getitem__, chain.from_iterable(self._neighbourhoods())), np.int32)
        indptr = np.zeros(len(self) + 1, np.int32 if len(indices) < 2**31 else np.int64)
        np.cumsum(np.fromiter(map(len, self._neighbourhoods()), np.int64), out=indptr[1:])
        return scipy.sparse.csr_array((np.ones(len(indices), bool), indices, indptr), shape=(len(self),) * 2)

    @cached_property
    def pattern(self) -> cg.Matrix:
        return cg.Matrix(self.structure)

    @cached_property
    def reversed_pattern(self) -> cg.Matrix:
        return self.pattern.T if self.is_directed() else self.pattern

    @cached_property
    def loops(self) -> Array:
        return np.asarray(self.structure.diagonal())

    def weights(self, attribute: Hashable) -> Array:
        """One for each edge, of an integer type if all are. It declines those that a double would not do justice."""
        if attribute not in self._weights:
            edges = (
                chain.from_iterable(map(methodcaller("values"), self._edges()))
                if self.is_multigraph()
                else self._edges()
            )
            values = [1 for _ in edges] if attribute is None else list(map(methodcaller("get", attribute, 1), edges))
            kinds = set(map(type, values))
            is_whole = all(issubclass(kind, Integral) for kind in kinds)
            if not all(issubclass(kind, (Integral, float, np.floating)) for kind in kinds):
                raise NotImplementedError("a weight is neither an int nor a float")
            if is_whole and sum(map(abs, map(int, values))) >= _EXACT_SUMS:
                raise NotImplementedError("the weights' sum is too large to be exact")
            weights = np.array(values, np.int64 if is_whole else np.float64)
            if not np.all((weights >= 0) & np.isfinite(weights)):
                raise NotImplementedError("a weight is negative or not finite")
            self._weights[attribute] = weights
        return self._weights[attribute]

    def weighted(self, attribute: Hashable, parallel: np.ufunc = np.add) -> cg.Matrix:
        if attribute is None and not self.is_multigraph():
            return self.pattern
        key = (attribute, parallel.__name__ if self.is_multigraph() else "")
        if key not in self._weighted:
            values = self.weights(attribute)
            if self.is_multigraph() and len(values):
                counts = np.fromiter(map(len, map(_as_dict, self._edges())), np.int64)
                values = parallel.reduceat(values, np.cumsum(counts) - counts)
            parts = (values, self.structure.indices, self.structure.indptr)
            matrix = scipy.sparse.csr_array(parts, shape=self.structure.shape)
            self._weighted[key] = cg.Matrix(matrix, np.float64 if cg.device()["has_fp64"] else np.float32)
        return self._weighted[key]

    def nodes_at(self, rows: Array) -> Iterable[Node]:
        return map(self.nodes.__getitem__, rows.tolist())

    def by_node(self, values: Array, rows: Array | None = None) -> dict[Node, Any]:
        if rows is None:
            return dict(zip(self.nodes, values.tolist()))
        return dict(zip(self.nodes_at(rows), values[rows].tolist()))

    def groups(self, labels: Array) -> Iterator[set[Node]]:
        """In the order of their labels."""
        order = np.argsort(labels, kind="stable")
        members = list(self.nodes_at(order))
        starts = np.flatnonzero(np.diff(labels[order], prepend=-1)).tolist()
        return (set(members[start:end]) for start, end in pairwise([*starts, len(members)]))
