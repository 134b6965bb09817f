/* The graph algorithms, against plain sequential ones on random graphs. */
#include "support/graphs.h"
#include "support/harness.h"

#include <algorithms.h>
#include <math.h>
#include <stdlib.h>

/* NAN in `expected` stands for no entry. It frees both. */
static void assert_result(GrB_Vector got, double *expected, const Graph *g, const char *what, double tolerance) {
    GrB_Index count = g->n;
    GrB_Index *vertices = allocate(g->n, sizeof *vertices);
    double *values = allocate(g->n, sizeof *values);
    OK(GrB_Vector_extractTuples(vertices, values, &count, got));
    for (size_t v = 0, k = 0; v < g->n; v++) {
        const double value = k < count && vertices[k] == v ? values[k++] : NAN;
        if (isnan(value) ? !isnan(expected[v])
                         : !(fabs(value - expected[v]) <= tolerance * expected[v] + tolerance * 1e-3))
            fail_msg("TEST_SEED=%" PRIu64 ", %s of vertex %zu of %zu, with %zu edges: %.17g, and not %.17g",
                     test_seed(), what, v, g->n, g->count, value, expected[v]);
    }
    free(values);
    free(vertices);
    free(expected);
    GrB_free(&got);
}

static void check_paths(const Graph *g, GrB_Matrix A, size_t source, bool both_outputs) {
    GrB_Vector levels;
    GrB_Vector parents;
    GrB_Vector distances;
    OK(clgb_bfs(&levels, both_outputs ? &parents : NULL, A, source));
    if (!both_outputs) OK(clgb_bfs(NULL, &parents, A, source));
    OK(clgb_sssp(&distances, A, source));
    assert_result(levels, plain_distances(g, source, false), g, "level", 0);
    assert_result(parents, plain_parents(g, source), g, "parent", 0);
    assert_result(distances, plain_distances(g, source, true), g, "distance", 1e-12);
}

static void check_graph(Random *random, const Graph *g, bool as_coo) {
    static const double dampings[] = {0.85, 0.85, 0.3, 0, 1};
    const double damping = PICK(random, dampings);
    const int32_t iterations = (int32_t)random_below(random, one_in(random, 4) ? 24 : 5);
    GrB_Matrix A = matrix_of(g);
    GrB_Vector result;
    uint64_t triangles;
    if (as_coo) OK(clgb_Matrix_set_format(A, CLGB_COO));
    if (g->n > 0) check_paths(g, A, g->count ? g->from[random_below(random, g->count)] : 0, one_in(random, 2));
    OK(clgb_pagerank(&result, A, damping, iterations));
    assert_result(result, plain_pagerank(g, damping, iterations), g, "rank", 1e-9);
    OK(clgb_wcc(&result, A));
    assert_result(result, plain_components(g), g, "component", 0);
    OK(clgb_cdlp(&result, A, iterations));
    assert_result(result, plain_labels(g, iterations), g, "label", 0);
    OK(clgb_lcc(&result, A));
    uint64_t expected_triangles;
    assert_result(result, plain_clustering(g, &expected_triangles), g, "coefficient", 1e-12);
    OK(clgb_triangles(&triangles, A));
    assert_int_equal(triangles, expected_triangles);
    GrB_free(&A);
}

/* Each context and format costs many compilations, so the usual run keeps to the first. */
TEST(algorithms_match_the_model) {
    Random random = {test_seed()};
    for (size_t trial = 0; trial < test_trials(400); trial++) {
        use_context(test_is_thorough() ? trial % context_count() : 0);
        Graph g = random_graph(&random);
        check_graph(&random, &g, test_is_thorough() && one_in(&random, 4));
        graph_free(&g);
    }
}

/* Large enough to be pushed and searched. */
TEST(generated_graphs_match_too) {
    static const char *const recipes[] = {"rmatdir-14", "road-260"};
    Random random = {test_seed()};
    for (size_t i = 0; i < COUNT(recipes); i++) {
        Graph g = generated_graph(recipes[i]);
        check_graph(&random, &g, false);
        graph_free(&g);
    }
}

typedef struct {
    clgb_Counters counters[1024];
    size_t count;
} History;

static void record_counters(void *state, uint64_t done, uint64_t total) {
    History *history = state;
    assert_in_range(done, 1, total);
    assert_in_range(history->count, 0, COUNT(history->counters) - 1);
    history->counters[history->count++] = counters();
}

/* The first search makes what the matrix then caches. */
TEST(a_level_of_a_search_reads_one_number) {
    static const char *const recipes[] = {"rmat-8", "rmat-14", "stencil7-30"};
    History *history = allocate(1, sizeof *history);
    for (size_t i = 0; i < 2 * COUNT(recipes); i++) {
        GrB_Matrix A;
        GrB_Vector result;
        Graph g = generated_graph(recipes[i / 2]);
        A = matrix_of(&g);
        for (int search = 0; search < 2; search++) {
            history->count = 0;
            clgb_Progress_listen(record_counters, history);
            OK(clgb_bfs(i % 2 ? NULL : &result, i % 2 ? &result : NULL, A, g.from[0]));
            clgb_Progress_listen(NULL, NULL);
            GrB_free(&result);
        }
        assert_in_range(history->count, 4, 100);
        for (size_t level = 1; level < history->count; level++)
            assert_int_equal(history->counters[level].reads - history->counters[level - 1].reads, 1);
        graph_free(&g);
        GrB_free(&A);
    }
    free(history);
}

/* In a context that slices the matrix, which must not happen halfway. The pool is stocked once the calls are fused,
 * and again if they then move into the product's kernel. */
TEST(an_iteration_of_pagerank_allocates_and_reads_nothing) {
    enum { ITERATIONS = 50 };
    static const size_t settled[][2] = {{6, 22}, {32, ITERATIONS - 1}};
    History *history = allocate(1, sizeof *history);
    GrB_Matrix A;
    GrB_Vector ranks;
    use_context(context_count() / 2 - 1);
    OK(clgb_Matrix_generate(&A, NULL, "rmatdir-14"));
    clgb_Progress_listen(record_counters, history);
    OK(clgb_pagerank(&ranks, A, 0.85, ITERATIONS));
    clgb_Progress_listen(NULL, NULL);
    assert_int_equal(history->count, ITERATIONS);
    for (size_t i = 0; i < COUNT(settled); i++) {
        const clgb_Counters *first = &history->counters[settled[i][0]];
        const clgb_Counters *last = &history->counters[settled[i][1]];
        assert_int_equal(last->buffers_created, first->buffers_created);
        assert_int_equal(last->bytes_in_use, first->bytes_in_use);
        assert_int_equal(last->reads, history->counters[0].reads);
    }
    GrB_free(&ranks);
    GrB_free(&A);
    free(history);
}

TEST(bad_graphs_and_arguments_are_named) {
    GrB_Matrix A;
    GrB_Vector v;
    uint64_t count;
    const uint64_t in_use = counters().bytes_in_use;
    FAILS(clgb_wcc(&v, NULL), GrB_NULL_POINTER, "clgb_wcc", "matrix");
    OK(GrB_Matrix_new(&A, GrB_FP64, 2, 3));
    FAILS(clgb_lcc(&v, A), GrB_DIMENSION_MISMATCH, "square", "2 x 3");
    OK(GrB_Matrix_resize(A, (GrB_Index)1 << 31, (GrB_Index)1 << 31));
    FAILS(clgb_triangles(&count, A), GrB_INVALID_VALUE, "2^31");
    OK(GrB_Matrix_resize(A, 3, 3));
    FAILS(clgb_bfs(NULL, NULL, A, 0), GrB_NULL_POINTER, "output");
    FAILS(clgb_bfs(&v, NULL, A, 3), GrB_INVALID_INDEX, "source 3", "3 vertices");
    FAILS(clgb_pagerank(&v, A, 1.5, 1), GrB_INVALID_VALUE, "damping is 1.5");
    FAILS(clgb_pagerank(&v, A, NAN, 1), GrB_INVALID_VALUE, "damping");
    FAILS(clgb_cdlp(&v, A, -1), GrB_INVALID_VALUE, "iterations is -1");
    OK(GrB_Matrix_setElement(A, 1, 0, 1));
    const double weights[] = {-2, NAN}; /* the first closes a negative cycle */
    for (size_t i = 0; i < COUNT(weights); i++) {
        OK(GrB_Matrix_setElement(A, weights[i], 1, 0));
        FAILS(clgb_sssp(&v, A, 0), GrB_INVALID_VALUE, "clgb_sssp", "negative or NaN");
        assert_null(v);
    }
    GrB_free(&A);
    assert_in_range(counters().bytes_in_use - in_use, 0, 4096); /* the device keeps a few statuses */
}

RUN_TESTS(T(algorithms_match_the_model), T(generated_graphs_match_too), T(a_level_of_a_search_reads_one_number),
          T(an_iteration_of_pagerank_allocates_and_reads_nothing), T(bad_graphs_and_arguments_are_named))
