/* Replaces each vertex number by its place among the sorted ones. */
KERNEL renumber(Index count, Index vertex_count, IN(Index) vertices, OUT(Index) ends) {
    FOR_TILE (p, count) ends[p] = lower_bound(vertices, 0, vertex_count, ends[p]);
}
