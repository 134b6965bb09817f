/* Bands and listed rows, which are found by searches in each row; and short parts and products, which need no count. */
#include "support/harness.h"
#include "support/tuples.h"

#include <string.h>

enum { NROWS = 1100, NCOLS = 9000, HUB = 513 };

/* Its rows fill three blocks. One is longer than two groups copy, and a stretch of them is empty. */
static Tuples ragged(GrB_Index hub_length) {
    Tuples a = tuples_new(NROWS, NCOLS);
    for (GrB_Index row = 0; row < NROWS; row++) {
        const GrB_Index length = row == HUB ? hub_length : row / 100 == 7 ? 0 : row * row % 5;
        for (GrB_Index k = 0; k < length; k++)
            tuples_add(&a, row, row == HUB ? k : (row < 3 ? 0 : row - 3) + k * (1 + row % 3), (int32_t)(row + 7 * k));
    }
    return a;
}

static bool is_in_band(GrB_IndexUnaryOp op, Tuple entry, int64_t y) {
    const int64_t col = (int64_t)entry.col;
    const int64_t distance = col - (int64_t)entry.row;
    if (op == GrB_COLLE || op == GrB_COLGT) return (col <= y) == (op == GrB_COLLE);
    return op == GrB_TRIL ? distance <= y : op == GrB_TRIU ? distance >= y : distance == y;
}

static void check_band(const Tuples *a, GrB_Matrix A, GrB_IndexUnaryOp op, int64_t y) {
    Tuples kept = tuples_new(NROWS, NCOLS);
    GrB_Matrix C;
    for (const Tuple *entry = a->items; entry < a->items + a->count; entry++)
        if (is_in_band(op, *entry, y)) tuples_add(&kept, entry->row, entry->col, entry->value);
    OK(GrB_Matrix_new(&C, GrB_INT32, NROWS, NCOLS));
    const uint64_t before = counters().launches;
    OK(GrB_select(C, NULL, NULL, op, A, y, NULL));
    assert_in_range(counters().launches - before, 2, 4); /* the last lists the rows of a result that has few entries */
    assert_matrix_has(C, &kept);
    GrB_free(&C);
    tuples_free(&kept);
}

/* Where everything counts as large. */
TEST(bands_keep_what_their_operators_would) {
    const GrB_IndexUnaryOp ops[] = {GrB_TRIL, GrB_TRIU, GrB_DIAG, GrB_COLLE, GrB_COLGT};
    const int64_t bounds[] = {-1, 4096, 0, INT64_MIN, INT64_MAX, -NROWS, NCOLS - 1};
    Tuples a = ragged(NCOLS - 2);
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context + context_count());
        GrB_Matrix A = tuples_matrix(&a);
        for (size_t op = 0; op < COUNT(ops); op++)
            for (size_t k = 0; k < (test_can_afford_large() ? COUNT(bounds) : 1); k++)
                check_band(&a, A, ops[op], bounds[k]);
        GrB_free(&A);
    }
    tuples_free(&a);
}

typedef struct {
    GrB_Index row_count, col_count;
    const GrB_Index *rows, *cols; /* the second is NULL for a range */
    GrB_Index first_col;
} Region;

static Tuples region_of(const Tuples *a, const Region *region) {
    Tuples part = tuples_new(region->row_count, region->col_count);
    int32_t *line = allocate(NCOLS, sizeof *line);
    for (GrB_Index i = 0; i < region->row_count; i++) {
        memset(line, -1, NCOLS * sizeof *line);
        for (const Tuple *entry = a->items; entry < a->items + a->count; entry++)
            if (entry->row == region->rows[i]) line[entry->col] = entry->value;
        for (GrB_Index j = 0; j < region->col_count; j++) {
            const int32_t value = line[region->cols ? region->cols[j] : region->first_col + j];
            if (value >= 0) tuples_add(&part, i, j, value);
        }
    }
    free(line);
    return part;
}

/* It gives the reads of the second call, by when the longest row is known. */
static uint64_t check_region(const Tuples *a, GrB_Matrix A, Region region) {
    const GrB_Index range[] = {region.first_col, region.first_col + region.col_count - 1};
    Tuples expected = region_of(a, &region);
    GrB_Matrix C;
    uint64_t reads = 0;
    OK(GrB_Matrix_new(&C, GrB_INT32, region.row_count, region.col_count));
    for (int call = 0; call < 2; call++) {
        reads = counters().reads;
        OK(GrB_extract(C, NULL, NULL, A, region.rows, region.row_count, region.cols ? region.cols : range,
                       region.cols ? region.col_count : GxB_RANGE, NULL));
        reads = counters().reads - reads;
        assert_matrix_has(C, &expected);
    }
    GrB_free(&C);
    tuples_free(&expected);
    return reads;
}

TEST(listed_rows_may_repeat_and_be_long) {
    enum { LISTED = 600 };
    GrB_Index rows[LISTED];
    Tuples a = ragged(NCOLS - 2);
    for (GrB_Index k = 0; k < LISTED; k++) rows[k] = k % 255 == 1 ? HUB : k * 37 % NROWS;
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context);
        GrB_Matrix A = tuples_matrix(&a);
        assert_int_equal(check_region(&a, A, (Region){LISTED, NCOLS, .rows = rows}), 1);
        assert_int_equal(check_region(&a, A, (Region){LISTED, 4096, rows, .first_col = 500}), 1);
        GrB_free(&A);
    }
    tuples_free(&a);
}

static void check_line(const Tuples *a, GrB_Matrix A, bool is_row) {
    Tuples column = tuples_new(is_row ? NCOLS : NROWS, 1);
    GrB_Vector w;
    for (const Tuple *entry = a->items; entry < a->items + a->count; entry++)
        if ((is_row ? entry->row : entry->col) == HUB)
            tuples_add(&column, is_row ? entry->col : entry->row, 0, entry->value);
    OK(GrB_Vector_new(&w, GrB_INT32, column.nrows));
    const uint64_t reads = counters().reads;
    OK(GrB_extract(w, NULL, NULL, A, GrB_ALL, column.nrows, HUB, is_row ? GrB_DESC_T0 : NULL));
    assert_int_equal(counters().reads, reads);
    assert_vector_has(w, &column);
    GrB_free(&w);
    tuples_free(&column);
}

TEST(short_parts_read_nothing) {
    const GrB_Index rows[] = {HUB, 2, 703, 1099, 2, 14};
    const GrB_Index cols[] = {11, 0, 1, 1097, 11, 8999};
    Tuples a = ragged(40);
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context);
        GrB_Matrix A = tuples_matrix(&a);
        assert_int_equal(check_region(&a, A, (Region){COUNT(rows), NCOLS, .rows = rows}), 0);
        assert_int_equal(check_region(&a, A, (Region){COUNT(rows), 12, rows, .first_col = 1}), 0);
        assert_int_equal(check_region(&a, A, (Region){COUNT(rows), 100, rows, .first_col = 5000}), 0);
        assert_int_equal(check_region(&a, A, (Region){COUNT(rows), COUNT(cols), rows, .cols = cols}), 0);
        check_line(&a, A, true);
        check_line(&a, A, false);
        GrB_free(&A);
    }
    tuples_free(&a);
}

/* The rows of the first are merged, and those of the second ranked. */
TEST(short_products_read_nothing) {
    const char *const recipes[] = {"poisson-9", "stencil7-5"};
    for (size_t i = 0; i < COUNT(recipes) * context_count() / 2; i++) {
        Tuples a = generated_tuples(recipes[i % 2]);
        Tuples product = tuples_product(&a, &a, true);
        GrB_Monoid monoid;
        GrB_Matrix C;
        use_context(i / 2);
        GrB_Semiring semiring = differences_new(true, &monoid);
        GrB_Matrix A = tuples_matrix(&a);
        OK(GrB_Matrix_new(&C, GrB_INT32, a.nrows, a.ncols));
        for (int call = 0; call < 2; call++) {
            const uint64_t reads = counters().reads;
            OK(GrB_mxm(C, NULL, NULL, semiring, A, A, NULL));
            if (call > 0) assert_int_equal(counters().reads, reads);
            assert_matrix_has(C, &product);
        }
        GrB_free(&A);
        GrB_free(&C);
        GrB_free(&semiring);
        GrB_free(&monoid);
        tuples_free(&product);
        tuples_free(&a);
    }
}

RUN_TESTS(T(bands_keep_what_their_operators_would), T(listed_rows_may_repeat_and_be_long), T(short_parts_read_nothing),
          T(short_products_read_nothing))
