"""Communities. A seed repeats its result, which is not the one that it gives NetworkX."""

from collections import Counter, deque
from collections.abc import Hashable, Iterator
from random import Random

import numpy as np
import scipy.sparse

import clgraphblas as cg

from .graph import Array, Graph, Node
from .support import Work, supports


@supports(Work.MANY_PASSES, weights="weight", undirected=True, max_level=None, threshold=1e-7)
def louvain_communities(
    G: Graph,
    weight: Hashable = "weight",
    resolution: float = 1,
    threshold: float = 1e-7,
    max_level: None = None,
    seed: Random | None = None,
) -> list[set[Node]]:
    labels, _ = cg.louvain(G.weighted(weight), resolution, seed=(seed or Random()).randrange(2**62))
    return list(G.groups(labels))


def _settle(G: Graph, labels: Array) -> Array:
    """Where all change at once, some labels swap for ever. Those vertices take turns, on the host."""
    indptr, indices = G.structure.indptr, G.structure.indices
    votes = scipy.sparse.csr_array((np.ones(len(indices)), labels[indices], indptr.copy()), shape=G.structure.shape)
    votes.sum_duplicates()
    waiting = deque(np.flatnonzero(votes.max(axis=1).toarray().ravel() > votes[np.arange(len(G)), labels]).tolist())
    queued = set(waiting)
    while waiting:
        queued.remove(row := waiting.popleft())
        neighbours = indices[indptr[row] : indptr[row + 1]]
        tally = Counter(labels[neighbours].tolist())
        label, most = tally.most_common(1)[0]
        if most > tally[labels[row]]:
            labels[row] = label
            outvoted = [other for other in neighbours[labels[neighbours] != label].tolist() if other not in queued]
            waiting.extend(outvoted)
            queued.update(outvoted)
    return labels


@supports(Work.MANY_PASSES, undirected=True, simple=True, weight=None)
def fast_label_propagation_communities(
    G: Graph, *, weight: None = None, seed: Random | None = None
) -> Iterator[set[Node]]:
    """Each node ends with a label that no other outnumbers among its neighbours."""
    return G.groups(_settle(G, cg.cdlp(G.pattern))) if len(G) else iter(())


@supports(Work.MANY_PASSES, undirected=True, simple=True, weight=None)
def asyn_lpa_communities(G: Graph, weight: None = None, seed: Random | None = None) -> Iterator[set[Node]]:
    return fast_label_propagation_communities(G)
