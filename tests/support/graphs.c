#include "graphs.h"

#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Graph graph_new(size_t n, size_t room) {
    return (Graph){n, 0, allocate(room, sizeof(GrB_Index)), allocate(room, sizeof(GrB_Index)),
                   allocate(room, sizeof(double))};
}

void graph_free(Graph *g) {
    free(g->from);
    free(g->to);
    free(g->weights);
}

Graph random_graph(Random *random) {
    static const size_t sizes[] = {0, 1, 2, 3, 5, 9, 20, 33, 70, 70, 150, 300, 1100};
    static const size_t tenths_of_degree[] = {0, 4, 8, 12, 20, 60, 200};
    size_t n;
    do n = PICK(random, sizes);
    while (n * n > test_largest());
    bool *joined = allocate(n * n, sizeof *joined);
    for (size_t k = n * PICK(random, tenths_of_degree) / 10; k > 0; k--) joined[random_below(random, n * n)] = true;
    const bool has_hub = one_in(random, 3);
    const bool has_path = one_in(random, 3);
    const bool has_loops = one_in(random, 2);
    const bool is_undirected = one_in(random, 2);
    for (size_t v = 0; v < n; v++) {
        if (has_hub && one_in(random, 2)) joined[v * n + n / 2] = true;
        if (has_path && !one_in(random, 50)) joined[v * 7 % n * n + (v + 1) * 7 % n] = true;
        if (has_loops && one_in(random, 3)) joined[v * n + v] = true;
    }
    Graph g = graph_new(n, n * n);
    for (size_t p = 0; p < n * n; p++) {
        if (!joined[p] && !(is_undirected && joined[p % n * n + p / n])) continue;
        g.from[g.count] = p / n;
        g.to[g.count] = p % n;
        g.weights[g.count++] = (double)random_below(random, 40) / 4;
    }
    free(joined);
    return g;
}

Graph generated_graph(const char *recipe) {
    GrB_Matrix A;
    GrB_Index n;
    GrB_Index count;
    OK(clgb_Matrix_generate(&A, NULL, recipe));
    OK(GrB_Matrix_nrows(&n, A));
    OK(GrB_Matrix_nvals(&count, A));
    Graph g = graph_new(n, count);
    OK(GrB_Matrix_extractTuples(g.from, g.to, g.weights, &count, A));
    g.count = count;
    GrB_free(&A);
    return g;
}

GrB_Matrix matrix_of(const Graph *g) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_FP64, g->n, g->n));
    OK(GrB_Matrix_build(A, g->from, g->to, g->weights, g->count, NULL));
    return A;
}

static double *filled(const Graph *g, double first, double step) {
    double *values = allocate(g->n, sizeof *values);
    for (size_t v = 0; v < g->n; v++) values[v] = first + step * (double)v;
    return values;
}

double *plain_distances(const Graph *g, size_t source, bool weighted) {
    double *distances = filled(g, NAN, 0);
    distances[source] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t k = 0; k < g->count; k++) {
            const double through = distances[g->from[k]] + (weighted ? g->weights[k] : 1);
            if (isnan(through) || distances[g->to[k]] <= through) continue;
            distances[g->to[k]] = through;
            changed = true;
        }
    }
    return distances;
}

double *plain_parents(const Graph *g, size_t source) {
    double *levels = plain_distances(g, source, false);
    double *parents = filled(g, NAN, 0);
    for (size_t k = g->count; k-- > 0;)
        if (levels[g->from[k]] + 1 == levels[g->to[k]]) parents[g->to[k]] = (double)g->from[k];
    parents[source] = (double)source;
    free(levels);
    return parents;
}

double *plain_pagerank(const Graph *g, double damping, int iterations) {
    const double n = (double)g->n;
    double *degrees = filled(g, 0, 0);
    double *ranks = filled(g, 1 / n, 0);
    for (size_t k = 0; k < g->count; k++) degrees[g->from[k]]++;
    for (int round = 0; round < iterations; round++) {
        double dangling = 0;
        for (size_t v = 0; v < g->n; v++) dangling += degrees[v] == 0 ? ranks[v] : 0;
        double *next = filled(g, (1 - damping) / n + damping * dangling / n, 0);
        for (size_t k = 0; k < g->count; k++) next[g->to[k]] += damping * ranks[g->from[k]] / degrees[g->from[k]];
        free(ranks);
        ranks = next;
    }
    free(degrees);
    return ranks;
}

double *plain_components(const Graph *g) {
    double *smallest = filled(g, 0, 1);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t k = 0; k < g->count; k++) {
            changed |= smallest[g->from[k]] != smallest[g->to[k]];
            smallest[g->from[k]] = smallest[g->to[k]] = fmin(smallest[g->from[k]], smallest[g->to[k]]);
        }
    }
    return smallest;
}

/* The other end of each edge of vertex v, out and in, is in ends[starts[v] .. starts[v + 1] - 1]. */
typedef struct {
    size_t *starts, *ends;
} Neighbours;

static Neighbours neighbours_of(const Graph *g) {
    const Neighbours all = {allocate(g->n + 1, sizeof(size_t)), allocate(2 * g->count, sizeof(size_t))};
    for (size_t k = 0; k < g->count; k++) {
        all.starts[g->from[k]]++;
        all.starts[g->to[k]]++;
    }
    for (size_t v = 0; v < g->n; v++) all.starts[v + 1] += all.starts[v];
    for (size_t k = 0; k < g->count; k++) {
        all.ends[--all.starts[g->from[k]]] = g->to[k];
        all.ends[--all.starts[g->to[k]]] = g->from[k];
    }
    return all;
}

#define FOR_NEIGHBOURS(u, all, v)                                                                                      \
    for (const size_t *(u) = (all).ends + (all).starts[v]; (u) < (all).ends + (all).starts[(v) + 1]; (u)++)

double *plain_labels(const Graph *g, int iterations) {
    const Neighbours all = neighbours_of(g);
    size_t *votes = allocate(g->n, sizeof *votes);
    double *labels = filled(g, 0, 1);
    for (int round = 0; round < iterations; round++) {
        double *next = filled(g, 0, 0);
        for (size_t v = 0; v < g->n; v++) {
            size_t best = (size_t)labels[v];
            FOR_NEIGHBOURS (u, all, v) {
                const size_t label = (size_t)labels[*u];
                if (++votes[label] > votes[best] || (votes[label] == votes[best] && label < best)) best = label;
            }
            FOR_NEIGHBOURS (u, all, v) votes[(size_t)labels[*u]] = 0;
            next[v] = (double)best;
        }
        free(labels);
        labels = next;
    }
    free(votes);
    free(all.starts);
    free(all.ends);
    return labels;
}

double *plain_clustering(const Graph *g, uint64_t *triangles) {
    const Neighbours all = neighbours_of(g);
    double *coefficients = filled(g, 0, 0);
    size_t *near = allocate(g->n, sizeof *near); /* each neighbour of v once */
    size_t *marked_by = allocate(g->n, sizeof *marked_by);
    size_t *counted_by = allocate(g->n, sizeof *counted_by);
    size_t visits = 0;
    *triangles = 0;
    for (size_t v = 0; v < g->n; v++) {
        size_t degree = 0;
        size_t ends_of_links = 0;
        FOR_NEIGHBOURS (u, all, v) {
            if (*u != v && marked_by[*u] != v + 1) near[degree++] = *u;
            if (*u != v) marked_by[*u] = v + 1;
        }
        for (size_t i = 0; i < degree; i++) {
            visits++;
            FOR_NEIGHBOURS (other, all, near[i]) {
                if (*other == near[i] || marked_by[*other] != v + 1) continue;
                ends_of_links++;
                *triangles += v < near[i] && near[i] < *other && counted_by[*other] != visits;
                counted_by[*other] = visits;
            }
        }
        if (degree > 1) coefficients[v] = (double)ends_of_links / 2 / (double)(degree * (degree - 1));
    }
    free(counted_by);
    free(marked_by);
    free(near);
    free(all.starts);
    free(all.ends);
    return coefficients;
}
