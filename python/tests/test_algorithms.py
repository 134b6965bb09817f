"""The algorithms beside NetworkX, on seeded graphs with loops, repeats, zero weights and lone vertices."""

import os

import networkx as nx
import numpy as np
import pytest
import scipy.sparse

import clgraphblas as cg

SEEDS = range(60 if os.environ.get("TEST_THOROUGH") == "1" else 4)


@pytest.fixture(params=SEEDS)
def case(request):
    random = np.random.default_rng(request.param)
    n = int(random.integers(20, 70))
    count = n * (1, 2, 4, 7)[request.param % 4]
    ends = random.integers(0, n - 2, (2, count))
    A = scipy.sparse.coo_array((random.integers(0, 5, count).astype(float), ends), shape=(n, n))
    return cg.Matrix(A), nx.from_scipy_sparse_array(A.tocsr(), create_using=nx.DiGraph)


def simple(G):
    S = nx.Graph(G)
    S.remove_edges_from(list(nx.selfloop_edges(S)))
    return S


def assert_scores(got, expected, tolerance=1e-7):
    np.testing.assert_allclose(got, [expected[vertex] for vertex in range(len(expected))], atol=tolerance)


def smallest_of(groups):
    return {vertex: min(group) for group in groups for vertex in group}


def test_paths(case):
    M, G = case
    source = max(G, key=G.out_degree)
    for weighted, lengths, weight in ((False, cg.bfs(M, source), None), (True, cg.sssp(M, source), "weight")):
        expected = nx.single_source_dijkstra_path_length(G, source, weight=weight)
        assert lengths.tolist() == [expected.get(vertex, np.inf if weighted else -1) for vertex in G]
        assert set(np.flatnonzero(cg.parents(M, source, weighted=weighted) >= 0)) == set(expected)
        farthest = list(expected)[-1]
        path = cg.shortest_path(M, source, farthest, weighted=weighted).tolist()
        assert (path[0], path[-1]) == (source, farthest)
        assert (nx.path_weight(G, path, weight) if weighted else len(path) - 1) == expected[farthest]
    assert len(cg.shortest_path(M, source, len(G) - 1)) == 0


def test_power_iterations(case):
    M, G = case
    exact = {"tol": 1e-12, "max_iter": 100_000}
    personal = np.arange(len(G)) % 3
    assert_scores(cg.pagerank(M), nx.pagerank(G, weight=None, **exact))
    assert_scores(
        cg.pagerank(M, 0.7, weighted=True, personalize=personal),
        nx.pagerank(G, 0.7, dict(enumerate(personal)), **exact),
    )
    assert_scores(cg.katz(M, 0.02, weighted=True), nx.katz_centrality(G, 0.02, weight="weight", **exact))
    assert_scores(cg.eigenvector(M, tolerance=1e-4), nx.eigenvector_centrality(G, 1000, 1e-4))
    for got, expected in zip(cg.hits(M, iterations=100_000), nx.hits(G, nstart=dict.fromkeys(G, 1.0))):
        assert_scores(got, expected, 1e-6)


def test_centralities_by_paths(case):
    M, G = case
    assert_scores(cg.closeness(M), nx.closeness_centrality(G))
    assert_scores(cg.betweenness(M), nx.betweenness_centrality(G))
    assert_scores(cg.betweenness(M, len(G)), nx.betweenness_centrality(G))


def test_betweenness_on_a_deep_graph():
    G = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 40))
    assert_scores(cg.betweenness(nx.to_scipy_sparse_array(G)), nx.betweenness_centrality(G))


def test_cores_of_many_sizes():
    G = nx.disjoint_union(nx.barabasi_albert_graph(90, 3, seed=1), nx.cycle_graph(200))
    G.add_edges_from((u, v) for u in range(70) for v in range(70 - u, u))
    assert_scores(cg.kcore(nx.to_scipy_sparse_array(G)), nx.core_number(G))


def test_components_and_cores(case):
    M, G = case
    assert_scores(cg.wcc(M), smallest_of(nx.weakly_connected_components(G)))
    assert_scores(cg.scc(M), smallest_of(nx.strongly_connected_components(G)))
    assert_scores(cg.kcore(M), nx.core_number(simple(G)))
    assert cg.triangles(M) == sum(nx.triangles(simple(G)).values()) // 3
    for k in (3, 4):
        assert cg.ktruss(M, k).tolist() == sorted(sorted(edge) for edge in nx.k_truss(simple(G), k).edges)


@pytest.mark.parametrize("resolution", [1, 2])
def test_louvain(case, resolution):
    M, G = case
    S = nx.Graph(nx.create_empty_copy(G))
    for u, v, weight in G.edges(data="weight"):
        S.add_edge(u, v, weight=weight + S.get_edge_data(u, v, {"weight": 0})["weight"])
    labels, modularity = cg.louvain(M, resolution)
    groups = [set(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels)]
    assert all(nx.is_connected(S.subgraph(group)) for group in groups)
    assert modularity == pytest.approx(nx.community.modularity(S, groups, resolution=resolution))
    theirs = nx.community.louvain_communities(S, resolution=resolution, seed=1)
    assert modularity >= nx.community.modularity(S, theirs, resolution=resolution) - 0.01


@pytest.mark.parametrize("n", [0, 1, 3])
def test_graphs_with_no_edge(n):
    M = cg.Matrix(scipy.sparse.csr_array((n, n)))
    for algorithm in (cg.wcc, cg.scc, cg.cdlp, lambda graph: cg.louvain(graph)[0]):
        assert algorithm(M).tolist() == list(range(n))
    for algorithm in (cg.kcore, cg.lcc, cg.closeness, cg.betweenness, lambda graph: cg.hits(graph)[0]):
        assert algorithm(M).tolist() == [0] * n
    assert cg.pagerank(M) == pytest.approx(np.ones(n) / max(n, 1))
    for algorithm in (cg.katz, cg.eigenvector):
        assert algorithm(M) == pytest.approx(np.ones(n) / max(n, 1) ** 0.5)
    assert len(cg.ktruss(M, 3)) == 0


@pytest.mark.parametrize("algorithm", [cg.scc, cg.kcore, cg.louvain])
def test_a_long_path_takes_few_rounds(algorithm):
    n, rounds = 5000, []
    algorithm(scipy.sparse.eye_array(n, k=1), progress=lambda done, _total: rounds.append(done))
    assert 0 < len(rounds) < n / 10


def test_an_iteration_that_stops_early_says_so():
    path = scipy.sparse.eye_array(9, k=1)
    with pytest.warns(cg.ConvergenceWarning, match="after 2 iterations"):
        cg.pagerank(path, iterations=2)
