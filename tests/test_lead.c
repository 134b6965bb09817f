/* A call costs what it touches. Work is counted in work-groups and in pages moved, so no clock is needed. */
#include "support/bridge.h"
#include "support/harness.h"
#include "support/tuples.h"

#include <math.h>
#include <stdio.h>

#define RING GrB_PLUS_TIMES_SEMIRING_FP32

enum { FEW = 10, DENSE_ROWS = 4, SETTLING_CALLS = 20, COUNTED_CALLS = 10 };

typedef struct {
    GrB_Index n, call;
    GrB_Matrix A, H, C; /* large; of ten entries; an output */
    GrB_Matrix D, hub;  /* full, of a few rows; A with a full first row */
    GrB_Vector full, few, one, w;
    GrB_Vector many, across; /* large and sparse; full, for D's rows */
} World;

static GrB_Index somewhere(const World *w, GrB_Index salt) { return random_bits(&(Random){w->call * 8 + salt}) % w->n; }

static World world_new(unsigned scale) {
    World w = {.n = (GrB_Index)1 << scale};
    char recipe[32];
    snprintf(recipe, sizeof recipe, "uranddir8-%u", scale);
    OK(clgb_Matrix_generate(&w.A, GrB_FP32, recipe));
    OK(GrB_Matrix_new(&w.H, GrB_FP32, w.n, w.n));
    OK(GrB_Matrix_new(&w.C, GrB_FP32, w.n, w.n));
    GrB_Vector *const vectors[] = {&w.full, &w.few, &w.one, &w.w, &w.many};
    for (size_t i = 0; i < COUNT(vectors); i++) OK(GrB_Vector_new(vectors[i], GrB_FP32, w.n));
    OK(GrB_assign(w.full, NULL, NULL, 1, GrB_ALL, w.n, NULL));
    OK(GrB_Vector_setElement(w.one, 1, 77));
    OK(clgb_Vector_set_format(w.many, CLGB_SPARSE));
    OK(GrB_select(w.many, NULL, NULL, GrB_ROWGT, w.full, 0, NULL));
    OK(GrB_Vector_new(&w.across, GrB_FP32, DENSE_ROWS));
    OK(GrB_assign(w.across, NULL, NULL, 1, GrB_ALL, DENSE_ROWS, NULL));
    OK(GrB_Matrix_new(&w.D, GrB_FP32, DENSE_ROWS, w.n));
    OK(GrB_assign(w.D, NULL, NULL, 1, GrB_ALL, DENSE_ROWS, GrB_ALL, w.n, NULL));
    OK(GrB_apply(w.D, NULL, NULL, GrB_COLINDEX_INT32, w.D, 0, NULL));
    OK(GrB_Matrix_dup(&w.hub, w.A));
    OK(GrB_assign(w.hub, NULL, NULL, w.full, 0, GrB_ALL, w.n, NULL));
    for (GrB_Index k = 0; k < FEW; k++) {
        OK(GrB_Matrix_setElement(w.H, 2, 399 * k, 255 * k));
        OK(GrB_Vector_setElement(w.few, 3, 377 * k));
    }
    return w;
}

static void world_free(World *w) {
    GrB_Matrix *const matrices[] = {&w->A, &w->H, &w->C, &w->D, &w->hub};
    GrB_Vector *const vectors[] = {&w->full, &w->few, &w->one, &w->w, &w->many, &w->across};
    for (size_t i = 0; i < COUNT(matrices); i++) GrB_free(matrices[i]);
    for (size_t i = 0; i < COUNT(vectors); i++) GrB_free(vectors[i]);
}

static GrB_Info count_after_edits(const World *w) {
    GrB_Index count;
    OK(GrB_Matrix_removeElement(w->A, somewhere(w, 2), somewhere(w, 3)));
    OK(w->call % 2 ? GrB_Vector_removeElement(w->full, 5) : GrB_Vector_setElement(w->full, 2, 5));
    OK(GrB_Vector_nvals(&count, w->full));
    assert_int_equal(count, w->n - w->call % 2);
    return GrB_Matrix_nvals(&count, w->A);
}

static GrB_Info grow(const World *w) {
    GrB_Index n;
    OK(GrB_Matrix_nrows(&n, w->A));
    OK(GrB_Matrix_resize(w->A, n + 1, n + 1));
    OK(GrB_Matrix_setElement(w->A, 1, n, n));
    return GrB_Matrix_nvals(&n, w->A);
}

static GrB_Info widen_dense(const World *w) {
    GrB_Index before;
    GrB_Index after;
    GrB_Index ncols;
    OK(GrB_Matrix_nvals(&before, w->D));
    OK(GrB_Matrix_ncols(&ncols, w->D));
    OK(GrB_Matrix_resize(w->D, DENSE_ROWS, ncols + 1));
    OK(GrB_Matrix_setElement(w->D, 1, 2, ncols));
    const GrB_Info info = GrB_Matrix_nvals(&after, w->D);
    assert_int_equal(after, before + 1);
    return info;
}

static GrB_Info grow_vector(GrB_Vector v) {
    GrB_Index n;
    OK(GrB_Vector_size(&n, v));
    OK(GrB_Vector_resize(v, n + 1));
    OK(GrB_Vector_setElement(v, 1, n));
    return GrB_Vector_nvals(&n, v);
}

static GrB_Info push_from_hub(const World *w) {
    GrB_Vector first;
    OK(GrB_Vector_new(&first, GrB_FP32, w->n));
    OK(GrB_Vector_setElement(first, 1, 0));
    OK(GrB_vxm(w->w, w->few, NULL, RING, first, w->hub, GrB_DESC_R));
    return GrB_free(&first);
}

/* The product is D A, or its transpose. */
static GrB_Info multiply_changing_dense(const World *w, bool transposed) {
    GrB_Matrix M;
    OK(GrB_Matrix_new(&M, GrB_FP32, transposed ? w->n : DENSE_ROWS, transposed ? DENSE_ROWS : w->n));
    OK(GrB_Matrix_setElement(M, 1, transposed ? 900 : 2, transposed ? 2 : 900));
    OK(GrB_Matrix_setElement(w->D, 3, 2, somewhere(w, 2)));
    OK(transposed ? GrB_mxm(M, M, NULL, RING, w->A, w->D, GrB_DESC_RT0T1)
                  : GrB_mxm(M, M, NULL, RING, w->D, w->A, GrB_DESC_R));
    return GrB_free(&M);
}

static GrB_Info push_past_changing_mask(const World *w) {
    OK(GrB_Vector_removeElement(w->many, somewhere(w, 2)));
    return GrB_vxm(w->w, w->many, NULL, RING, w->one, w->A, GrB_DESC_RSC);
}

static GrB_Info extract_corner(const World *w, GrB_Descriptor desc) {
    static const GrB_Index lines[] = {900, 3, 3, 7000};
    GrB_Matrix corner;
    OK(GrB_Matrix_new(&corner, GrB_FP32, COUNT(lines), COUNT(lines)));
    OK(GrB_extract(corner, NULL, NULL, w->A, lines, COUNT(lines), lines, COUNT(lines), desc));
    return GrB_free(&corner);
}

#define ONE(salt) (const GrB_Index[]){somewhere(w, salt)}, 1
#define ALL GrB_ALL, w->n
#define BACKWARDS ((const GrB_Index[]){w->n - 1, 0, 1}), GxB_BACKWARDS

/* clang-format off */
#define CALLS(X) \
    X(nvals, count_after_edits(w)) \
    X(push, GrB_vxm(w->w, NULL, NULL, RING, w->one, w->A, NULL)) \
    X(push_through_columns, GrB_mxv(w->w, NULL, NULL, RING, w->A, w->one, NULL)) \
    X(masked_mxv, GrB_mxv(w->w, w->one, NULL, RING, w->A, w->full, NULL)) \
    X(masked_vxm, GrB_vxm(w->w, w->one, NULL, RING, w->full, w->A, NULL)) \
    X(masked_reduce, GrB_reduce(w->w, w->one, NULL, GrB_PLUS_MONOID_FP32, w->A, NULL)) \
    X(assign_one, GrB_assign(w->A, NULL, NULL, 5, ONE(2), ONE(3), NULL)) \
    X(add_to_one, GrB_assign(w->A, NULL, GrB_PLUS_FP32, 5, ONE(2), ONE(3), NULL)) \
    X(add_to_one_of_a_vector, GrB_assign(w->full, NULL, GrB_PLUS_FP32, 5, ONE(2), NULL)) \
    X(assign_row, GrB_Row_assign(w->A, NULL, NULL, w->few, somewhere(w, 2), ALL, NULL)) \
    X(add_to_row, GrB_Row_assign(w->A, NULL, GrB_PLUS_FP32, w->few, somewhere(w, 2), ALL, NULL)) \
    X(assign_column, GrB_assign(w->A, NULL, NULL, w->few, ALL, somewhere(w, 2), NULL)) \
    X(accumulate, GrB_assign(w->A, NULL, GrB_PLUS_FP32, w->H, ALL, ALL, NULL)) \
    X(add_into_itself, GrB_eWiseAdd(w->A, NULL, NULL, GrB_PLUS_FP32, w->A, w->H, NULL)) \
    X(assign_under_mask, GrB_assign(w->A, w->H, NULL, 4, ALL, ALL, NULL)) \
    X(apply_in_part, GrB_apply(w->A, w->H, NULL, GrB_AINV_FP32, w->A, NULL)) \
    X(intersect, GrB_eWiseMult(w->C, NULL, NULL, GrB_TIMES_FP32, w->H, w->A, NULL)) \
    X(masked_add, GrB_eWiseAdd(w->C, w->H, NULL, GrB_PLUS_FP32, w->A, w->A, GrB_DESC_T1)) \
    X(masked_select, GrB_select(w->C, w->H, NULL, GrB_TRIL, w->A, 0, NULL)) \
    X(masked_transpose, GrB_transpose(w->C, w->H, NULL, w->A, NULL)) \
    X(masked_extract, GrB_Matrix_extract(w->C, w->H, NULL, w->A, ALL, ALL, NULL)) \
    X(large_mask, GrB_apply(w->C, w->A, NULL, GrB_AINV_FP32, w->H, GrB_DESC_R)) \
    X(product_under_large_mask, GrB_mxm(w->C, w->A, NULL, RING, w->H, w->A, GrB_DESC_R)) \
    X(product_from_the_right, GrB_mxm(w->C, NULL, NULL, RING, w->A, w->H, NULL)) \
    X(masked_product, GrB_mxm(w->C, w->H, NULL, RING, w->A, w->A, NULL)) \
    X(extract_row, GrB_Col_extract(w->w, NULL, NULL, w->A, ALL, somewhere(w, 2), GrB_DESC_T0)) \
    X(extract_column, GrB_Col_extract(w->w, NULL, NULL, w->A, ALL, somewhere(w, 2), NULL)) \
    X(extract_corner, extract_corner(w, GrB_DESC_T0)) \
    X(changing_mask, GrB_apply(w->C, w->A, NULL, GrB_AINV_FP32, w->H, GrB_DESC_C)) \
    X(push_past_changing_mask, push_past_changing_mask(w)) \
    X(masked_dense_product, GrB_vxm(w->w, w->few, NULL, RING, w->across, w->D, GrB_DESC_R)) \
    X(masked_mxv_beside_a_hub, GrB_mxv(w->w, w->one, NULL, RING, w->hub, w->full, GrB_DESC_R)) \
    X(extract_from_dense_row, GrB_extract(w->w, w->few, NULL, w->D, ALL, 1, GrB_DESC_RT0)) \
    X(extract_from_hub, GrB_extract(w->w, w->few, NULL, w->hub, ALL, 0, GrB_DESC_RT0)) \
    X(add_to_dense_row, GrB_Row_assign(w->D, NULL, GrB_PLUS_FP32, w->few, 1, ALL, NULL)) \
    X(assign_to_dense_row, GrB_Row_assign(w->D, NULL, NULL, w->across, 1, (const GrB_Index[]){9, 2, 700, 5}, DENSE_ROWS, NULL)) \
    X(assign_to_hub_under_mask, GrB_Row_assign(w->hub, w->few, NULL, w->full, 0, ALL, NULL)) \
    X(assign_region_under_mask, GrB_assign(w->A, w->H, NULL, w->hub, BACKWARDS, ALL, NULL)) \
    X(add_to_region_under_mask, GrB_assign(w->A, w->H, GrB_PLUS_FP32, w->hub, ALL, BACKWARDS, GrB_DESC_T0)) \
    X(assign_repeats_under_mask, GrB_Matrix_assign(w->A, w->H, NULL, w->D, (const GrB_Index[]){798, 0, 399, 0}, DENSE_ROWS, ALL, NULL)) \
    X(assign_stretch_under_mask, GrB_assign(w->many, w->few, NULL, w->full, BACKWARDS, NULL)) \
    X(masked_push_from_hub, push_from_hub(w)) \
    X(changing_dense_on_the_left, multiply_changing_dense(w, false)) \
    X(changing_dense_on_the_right, multiply_changing_dense(w, true)) \
    X(grow_vector, grow_vector(w->many)) \
    X(grow_full_vector, grow_vector(w->full)) \
    X(widen_dense, widen_dense(w)) \
    X(grow, grow(w))

#define DEFINE(name, call) static GrB_Info run_##name(const World *w) { return call; }
#define LIST(name, call) {#name, run_##name},
CALLS(DEFINE)
static const struct {
    const char *name;
    GrB_Info (*run)(const World *w);
} calls[] = {CALLS(LIST)};
/* clang-format on */

static uint64_t work_so_far(void) {
    clgb_Usage usage;
    OK(clgb_Context_usage(NULL, &usage));
    return usage.work_groups + usage.bytes_moved / 4096;
}

/* Each call finds the matrix just changed. */
static void measure_calls(unsigned scale, uint64_t *work) {
    World w = world_new(scale);
    for (size_t i = 0; i < COUNT(calls); i++)
        for (int call = 0; call < SETTLING_CALLS + COUNTED_CALLS; call++, w.call++) {
            const uint64_t before = work_so_far();
            OK(GrB_Matrix_setElement(w.A, 9, somewhere(&w, 0), somewhere(&w, 1)));
            OK(calls[i].run(&w));
            OK(GrB_wait(w.A, GrB_MATERIALIZE));
            if (call >= SETTLING_CALLS) work[i] += work_so_far() - before;
        }
    world_free(&w);
}

/* A GPU has the smaller operand lead only from a greater size. */
static unsigned smallest_scale(void) {
    clgb_DeviceInfo device;
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    return device.is_gpu ? 20 : 17;
}

TEST(eight_times_the_entries_take_no_more_work) {
    uint64_t small[COUNT(calls)] = {0};
    uint64_t large[COUNT(calls)] = {0};
    size_t failures = 0;
    measure_calls(smallest_scale(), small);
    measure_calls(smallest_scale() + 3, large);
    for (size_t i = 0; i < COUNT(calls); i++) {
        if (2 * large[i] <= 3 * small[i]) continue;
        print_error("%s took %" PRIu64 ", and then %" PRIu64 "\n", calls[i].name, small[i], large[i]);
        failures++;
    }
    assert_int_equal(failures, 0);
}

static GrB_Index entries_of(GrB_Matrix A) {
    GrB_Index count;
    OK(GrB_Matrix_nvals(&count, A));
    return count;
}

TEST(a_hub_is_not_listed_for_each_time_that_it_is_picked) {
    enum { PICKS = 1000 };
    static const GrB_Index hub[PICKS] = {0};
    static const GrB_Index cols[FEW] = {5, 1, 99999, 8, 70000, 2, 3, 4, 6, 7};
    GrB_Matrix A;
    GrB_Matrix C;
    OK(clgb_Matrix_generate(&A, GrB_FP32, "onerow-18"));
    OK(GrB_Matrix_new(&C, GrB_FP32, PICKS, FEW));
    OK(clgb_Context_reset_peak(NULL));
    OK(GrB_extract(C, NULL, NULL, A, hub, PICKS, cols, FEW, NULL));
    assert_int_equal(entries_of(C), PICKS * FEW);
    assert_in_range(counters().peak_bytes - counters().bytes_in_use, 0, 1 << 20);
    GrB_free(&C);
    GrB_free(&A);
}

TEST(a_masked_kronecker_product_costs_its_mask) {
    const GrB_Index n = test_largest() > 1000000 ? 1 << 18 : 1 << 6;
    GrB_Matrix A;
    GrB_Matrix C;
    OK(clgb_Matrix_generate(&A, GrB_FP32, n > 64 ? "diagonal-18" : "diagonal-6"));
    OK(GrB_Matrix_new(&C, GrB_FP32, n * n, n * n));
    OK(GrB_Matrix_setElement(C, 1, 3 * n + 4, 3 * n + 4));
    OK(GrB_Matrix_setElement(C, 1, 3 * n + 4, 3 * n + 5));
    OK(GrB_kronecker(C, C, NULL, GrB_TIMES_FP32, A, A, GrB_DESC_R));
    assert_int_equal(entries_of(C), 1);
    GrB_free(&C);
    GrB_free(&A);
}

static void assert_one_launch(const World *w, clgb_Counters *before) {
    OK(GrB_wait(w->C, GrB_MATERIALIZE));
    const clgb_Counters after = counters();
    assert_int_equal(after.launches - before->launches, 1);
    assert_int_equal(after.reads, before->reads);
    *before = after;
}

TEST(new_values_take_one_launch_and_keep_what_the_pattern_knows) {
    World w = world_new(12);
    GrB_Matrix D;
    OK(GrB_Matrix_diag(&D, w.full, 0));
    OK(GrB_mxv(w.w, NULL, NULL, RING, w.A, w.full, NULL));
    for (int round = 0; round < 3; round++) { /* the first two find the transposed pattern, and its values' order */
        OK(GrB_apply(w.A, NULL, NULL, GrB_AINV_FP32, w.A, NULL));
        OK(GrB_wait(w.A, GrB_MATERIALIZE));
        const clgb_Counters before = counters();
        OK(GrB_vxm(w.w, NULL, NULL, RING, w.full, w.A, NULL));
        if (round == 2) assert_int_equal(counters().launches - before.launches, 2);
    }
    clgb_Counters before = counters();
    OK(GrB_apply(w.C, NULL, NULL, GrB_AINV_FP32, w.A, NULL));
    assert_one_launch(&w, &before);
    OK(GrB_mxm(w.C, NULL, NULL, RING, D, w.C, NULL));
    assert_one_launch(&w, &before);
    OK(GrB_mxm(w.C, NULL, NULL, RING, w.C, D, NULL));
    assert_one_launch(&w, &before);
    OK(GrB_eWiseAdd(w.C, NULL, NULL, GrB_PLUS_FP32, w.A, w.C, NULL));
    assert_one_launch(&w, &before);
    OK(GrB_eWiseMult(w.C, w.A, NULL, GrB_PLUS_FP32, w.A, w.C, GrB_DESC_RS));
    assert_one_launch(&w, &before);
    OK(GrB_mxv(w.w, NULL, NULL, RING, w.C, w.full, NULL));
    assert_one_launch(&w, &before);
    GrB_free(&D);
    world_free(&w);
}

/* It is held sparse on the way. */
TEST(a_dense_matrix_that_keeps_growing_keeps_its_entries) {
    enum { SIDE = 70, GROWTHS = 6 };
    GrB_Matrix A;
    clgb_Format format;
    OK(GrB_Matrix_new(&A, GrB_FP32, SIDE, SIDE));
    OK(GrB_assign(A, NULL, NULL, 1, GrB_ALL, SIDE, GrB_ALL, SIDE, NULL));
    OK(GrB_apply(A, NULL, NULL, GrB_COLINDEX_INT32, A, 0, NULL));
    for (GrB_Index n = SIDE; n < SIDE + GROWTHS; n++) {
        OK(GrB_Matrix_resize(A, n + 1, n + 1));
        OK(GrB_Matrix_setElement(A, (float)n, n, n));
    }
    OK(GrB_apply(A, NULL, NULL, GrB_AINV_FP32, A, NULL));
    OK(clgb_Matrix_get_format(&format, A));
    assert_int_equal(format, CLGB_DENSE);
    assert_int_equal(entries_of(A), SIDE * SIDE + GROWTHS);
    for (GrB_Index col = 0; col < SIDE + GROWTHS; col++) {
        float value;
        OK(GrB_Matrix_extractElement(&value, A, col < SIDE ? col * 3 % SIDE : col, col));
        assert_true(value == -(float)col);
    }
    GrB_free(&A);
}

TEST(a_line_of_a_dense_matrix_costs_that_line) {
    enum { LINES = 31, LENGTH = 1 << 15 };
    clgb_DeviceInfo device;
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    const uint64_t most_lines = device.is_gpu ? LINES / 2 : 4; /* a GPU spreads a look-up over more groups */
    for (int is_tall = 0; is_tall < 2; is_tall++) {
        GrB_Matrix V;
        GrB_Vector v;
        clgb_Format format;
        OK(GrB_Matrix_new(&V, GrB_FP32, is_tall ? LENGTH : LINES, is_tall ? LINES : LENGTH));
        OK(GrB_Vector_new(&v, GrB_FP32, LENGTH));
        OK(GrB_assign(v, NULL, NULL, 1, GrB_ALL, LENGTH, NULL));
        for (GrB_Index line = 0; line < LINES; line++) {
            const uint64_t before = work_so_far();
            OK(is_tall ? GrB_Col_assign(V, NULL, NULL, v, GrB_ALL, LENGTH, line, NULL)
                       : GrB_Row_assign(V, NULL, NULL, v, line, GrB_ALL, LENGTH, NULL));
            OK(GrB_extract(v, NULL, NULL, V, GrB_ALL, LENGTH, line, is_tall ? NULL : GrB_DESC_T0));
            if (line > 0) assert_in_range(work_so_far() - before, 1, most_lines * LENGTH / 1024);
        }
        OK(clgb_Matrix_get_format(&format, V));
        assert_int_equal(format, CLGB_DENSE);
        assert_int_equal(entries_of(V), LINES * LENGTH);
        GrB_free(&v);
        GrB_free(&V);
    }
}

/* Where no old entry can go, the output is passed over once, as it is by an accumulating assign with no mask. */
TEST(subassign_under_a_mask_is_one_merge) {
    enum { N = 1 << 14 };
    const GrB_Index halves[] = {0, N - 1, 2};
    GrB_Matrix A;
    GrB_Matrix part;
    uint64_t work[2];
    OK(clgb_Matrix_generate(&A, GrB_FP32, "uranddir-14"));
    OK(clgb_Matrix_generate(&part, GrB_FP32, "uranddir8-13"));
    for (size_t masked = 0; masked < 2; masked++) {
        GrB_Matrix C;
        OK(GrB_Matrix_dup(&C, A));
        const uint64_t before = work_so_far();
        OK(GxB_subassign(C, masked ? part : NULL, masked ? NULL : GrB_SECOND_FP32, part, halves, GxB_STRIDE, halves,
                         GxB_STRIDE, GrB_DESC_S));
        OK(GrB_wait(C, GrB_MATERIALIZE));
        work[masked] = work_so_far() - before;
        GrB_free(&C);
    }
    assert_in_range(work[1], 1, work[0] * 5 / 4);
    GrB_free(&part);
    GrB_free(&A);
}

RUN_TESTS(T(eight_times_the_entries_take_no_more_work), T(a_hub_is_not_listed_for_each_time_that_it_is_picked),
          T(a_masked_kronecker_product_costs_its_mask), T(new_values_take_one_launch_and_keep_what_the_pattern_knows),
          T(a_dense_matrix_that_keeps_growing_keeps_its_entries), T(a_line_of_a_dense_matrix_costs_that_line),
          T(subassign_under_a_mask_is_one_merge))
