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
    OK(GrB_wait(v, GrB_MATERIALIZE));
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
        assert_in_range(after.launches - before.launches, 1, 3);
        assert_in_range(after.peak_bytes - before.bytes_in_use, 0, N / 16);
    }
    int32_t sum;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, levels, NULL));
    assert_int_equal(sum, (LEVELS - 1) * LEVELS * (LEVELS + 1) * (LEVELS + 2) / 8);
    GrB_free(&levels);
    GrB_free(&frontier);
    GrB_free(&A);
}

/* As the specification has it: the levels start empty, the masks go by value, and the semiring reads its operands. From
 * a corner of a grid, level k has k + 1 vertices. Others only add each frontier to a set, and multiply from the right.
 */
static void search_without_hints(bool adds) {
    enum { SIDE = 164, N = SIDE * SIDE, SETTLED = 40, LEVELS = 60 };
    GrB_Matrix A;
    GrB_Vector frontier;
    GrB_Vector levels;
    OK(clgb_Matrix_generate(&A, GrB_FP32, "poisson-164"));
    OK(GrB_Vector_new(&frontier, GrB_BOOL, N));
    OK(GrB_Vector_new(&levels, GrB_INT32, N));
    OK(GrB_Vector_setElement(frontier, true, 0));
    for (int32_t level = 1; level <= LEVELS; level++) {
        const clgb_Counters before = counters();
        if (adds) {
            OK(GrB_eWiseAdd(levels, NULL, NULL, GrB_PLUS_INT32, level % 2 ? levels : frontier,
                            level % 2 ? frontier : levels, NULL));
            OK(GrB_mxv(frontier, levels, NULL, GrB_LOR_LAND_SEMIRING_BOOL, A, frontier, GrB_DESC_RC));
        } else {
            OK(GrB_assign(levels, frontier, NULL, level, GrB_ALL, N, NULL));
            OK(GrB_vxm(frontier, levels, NULL, GrB_LOR_LAND_SEMIRING_BOOL, frontier, A, GrB_DESC_RC));
        }
        assert_int_equal(entries_of(frontier), level + 1);
        if (level < SETTLED) continue;
        assert_int_equal(counters().reads - before.reads, 1);
        assert_in_range(counters().launches - before.launches, 1, 3);
    }
    int32_t sum;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, levels, NULL));
    assert_int_equal(sum, LEVELS * (LEVELS + 1) * (adds ? 3 : 2 * LEVELS + 1) / 6);
    GrB_free(&levels);
    GrB_free(&frontier);
    GrB_free(&A);
}

TEST(a_search_needs_no_hints) {
    search_without_hints(false);
    search_without_hints(true);
}

static clgb_Format format_of(GrB_Vector v) {
    clgb_Format format;
    OK(clgb_Vector_get_format(&format, v));
    return format;
}

/* It ends between the shares at which a dense vector turns sparse and a sparse one dense. */
TEST(a_vector_that_was_held_dense_shows_no_sign_of_it) {
    enum { N = 1 << 16, EACH = 100, CALLS = 30, ENDINGS = 3 };
    for (int ending = 0; ending < ENDINGS; ending++) {
        GrB_Vector v;
        GrB_Vector shown;
        int64_t sum;
        const uint64_t bytes_before = counters().bytes_in_use;
        OK(GrB_Vector_new(&v, GrB_INT64, N));
        for (GrB_Index call = 0; call < CALLS; call++) {
            const GrB_Index range[] = {call * EACH, call * EACH + EACH}; /* each overlaps the next by one */
            OK(GrB_assign(v, NULL, GrB_PLUS_INT64, 1, range, GxB_RANGE, NULL));
        }
        OK(GrB_Vector_removeElement(v, 0));
        assert_true(counters().bytes_in_use - bytes_before > N * sizeof sum);
        if (ending == 0) assert_int_equal(format_of(v), CLGB_SPARSE);
        if (ending == 1) assert_int_equal(entries_of(v), CALLS * EACH);
        OK(GrB_Vector_dup(&shown, v));
        assert_true(counters().bytes_in_use - bytes_before < N);
        assert_int_equal(format_of(shown), CLGB_SPARSE);
        OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, shown, NULL));
        assert_int_equal(sum, CALLS * (EACH + 1) - 1);
        GrB_free(&shown);
        GrB_free(&v);
    }
}

/* The frontier is the mask, or a part of it is. Either way it has an entry wherever the mask admits. */
TEST(a_covered_mask_is_written_in_place) {
    enum { N = 1 << 20, FEW = 100 };
    GrB_Vector large;
    GrB_Vector frontier;
    GrB_Vector part;
    OK(GrB_Vector_new(&large, GrB_INT32, N));
    OK(GrB_Vector_new(&frontier, GrB_INT32, N));
    OK(GrB_Vector_new(&part, GrB_INT32, N));
    OK(GrB_assign(large, NULL, NULL, 0, GrB_ALL, N, NULL));
    OK(GrB_Vector_setElement(large, 1000, 1));
    for (int32_t k = 1; k <= FEW; k++) OK(GrB_Vector_setElement(frontier, k, (GrB_Index)k * 9973));
    OK(GrB_select(part, NULL, NULL, GrB_VALUELE_INT32, frontier, 10, NULL));
    OK(GrB_wait(part, GrB_MATERIALIZE));
    for (int is_own_mask = 0; is_own_mask < 2; is_own_mask++) {
        int32_t sum;
        OK(GrB_wait(large, GrB_MATERIALIZE));
        const clgb_Counters before = start_counting();
        OK(GrB_assign(large, is_own_mask ? frontier : part, NULL, frontier, GrB_ALL, N, GrB_DESC_S));
        OK(GrB_wait(large, GrB_MATERIALIZE));
        assert_int_equal(counters().launches - before.launches, is_own_mask ? 1 : 2);
        assert_int_equal(counters().reads - before.reads, is_own_mask ? 0 : 1);
        OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, large, NULL));
        assert_int_equal(sum, 1000 + (is_own_mask ? FEW * (FEW + 1) / 2 : 55));
    }
    GrB_free(&part);
    GrB_free(&frontier);
    GrB_free(&large);
}

/* From two opposite corners of a cube, a level is a triangle for each, and level k has 3^k shortest paths. */
TEST(a_level_of_two_searches_is_pushed_at_once) {
    enum { SIDE = 96, N = SIDE * SIDE * SIDE, SETTLED = 7, LEVELS = 12 };
    GrB_Matrix A;
    GrB_Matrix frontier;
    GrB_Matrix paths;
    OK(clgb_Matrix_generate(&A, GrB_FP32, "stencil7-96"));
    OK(GrB_Matrix_new(&frontier, GrB_FP64, 2, N));
    OK(GrB_Matrix_new(&paths, GrB_FP64, 2, N));
    OK(clgb_Matrix_set_format(paths, CLGB_DENSE));
    OK(GrB_Matrix_setElement(frontier, 1, 0, 0));
    OK(GrB_Matrix_setElement(frontier, 1, 1, N - 1));
    for (GrB_Index level = 0, ways = 3; level < LEVELS; level++, ways *= 3) {
        GrB_Index count;
        const clgb_Counters before = start_counting();
        OK(GrB_assign(paths, NULL, GrB_PLUS_FP64, frontier, GrB_ALL, 2, GrB_ALL, N, NULL));
        OK(GrB_mxm(frontier, paths, NULL, GxB_PLUS_FIRST_FP64, frontier, A, GrB_DESC_RSC));
        OK(GrB_Matrix_nvals(&count, frontier));
        const clgb_Counters after = counters();
        assert_int_equal(count, (level + 2) * (level + 3));
        OK(GrB_reduce(&count, NULL, GrB_PLUS_MONOID_UINT64, frontier, NULL));
        assert_int_equal(count, 2 * ways);
        if (level < SETTLED) continue;
        assert_int_equal(clgb_last_method(), CLGB_SPMSPV);
        assert_int_equal(after.reads - before.reads, 1);
        assert_in_range(after.launches - before.launches, 1, 9);
    }
    GrB_free(&paths);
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

typedef struct {
    GrB_Matrix A;
    GrB_Vector x, y;
} Product;

static Product product_new(const char *recipe) {
    Product p;
    GrB_Index nrows;
    GrB_Index ncols;
    OK(clgb_Matrix_generate(&p.A, GrB_FP32, recipe));
    OK(GrB_Matrix_nrows(&nrows, p.A));
    OK(GrB_Matrix_ncols(&ncols, p.A));
    OK(GrB_Vector_new(&p.x, GrB_FP32, ncols));
    OK(GrB_Vector_new(&p.y, GrB_FP32, nrows));
    OK(GrB_assign(p.x, NULL, NULL, 0, GrB_ALL, ncols, NULL));
    OK(GrB_apply(p.x, NULL, NULL, GrB_ROWINDEX_INT32, p.x, 1, NULL));
    OK(GrB_assign(p.y, NULL, NULL, 1, GrB_ALL, nrows, NULL));
    OK(GrB_apply(p.y, NULL, NULL, GrB_ROWINDEX_INT32, p.y, 0, NULL));
    return p;
}

static void product_free(Product *p) {
    GrB_free(&p->A);
    GrB_free(&p->x);
    GrB_free(&p->y);
}

static void use_groups_of_many(void) { use_context(context_count() / 2 - 1); }

TEST(a_small_product_is_one_launch_whatever_its_rows) {
    static const char *const recipes[] = {"poisson-60", "rmat-12", "onerow-15", "wide-6", "circuit-9000"};
    for (size_t i = 0; i < 2 * COUNT(recipes); i++) {
        if (i == COUNT(recipes)) use_groups_of_many();
        Product p = product_new(recipes[i % COUNT(recipes)]);
        GrB_Vector mask;
        OK(GrB_Vector_dup(&mask, p.y));
        for (int call = 0; call < 4; call++) { /* the first of each kind may prepare what the second finds */
            const clgb_Counters before = counters();
            OK(GrB_mxv(p.y, call < 2 ? mask : NULL, call < 2 ? GrB_PLUS_FP32 : NULL, GrB_PLUS_TIMES_SEMIRING_FP32, p.A,
                       p.x, NULL));
            if (call % 2 == 0) continue;
            assert_int_equal(counters().launches - before.launches, 1);
            assert_int_equal(counters().reads, before.reads);
        }
        GrB_free(&mask);
        product_free(&p);
    }
}

static GrB_Info multiply_from_the_left(const Product *p, GrB_Descriptor desc) {
    return GrB_vxm(p->y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, p->x, p->A, desc);
}

/* There is room for the loop, but neither for the form nor to make the transpose again. */
TEST(a_form_that_does_not_fit_is_tried_once_and_evicts_nothing) {
    for (clgb_Method form = CLGB_DIAGONALS; form <= CLGB_SLICED_COO; form++) {
        use_groups_of_many();
        Product p = product_new("stencil27-24");
        GrB_Descriptor desc = forcing(form);
        OK(multiply_from_the_left(&p, NULL));
        OK(clgb_Context_limit_memory(NULL, counters().bytes_in_use + (1 << 20)));
        for (int call = 0; call < 20; call++) {
            const clgb_Counters before = counters();
            OK(multiply_from_the_left(&p, desc));
            assert_int_equal(clgb_last_method(), CLGB_SEGMENTED);
            if (call > 0) assert_int_equal(counters().launches - before.launches, 1);
        }
        OK(clgb_Context_limit_memory(NULL, 0));
        GrB_free(&desc);
        product_free(&p);
    }
}

TEST(a_form_is_built_only_where_it_should_pay) {
    clgb_DeviceInfo device;
    use_groups_of_many();
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    const struct {
        const char *recipe;
        clgb_Method expected;
    } cases[] = {{"poisson-700", CLGB_DIAGONALS},
                 {"fem-28", CLGB_SELL},
                 {"uranddir-18", CLGB_SLICED_COO},
                 {"web-200000", CLGB_SEGMENTED},
                 {"poisson-100", device.is_gpu ? CLGB_BUNDLED : CLGB_SEGMENTED}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Product p = product_new(cases[i].recipe);
        for (int call = 1; call <= 17; call++) {
            OK(GrB_mxv(p.y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, p.A, p.x, NULL));
            assert_int_equal(clgb_last_method(), call < 17 ? CLGB_SEGMENTED : cases[i].expected);
        }
        product_free(&p);
    }
}

static clgb_Usage usage(void) {
    clgb_Usage now;
    OK(clgb_Context_usage(NULL, &now));
    return now;
}

static void fill_and_free(GrB_Index size) {
    GrB_Vector v;
    OK(GrB_Vector_new(&v, GrB_INT64, size));
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, size, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    GrB_free(&v);
}

/* Each vector is of a new size, so the pool can reuse none. */
TEST(idle_memory_goes_back) {
    enum { LARGEST = 1 << 23 };
    for (int call = 0; call < 5000; call++) fill_and_free(1); /* which outlasts the earlier tests' peak */
    for (GrB_Index size = LARGEST / 8; size < LARGEST; size += size / 8) fill_and_free(size);
    assert_in_range(usage().idle_bytes, LARGEST, 9 * LARGEST);
    for (int call = 0; call < 5000; call++) fill_and_free(1);
    assert_in_range(usage().idle_bytes, 1, 1 << 16);
    OK(clgb_Context_trim(NULL));
    assert_int_equal(usage().idle_bytes, 0);
}

TEST(a_loop_that_never_waits_is_held_back) {
    Product p = product_new("poisson-3");
    uint64_t most = 0;
    for (int call = 0; call < 9000; call++) {
        OK(GrB_mxv(p.y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, p.A, p.x, NULL));
        if (usage().queued_commands > most) most = usage().queued_commands;
    }
    assert_in_range(most, 2, 4096);
    product_free(&p);
}

RUN_TESTS(T(a_search_needs_no_hints), T(a_vector_that_was_held_dense_shows_no_sign_of_it),
          T(a_covered_mask_is_written_in_place), T(a_level_of_two_searches_is_pushed_at_once),
          T(a_loop_that_never_waits_is_held_back), T(idle_memory_goes_back),
          T(a_small_product_is_one_launch_whatever_its_rows),
          T(a_form_that_does_not_fit_is_tried_once_and_evicts_nothing), T(a_form_is_built_only_where_it_should_pay),
          T(the_peak_follows_what_is_in_use), T(a_level_of_a_search_costs_its_frontier),
          T(a_write_in_place_reaches_no_other_object), T(a_product_needs_less_scratch_than_its_inputs_and_result),
          T(ten_times_the_entries_take_ten_times_the_memory))
