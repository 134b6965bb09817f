/* Graphs as lists of edges, and the textbook algorithms on them. They share no code with the library. */
#pragma once

#include "random.h"

#include <clgraphblas.h>

/* Sorted by start, then end, with no repeats. */
typedef struct {
    size_t n, count;
    GrB_Index *from, *to;
    double *weights;
} Graph;

/* Directed or not, with self-loops, isolated and dangling vertices, hubs, long paths and weights of 0. */
Graph random_graph(Random *random);
Graph generated_graph(const char *recipe);
GrB_Matrix matrix_of(const Graph *g);
void graph_free(Graph *g);

/* Each gives a new array with a number for each vertex, or NAN for one that the source does not reach. */
double *plain_distances(const Graph *g, size_t source, bool weighted);
double *plain_parents(const Graph *g, size_t source);
double *plain_pagerank(const Graph *g, double damping, int iterations);
double *plain_components(const Graph *g);
double *plain_labels(const Graph *g, int iterations);
double *plain_clustering(const Graph *g, uint64_t *triangles);
