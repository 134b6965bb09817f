/* Graph algorithms, with the meanings of the LDBC Graphalytics specification where it has them, and else of NetworkX.
 *
 * A graph is a square matrix A of a built-in type, in the context that is in use, with fewer than 2^31 rows. Each entry
 * A(i, j) is an edge from i to j, so an undirected graph has a symmetric matrix. The values are its weights, for a call
 * that says that it uses them; those must be 0 or more. A result is a new vector, which the caller frees; after a
 * failure it is NULL. Real results are GrB_FP64, or GrB_FP32 on a device without double precision, and the others are
 * GrB_INT32. */
#ifndef CLGRAPHBLAS_ALGORITHMS_H
#define CLGRAPHBLAS_ALGORITHMS_H

#include "clgraphblas.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Breadth-first search. A vertex that it reaches has its number of edges from the source in `levels`, and its smallest
 * neighbour of the level before in `parents`; the source is its own parent. Either output may be NULL. */
GrB_Info clgb_bfs(GrB_Vector *levels, GrB_Vector *parents, GrB_Matrix A, GrB_Index source);

/* The length of the shortest path to each vertex that the source reaches. A weight that is negative or NaN gives
 * GrB_INVALID_VALUE. */
GrB_Info clgb_sssp(GrB_Vector *distances, GrB_Matrix A, GrB_Index source);

/* The same, with the vertex before each on a shortest path of the fewest edges. The source is its own parent. */
GrB_Info clgb_sssp_parents(GrB_Vector *distances, GrB_Vector *parents, GrB_Matrix A, GrB_Index source);

/* Follows the parents back from the target, on the host. The path has a position for each of its vertices, from the
 * source on. If the target has no parent, it gives GrB_NO_VALUE and NULL. */
GrB_Info clgb_path(GrB_Vector *path, GrB_Vector parents, GrB_Index target);

/* PageRank after a number of iterations, from equal ranks that sum to 1. A vertex with no edge out shares its rank
 * among all. The damping is from 0 to 1. */
GrB_Info clgb_pagerank(GrB_Vector *ranks, GrB_Matrix A, double damping, int32_t iterations);

/* How a power iteration runs. It has converged once an iteration changes the scores by less than the tolerance, as a
 * mean over the vertices. To stop at the limit instead is no error. */
typedef struct {
    bool is_weighted;
    int32_t limit;
    double tolerance;
    /* It sets these: */
    int32_t iterations;
    bool has_converged;
    double change; /* in the last iteration, as a sum over the vertices */
} clgb_Iteration;

/* PageRank with NetworkX's options. Unless `personal` is NULL, what is not passed along edges goes to its vertices, in
 * proportion to its values. */
GrB_Info clgb_pagerank_with(GrB_Vector *ranks, GrB_Matrix A, double damping, GrB_Vector personal,
                            clgb_Iteration *iteration);

/* Kleinberg's hub and authority scores, each of which sums to 1; or is 0 if there is no edge. */
GrB_Info clgb_hits(GrB_Vector *hubs, GrB_Vector *authorities, GrB_Matrix A, clgb_Iteration *iteration);

/* The x of x = alpha x A + 1, scaled to length 1. If alpha is too large for there to be one, it gives
 * GrB_INVALID_VALUE. */
GrB_Info clgb_katz(GrB_Vector *scores, GrB_Matrix A, double alpha, clgb_Iteration *iteration);

/* The left eigenvector of the largest eigenvalue, of length 1. */
GrB_Info clgb_eigenvector(GrB_Vector *scores, GrB_Matrix A, clgb_Iteration *iteration);

/* For a vertex that r others reach, in s steps altogether: r / s * r / (n - 1). It is 0 if none does. */
GrB_Info clgb_closeness(GrB_Vector *scores, GrB_Matrix A);

/* The share of shortest paths, by their steps, that pass through each vertex, as a mean over the pairs of other
 * vertices. The paths begin at `count` distinct sources, or at every vertex if `sources` is NULL. */
GrB_Info clgb_betweenness(GrB_Vector *scores, GrB_Matrix A, const GrB_Index *sources, GrB_Index count);

/* Chooses `count` of n vertices, in rising order. The same seed gives the same ones on any machine. */
GrB_Info clgb_sample_vertices(GrB_Index *vertices, GrB_Index count, GrB_Index n, uint64_t seed);

/* For each vertex, the smallest vertex of its weakly connected component. */
GrB_Info clgb_wcc(GrB_Vector *components, GrB_Matrix A);

/* The same for its strongly connected component. */
GrB_Info clgb_scc(GrB_Vector *components, GrB_Matrix A);

/* Core numbers: the largest k for which a vertex is in a subgraph whose degrees are all k or more. It ignores
 * directions and self-loops. */
GrB_Info clgb_kcore(GrB_Vector *cores, GrB_Matrix A);

/* The largest subgraph whose edges are each in k - 2 of its triangles or more, as a new symmetric GrB_INT32 matrix of
 * those counts. It ignores directions and self-loops. */
GrB_Info clgb_ktruss(GrB_Matrix *truss, GrB_Matrix A, int32_t k);

/* Communities of high modularity, by weights. Each is connected, and is named by its smallest vertex. Unless A is
 * symmetric, the edges both ways between two vertices are added up. A resolution over 1 favours smaller communities.
 * `modularity` may be NULL. */
GrB_Info clgb_louvain(GrB_Vector *communities, double *modularity, GrB_Matrix A, double resolution, uint64_t seed);

/* A new matrix of reals in which each edge leads both ways, with the weights that clgb_louvain gives them. */
GrB_Info clgb_undirected(GrB_Matrix *S, GrB_Matrix A);

/* The number of sets of three vertices that are all joined, in either direction. */
GrB_Info clgb_triangles(uint64_t *count, GrB_Matrix A);

/* The local clustering coefficient: the share of the possible directed edges between a vertex's neighbours, in and out,
 * that exist. It ignores self-loops, and is 0 for a vertex with fewer than two neighbours. */
GrB_Info clgb_lcc(GrB_Vector *coefficients, GrB_Matrix A);

/* Label propagation. Each vertex starts with its own number. In each iteration all take the label that most of their
 * edges, in and out, lead to; the smallest wins a tie. */
GrB_Info clgb_cdlp(GrB_Vector *labels, GrB_Matrix A, int32_t iterations);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
