/* What calls cost in launches, reads and device memory, which unlike time are the same on every run. */
#include "support/bridge.h"
#include "support/harness.h"

static clgb_Counters start_counting(void) {
    OK(clgb_Context_reset_peak(NULL));
    return counters();
}

static GrB_Index entries_of(GrB_Vector v) {
    GrB_Index count;
    OK(GrB_Vector_nvals(&count, v));
    return count;
}

TEST(the_peak_follows_what_is_in_use) {
    enum { N = 1 << 20 };
    GrB_Vector v;
    const clgb_Counters before = start_counting();
    assert_int_equal(before.peak_bytes, before.bytes_in_use);
    OK(GrB_Vector_new(&v, GrB_INT64, N));
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, N, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));
    GrB_free(&v);
    assert_int_equal(counters().bytes_in_use, before.bytes_in_use);
    assert_in_range(counters().peak_bytes - before.bytes_in_use, N * sizeof(int64_t), (N + 1024) * sizeof(int64_t));
    assert_int_equal(start_counting().peak_bytes, before.bytes_in_use);
}

/* From a corner of a cube, level k has (k + 1)(k + 2) / 2 vertices. The first levels set up what the others reuse. */
TEST(a_level_of_a_search_costs_its_frontier) {
    enum { SIDE = 96, N = SIDE * SIDE * SIDE, SETTLED = 2, LEVELS = 12 };
    GrB_Matrix A;
    GrB_Vector frontier;
    GrB_Vector levels;
    OK(clgb_Matrix_generate(&A, GrB_FP32, "stencil7-96"));
    OK(GrB_Vector_new(&frontier, GrB_BOOL, N));
    OK(GrB_Vector_new(&levels, GrB_INT32, N));
    OK(clgb_Vector_set_format(levels, CLGB_DENSE));
    OK(GrB_Vector_setElement(frontier, true, 0));
    for (int32_t level = 0; level < LEVELS; level++) {
        const clgb_Counters before = start_counting();
        OK(GrB_assign(levels, frontier, NULL, level, GrB_ALL, N, GrB_DESC_S));
        OK(GrB_vxm(frontier, levels, NULL, GxB_ANY_PAIR_BOOL, frontier, A, GrB_DESC_RSC));
        assert_int_equal(entries_of(frontier), (level + 2) * (level + 3) / 2);
        if (level < SETTLED) continue;
        const clgb_Counters after = counters();
        assert_int_equal(after.reads - before.reads, 1);
        assert_in_range(after.launches - before.launches, 1, 7);
        assert_in_range(after.peak_bytes - before.bytes_in_use, 0, N / 16);
    }
    int32_t sum;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, levels, NULL));
    assert_int_equal(sum, (LEVELS - 1) * LEVELS * (LEVELS + 1) * (LEVELS + 2) / 8);
    GrB_free(&levels);
    GrB_free(&frontier);
    GrB_free(&A);
}

/* A copy shares the store, and the result of select shares only the values. */
TEST(a_write_in_place_reaches_no_other_object) {
    GrB_Vector w = vector_of(FP64, VALUES(1, 2, 3));
    GrB_Vector change = vector_of(FP64, VALUES(NAN, 10, NAN));
    GrB_Vector selected = vector_of(FP64, VALUES(NAN, NAN, NAN));
    GrB_Vector copy;
    double value;
    OK(clgb_Vector_set_format(change, CLGB_SPARSE));
    OK(GrB_Vector_dup(&copy, w));
    OK(GrB_assign(w, NULL, GrB_PLUS_FP64, change, GrB_ALL, 3, NULL));
    OK(GrB_select(selected, NULL, NULL, GrB_VALUEGT_FP64, w, 1.0, NULL));
    for (int round = 2; round <= 3; round++) {
        OK(GrB_assign(w, NULL, GrB_PLUS_FP64, change, GrB_ALL, 3, NULL));
        OK(GrB_Vector_extractElement(&value, w, 1));
        assert_true(value == 2 + 10 * round);
    }
    assert_vector_is(copy, VALUES(1, 2, 3));
    assert_vector_is(selected, VALUES(NAN, 12, 3));
    GrB_free(&copy);
    GrB_free(&selected);
    GrB_free(&change);
    GrB_free(&w);
}

static uint64_t csr_bytes(GrB_Matrix A) {
    GrB_Index nrows;
    GrB_Index count;
    OK(GrB_Matrix_nrows(&nrows, A));
    OK(GrB_Matrix_nvals(&count, A));
    return nrows * sizeof(uint32_t) + count * (sizeof(uint32_t) + sizeof(float));
}

/* These have from 1.4 to 6 terms for each entry of the result. With the mask, the full product would not fit either. */
TEST(a_product_needs_less_scratch_than_its_inputs_and_result) {
    static const char *const recipes[] = {"stencil27-16", "road-200", "rmat-11"};
    for (size_t i = 0; i < 2 * COUNT(recipes); i++) {
        GrB_Matrix A;
        GrB_Matrix C;
        GrB_Index n;
        OK(clgb_Matrix_generate(&A, GrB_FP32, recipes[i / 2]));
        OK(GrB_Matrix_nrows(&n, A));
        OK(GrB_Matrix_new(&C, GrB_FP32, n, n));
        const clgb_Counters before = start_counting();
        OK(GrB_mxm(C, i % 2 ? A : NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, A, i % 2 ? GrB_DESC_S : NULL));
        const uint64_t scratch = counters().peak_bytes - before.bytes_in_use - csr_bytes(C);
        assert_in_range(scratch, 0, csr_bytes(C) + (2 + i % 2) * csr_bytes(A));
        GrB_free(&C);
        GrB_free(&A);
    }
}

static uint64_t peak_of_a_job(const char *recipe) {
    GrB_Matrix A;
    const clgb_Counters before = start_counting();
    OK(clgb_Matrix_generate(&A, GrB_FP32, recipe));
    OK(GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_FP32, A, A, GrB_DESC_T1));
    OK(GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, A, NULL));
    GrB_free(&A);
    return counters().peak_bytes - before.bytes_in_use;
}

/* The pool rounds a size up by as much as an eighth. */
TEST(ten_times_the_entries_take_ten_times_the_memory) {
    const uint64_t usual = peak_of_a_job("road-200");
    assert_in_range(peak_of_a_job("road-632"), 8 * usual, 23 * usual / 2);
}

RUN_TESTS(T(the_peak_follows_what_is_in_use), T(a_level_of_a_search_costs_its_frontier),
          T(a_write_in_place_reaches_no_other_object), T(a_product_needs_less_scratch_than_its_inputs_and_result),
          T(ten_times_the_entries_take_ten_times_the_memory))
