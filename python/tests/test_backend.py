"""The NetworkX backend. scripts/test-clients runs NetworkX's own tests on it."""

import inspect
from collections.abc import Iterator
from fractions import Fraction

import networkx as nx
import pytest

from clgraphblas_networkx import describe
from clgraphblas_networkx.interface import Interface
from clgraphblas_networkx.support import SUPPORT

pytestmark = pytest.mark.filterwarnings("ignore:Note. conversions to backend graphs")
NODES = ["a", 1, (2, 3), frozenset([4]), 5.5, "f", "g", "h", "i", "lone"]
# Every shortest path is the only one, by steps or by weights, parallel edges aside.
EDGES = [(0, 1, 3), (1, 2, 1), (2, 0, 7), (2, 3, 0), (3, 4, 2), (4, 5, 4), (5, 3, 9), (5, 6, 1), (7, 8, 2), (3, 4, 1)]
ARGUMENTS = {"source": "a", "target": 5.5, "n": "a", "distance": 2, "k": 3}
RANDOM = ("asyn_lpa_communities", "fast_label_propagation_communities", "louvain_communities")


def graph_of(kind):
    G = kind()
    G.add_nodes_from(NODES)
    G.add_weighted_edges_from((NODES[u], NODES[v], weight) for u, v, weight in EDGES)
    return G


def outcome(function, G, **options):
    needed = [
        name for name, p in inspect.signature(function).parameters.items() if p.default is p.empty and name in ARGUMENTS
    ]
    try:
        result = function(G, **{name: ARGUMENTS[name] for name in needed}, **options)
        result = list(result) if isinstance(result, Iterator) else result
    except nx.NetworkXException as error:
        return type(error)
    if isinstance(result, nx.Graph):
        return nx.to_dict_of_dicts(result)
    return set(map(frozenset, result)) if isinstance(result, list) and isinstance(result[0], set) else result


def test_every_function_is_announced_with_networkxs_parameters():
    assert set(describe()["functions"]) == set(SUPPORT)
    for name in SUPPORT:
        theirs = inspect.signature(getattr(nx, name, None) or getattr(nx.community, name)).parameters
        ours = inspect.signature(getattr(Interface, name)).parameters.values()
        assert [(p.name, p.default) for p in ours] == [(p.name, p.default) for p in theirs.values()][:-2]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("name", sorted(set(SUPPORT) - set(RANDOM)))
def test_it_answers_as_networkx_does_or_declines(name, kind):
    G, function, support = graph_of(kind), getattr(nx, name), SUPPORT[name]
    if (support.is_undirected and G.is_directed()) or (support.is_simple and G.is_multigraph()):
        assert "the graph is" in Interface.can_run(name, (G, 3) if name == "k_truss" else (G,), {})
        return
    got, expected = outcome(function, G, backend="clgraphblas"), outcome(function, G)
    if name == "hits":
        assert list(got) == [pytest.approx(scores, abs=1e-6) for scores in expected]
    elif name.endswith(("centrality", "pagerank", "clustering")) and not isinstance(expected, type):
        assert got == pytest.approx(expected)
    else:
        assert got == expected


@pytest.mark.parametrize("name", RANDOM)
def test_communities_are_the_plain_ones(name):
    G = nx.union(nx.barbell_graph(6, 0), nx.Graph([("a", "b")]))
    found = getattr(nx.community, name)(G, seed=1, backend="clgraphblas")
    assert set(map(frozenset, found)) == {frozenset(range(6)), frozenset(range(6, 12)), frozenset("ab")}


def test_a_view_has_only_the_edges_that_it_shows():
    G = nx.MultiGraph([(0, 1, {"weight": 1}), (0, 1, {"weight": 5}), (1, 2, {"weight": 2}), (0, 2, {"weight": 1})])
    view = G.edge_subgraph([(0, 1, 1), (1, 2, 0)])
    assert nx.single_source_dijkstra_path_length(view, 0, backend="clgraphblas") == {0: 0, 1: 5, 2: 7}


def test_a_seed_samples_the_same_sources():
    G = nx.karate_club_graph()
    options = {"k": 5, "seed": 3, "normalized": False}
    assert nx.betweenness_centrality(G, **options, backend="clgraphblas") == pytest.approx(
        nx.betweenness_centrality(G, **options)
    )


@pytest.mark.parametrize("weight", [-1, float("nan"), Fraction(1, 3), None, 2**60])
def test_weights_that_a_double_would_spoil_are_declined(weight):
    assert "weight" in Interface.can_run("dijkstra_path", (nx.Graph([(0, 1, {"weight": weight})]), 0, 1), {})


def test_only_a_large_graph_goes_to_the_device_unasked(run_python):
    program = """
        import networkx as nx
        for G in (nx.path_graph(5), nx.complete_graph(150)):
            print(nx.transitivity(G), "backends" in G.__networkx_cache__)"""
    assert run_python(program, NETWORKX_BACKEND_PRIORITY="clgraphblas") == "0 False\n1.0 True\n"
