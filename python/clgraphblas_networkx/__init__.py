"""The NetworkX backend. Every `import networkx` imports this file, so it imports nothing itself."""

FUNCTIONS = {
    "paths": """
        all_pairs_dijkstra_path_length all_pairs_shortest_path all_pairs_shortest_path_length ancestors
        bellman_ford_path_length bidirectional_shortest_path descendants descendants_at_distance dijkstra_path
        dijkstra_path_length has_path single_source_bellman_ford_path_length single_source_dijkstra
        single_source_dijkstra_path single_source_dijkstra_path_length single_source_shortest_path
        single_source_shortest_path_length single_target_shortest_path single_target_shortest_path_length""",
    "components": """
        connected_components is_connected is_directed_acyclic_graph is_strongly_connected is_weakly_connected
        node_connected_component number_connected_components number_strongly_connected_components
        number_weakly_connected_components strongly_connected_components weakly_connected_components""",
    "cohesion": "average_clustering clustering core_number k_core k_crust k_shell k_truss transitivity triangles",
    "centralities": "betweenness_centrality closeness_centrality eigenvector_centrality hits katz_centrality pagerank",
    "communities": "asyn_lpa_communities fast_label_propagation_communities louvain_communities",
}


def describe() -> dict[str, object]:
    return {
        "backend_name": "clgraphblas",
        "project": "clGraphBLAS",
        "package": __name__,
        "short_summary": "Graph algorithms on any GPU, through OpenCL.",
        "functions": {name: {} for names in FUNCTIONS.values() for name in names.split()},
    }
