/* Graph algorithms, with the meanings of the LDBC Graphalytics specification.
 *
 * A graph is a square matrix A of a built-in type, in the context that is in use, with fewer than 2^31 rows. Each entry
 * A(i, j) is an edge from i to j, so an undirected graph has a symmetric matrix. Only clgb_sssp looks at the values.
 * A result is a new vector, which the caller frees; after a failure it is NULL. Real results are GrB_FP64, or GrB_FP32
 * on a device without double precision, and the others are GrB_INT32. */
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

/* PageRank after a number of iterations, from equal ranks that sum to 1. A vertex with no edge out shares its rank
 * among all. The damping is from 0 to 1. */
GrB_Info clgb_pagerank(GrB_Vector *ranks, GrB_Matrix A, double damping, int32_t iterations);

/* For each vertex, the smallest vertex of its weakly connected component. */
GrB_Info clgb_wcc(GrB_Vector *components, GrB_Matrix A);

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
