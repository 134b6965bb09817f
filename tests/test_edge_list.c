/* Edge lists, and the lists of vertices beside them. */
#include "support/bridge.h"
#include "support/harness.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NONE NAN
#define VERTICES(...) (const uint64_t[]){__VA_ARGS__}, COUNT(((const uint64_t[]){__VA_ARGS__}))
#define WEIGHTS(...)                                                                                                   \
    (const double[]) { __VA_ARGS__ }

static void assert_graph_is(const char *path, GrB_BinaryOp dup, const uint64_t *numbers, size_t n,
                            const double *weights) {
    GrB_Matrix A;
    GrB_Vector vertices;
    uint64_t got[8];
    GrB_Index count = COUNT(got);
    OK(clgb_Graph_read(&A, &vertices, NULL, dup, path));
    OK(GrB_Vector_extractTuples(NULL, got, &count, vertices));
    assert_int_equal(count, n);
    assert_memory_equal(got, numbers, n * sizeof *got);
    assert_matrix_is(A, n, n, weights);
    GrB_free(&vertices);
    GrB_free(&A);
}
#define READS_AS(text, ...) assert_graph_is(scratch_file("case.txt", text), NULL, __VA_ARGS__)

static void assert_refused(const char *path, GrB_Type type, const char *const *phrases) {
    GrB_Matrix A;
    GrB_Vector vertices;
    assert_int_equal(clgb_Graph_read(&A, &vertices, type, NULL, path), GrB_INVALID_VALUE);
    assert_message_has(phrases);
    assert_null(A);
    assert_null(vertices);
}
#define PHRASES(...)                                                                                                   \
    (const char *[]) { __VA_ARGS__, NULL }
#define REFUSED(text, ...) assert_refused(scratch_file("bad.txt", text), NULL, PHRASES("bad.txt", __VA_ARGS__))

TEST(vertices_keep_their_numbers) {
    READS_AS("7 0\n0 0\n7 0\n", VERTICES(0, 7), WEIGHTS(1, NONE, 1, NONE));
    READS_AS("1152921504606846976 9007199254740993 -2\n9007199254740993 9007199254740992 0\n",
             VERTICES(1ULL << 53, (1ULL << 53) + 1, 1ULL << 60),
             WEIGHTS(NONE, NONE, NONE, 0, NONE, NONE, NONE, -2, NONE));
}

TEST(numbers_are_whole_on_both_sides_of_32_bits) {
    static const uint64_t numbers[] = {INT32_MAX - 1, INT32_MAX, 1ULL << 31, UINT32_MAX, 1ULL << 32, UINT64_MAX};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        char text[32];
        snprintf(text, sizeof text, "%" PRIu64 " 3\n3 0\n", numbers[i]);
        READS_AS(text, VERTICES(0, 3, numbers[i]), WEIGHTS(NONE, NONE, NONE, 1, NONE, NONE, NONE, 1, NONE));
    }
    scratch_file("far.v", "4294967298\n");
    assert_graph_is(scratch_file("far.e", "2 2\n"), NULL, VERTICES(2, 4294967298), WEIGHTS(1, NONE, NONE, NONE));
}

TEST(repeated_weights_are_summed_unless_an_operator_is_given) {
    const char *path = scratch_file("twice.txt", "1 2 5\n1 2 3\n");
    assert_graph_is(path, NULL, VERTICES(1, 2), WEIGHTS(NONE, 8, NONE, NONE));
    assert_graph_is(path, GrB_MIN_FP64, VERTICES(1, 2), WEIGHTS(NONE, 3, NONE, NONE));
}

TEST(lists_as_people_save_them_read_like_clean_ones) {
    static const char *const texts[] = {
        "5 20 0.5\n20 5 150\n",
        "# Nodes: 2\n% also a comment\n\n5\t20\t.5 # why\n\n  +20   05  1.5D+02",
        "\xEF\xBB\xBF# marked\r\n5,20,5e-1\r\n20 , 5 , +150.\r\n\r\n",
        "source,target,weight,,\n5,20,0.5,,\n,,,,\n20,5,150,,\n",
        "\"From node\",\"To node\",\"Length\"\n\"5\",\"20\",\"0.5\"\n\"20\",\"5\",150\n",
    };
    for (size_t i = 0; i < COUNT(texts); i++) READS_AS(texts[i], VERTICES(5, 20), WEIGHTS(NONE, 0.5, 150, NONE));
}

TEST(a_vertex_file_adds_the_isolated_vertices) {
    scratch_file("graph.v", "\xEF\xBB\xBF"
                            "9\r\n\r\n2");
    assert_graph_is(scratch_file("graph.e", "2 4\n"), NULL, VERTICES(2, 4, 9),
                    WEIGHTS(NONE, 1, NONE, NONE, NONE, NONE, NONE, NONE, NONE));
    assert_graph_is(scratch_file("graph.e", ""), NULL, VERTICES(2, 9), WEIGHTS(NONE, NONE, NONE, NONE));
    scratch_file("graph.v", "2\n4.5\n");
    assert_refused(scratch_file("graph.e", "2 4\n"), NULL, PHRASES("graph.v, line 2", "\"4.5\""));
}

TEST(a_banner_makes_it_a_matrix_market_file) {
    GrB_Matrix A;
    GrB_Vector vertices;
    OK(clgb_Graph_read(&A, &vertices, NULL, NULL,
                       scratch_file("m.txt", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 4\n")));
    assert_null(vertices);
    assert_matrix_is(A, 2, 2, WEIGHTS(NONE, 4, NONE, NONE));
    GrB_free(&A);
    assert_refused(scratch_file("headless.mtx", "2 2 1\n1 2 4\n"), NULL, PHRASES("line 1", "%%MatrixMarket"));
}

TEST(bad_lists_name_the_line_and_the_cause) {
    REFUSED("# nothing\n", "no edges");
    REFUSED("1\n2\n", "line 1", "two vertices");
    REFUSED("# note\n#N/A,2\n1,2\n", "line 2", "#N/A is a spreadsheet");
    REFUSED("1 2\n#REF! 2\n", "line 2", "#REF! is a spreadsheet");
    REFUSED("#\n1 2 3\n1 2\n", "line 3", "too short", "line 2");
    REFUSED("1 2\n1 2 3\n", "line 2", "one item too many");
    REFUSED("1 2\n-1 2\n", "line 2", "\"-1\"");
    REFUSED("1 2\nParis Rome\n", "line 2", "\"Paris\"");
    REFUSED("1 18446744073709551617\n", "line 1", "64 bits");
    REFUSED("1 2 0,5\n", "line 1");
    REFUSED("1 2 1\n1 2 0,5\n", "line 2", "--decimal");
    REFUSED("1,2,3\n1,,3\n", "line 2", "empty");
    REFUSED("1 2\r3 4\r", "CR alone");
    assert_refused(scratch_file("bad.txt", "1 2 300\n"), GrB_INT8, PHRASES("line 1", "300"));
}

static void record_progress(void *state, uint64_t done, uint64_t total) {
    uint64_t *heard = state;
    if (done >= heard[0] && done <= total) heard[0] = done;
    heard[1] = total;
}

/* A path whose vertices fall, over several blocks of the reader. */
TEST(a_long_list_is_read_whole_and_reports_its_progress) {
    enum { EDGES = 200000, STEP = 1000003 };
    char *text = allocate(EDGES, 40);
    size_t length = 0;
    for (uint64_t k = EDGES; k > 0; k--)
        length += (size_t)sprintf(text + length, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", k * STEP, (k - 1) * STEP, k);
    GrB_Matrix A;
    GrB_Vector vertices;
    uint64_t heard[2] = {0};
    clgb_Progress_listen(record_progress, heard);
    OK(clgb_Graph_read(&A, &vertices, NULL, NULL, scratch_file("long.txt", text)));
    clgb_Progress_listen(NULL, NULL);
    assert_int_equal(heard[0], length);
    assert_int_equal(heard[1], length);
    for (uint64_t k = 1; k <= EDGES; k++) {
        uint64_t value;
        OK(GrB_Vector_extractElement(&value, vertices, k));
        assert_int_equal(value, k * STEP);
        OK(GrB_Matrix_extractElement(&value, A, k, k - 1));
        assert_int_equal(value, k);
    }
    GrB_free(&vertices);
    GrB_free(&A);
    sprintf(text + length, "1 x 1\n");
    REFUSED(text, "line 200001", "\"x\"");
    free(text);
}

RUN_TESTS(T(vertices_keep_their_numbers), T(numbers_are_whole_on_both_sides_of_32_bits),
          T(repeated_weights_are_summed_unless_an_operator_is_given), T(lists_as_people_save_them_read_like_clean_ones),
          T(a_vertex_file_adds_the_isolated_vertices), T(a_banner_makes_it_a_matrix_market_file),
          T(bad_lists_name_the_line_and_the_cause), T(a_long_list_is_read_whole_and_reports_its_progress))
