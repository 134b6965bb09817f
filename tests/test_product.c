/* mxv and vxm, against the model. */
#include "support/property.h"

typedef struct {
    const char *name;
    bool is_vxm;
    Op add, multiply;
    Type matrix, vector, output;
    Op accum;
} Variant;

static const Variant variants[] = {
    {"mxv plus-times", false, {PLUS, FP64}, {TIMES, FP64}, FP64, FP64, FP64, {PLUS, FP32}},
    {"vxm plus-minus", true, {PLUS, INT32}, {MINUS, INT32}, INT8, FP32, INT32, {MINUS, INT32}},
    {"mxv min-plus", false, {MIN, FP32}, {PLUS, FP32}, FP32, UINT8, INT32, {MINUS, INT32}},
    {"mxv or-greater", false, {PLUS, BOOL}, {GT, INT16}, INT16, INT64, BOOL, {NE, BOOL}},
    {"vxm times-first", true, {TIMES, UINT64}, {FIRST, UINT64}, BOOL, UINT64, FP64, {PLUS, FP32}},
    {"vxm min-minus", true, {MIN, INT32}, {MINUS, INT32}, INT8, INT16, INT32, {MINUS, INT32}},
    {"mxv min-times", false, {MIN, UINT64}, {TIMES, UINT64}, UINT8, UINT8, INT32, {MINUS, INT32}},
    /* Associative but not commutative: this one holds only if every fold keeps its order. */
    {"mxv second-div", false, {SECOND, INT16}, {DIV, INT16}, INT16, INT16, INT32, {MINUS, INT32}},
    {"vxm plus-minus, by a function pointer", true, {PLUS, INT32}, {MINUS, INT32}, INT8, FP32, INT32, {MINUS, INT32}},
};
enum { ON_HOST = COUNT(variants) - 1 };
enum { FEW_VARIANTS = 2, FIRST_SCATTERED = 5, SCATTERED_VARIANTS = 2 };

static Dense model_product(const Variant *v, const Dense *A, const Dense *u) {
    Dense t = dense_new(v->add.type, 1, A->nrows);
    for (size_t i = 0; i < A->nrows; i++)
        for (size_t j = 0; j < A->ncols; j++) {
            if (!A->present[i * A->ncols + j] || !u->present[j]) continue;
            const Number a = model_cast(v->multiply.type, A->type, A->values[i * A->ncols + j]);
            const Number x = model_cast(v->multiply.type, u->type, u->values[j]);
            const Number product = v->is_vxm ? model_apply(v->multiply, x, a) : model_apply(v->multiply, a, x);
            dense_set(&t, i, t.present[i] ? model_apply(v->add, t.values[i], product) : product);
        }
    return t;
}

static GrB_Monoid monoid_for(Op add) {
    GrB_Monoid monoid = NULL;
#define NEW_MONOID(unused, T, ctype)                                                                                   \
    if (add.type == (T))                                                                                               \
        OK(GrB_Monoid_new(&monoid, library_op(add), (ctype)(add.name == MIN ? highest_of(T) : add.name == TIMES)));
    CLGB_BUILTIN_TYPES(NEW_MONOID, )
    return monoid;
}

static void host_minus(void *z, const void *x, const void *y) {
    *(int32_t *)z = *(const int32_t *)x - *(const int32_t *)y;
}

static GrB_Info multiply(const Variant *v, GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                         const Call *call) {
    GrB_Matrix A = call->objects[LEFT].matrix;
    GrB_Vector u = call->objects[RIGHT].vector;
    return v->is_vxm ? GrB_vxm(w, mask, accum, semiring, u, A, call->desc)
                     : GrB_mxv(w, mask, accum, semiring, A, u, call->desc);
}

static size_t runs_by[CLGB_ROW_LENGTHS + 1];

static const char *check_by(const Case *c, clgb_Method method) {
    const Variant *v = &variants[c->variant];
    const bool stored_transposed = c->operands[LEFT].placement.transposed;
    GrB_Monoid monoid = monoid_for(v->add);
    GrB_Semiring semiring;
    GrB_BinaryOp pointer;
    OK(GrB_BinaryOp_new(&pointer, host_minus, GrB_INT32, GrB_INT32, GrB_INT32));
    OK(GrB_Semiring_new(&semiring, monoid, c->variant == ON_HOST ? pointer : library_op(v->multiply)));
    Dense result = model_product(v, &c->operands[LEFT].dense, &c->operands[RIGHT].dense);
    Call call = call_open(c, !v->is_vxm && stored_transposed, v->is_vxm && !stored_transposed);
    OK(GrB_set(call.desc, (int32_t)method, CLGB_METHOD));
    const Object *o = call.objects;
    const GrB_Info info = multiply(v, o[OUTPUT].vector, o[MASK].vector, call.accum, semiring, &call);
    runs_by[clgb_last_method()]++;
    GrB_free(&semiring);
    GrB_free(&pointer);
    GrB_free(&monoid);
    return call_close(c, &call, info, &result);
}

static const char *check(const Case *c) { return check_by(c, CLGB_CHOSEN); }
static const char *check_pushed(const Case *c) { return check_by(c, CLGB_SPMSPV); }

static const char *check_scattered(const Case *c) {
    Case transposed = *c;
    Placement *placement = &transposed.operands[LEFT].placement;
    placement->transposed = true;
    if (placement->format == CLGB_DENSE) placement->format = CLGB_CSR;
    return check_by(&transposed, CLGB_ATOMIC_SCATTER);
}

static const clgb_Method forms[] = {CLGB_BUNDLED, CLGB_DIAGONALS, CLGB_SELL, CLGB_SLICED_COO};

/* The forms of a reused matrix take a full vector and no mask. */
static const char *check_reused(const Case *c) {
    if (!test_is_thorough()) use_context(context_count() / 2 - 1); /* the few cases must all have groups */
    Case full = *c;
    Dense *u = &full.operands[RIGHT].dense;
    *u = dense_new(u->type, 1, u->ncols);
    for (size_t j = 0; j < u->ncols; j++) dense_set(u, j, full.operands[RIGHT].placement.iso ? 3 : (Number)(1 + j % 5));
    full.output_is = OUTPUT;
    full.rule.has_mask = full.rule.complement = false;
    const char *problem = NULL;
    for (size_t i = 0; i < COUNT(forms) && !problem; i++) problem = check_by(&full, forms[i]);
    dense_free(u);
    return problem;
}

static bool choose_variant(size_t variant, Case *c) {
    c->variant = variant;
    const Variant *v = &variants[c->variant];
    c->operands[OUTPUT].form = (Form){NO_AXIS, AXIS_M, v->output};
    c->operands[LEFT].form = (Form){AXIS_M, AXIS_N, v->matrix};
    c->operands[RIGHT].form = (Form){NO_AXIS, AXIS_N, v->vector};
    c->rule.accum = v->accum;
    return true;
}

static bool choose(Random *random, bool few_variants, Case *c) {
    return choose_variant(random_below(random, few_variants ? FEW_VARIANTS : COUNT(variants)), c);
}

static bool choose_scattered(Random *random, bool few_variants, Case *c) {
    return choose_variant(FIRST_SCATTERED + random_below(random, few_variants ? 1 : SCATTERED_VARIANTS), c);
}

static const char *variant_name(size_t variant) { return variants[variant].name; }

TEST(products_match_the_model) { check_property(&(Property){2000, choose, check, variant_name}); }

TEST(pushed_products_match_the_model) {
    runs_by[CLGB_SPMSPV] = 0;
    check_property(&(Property){1000, choose, check_pushed, variant_name});
    assert_true(runs_by[CLGB_SPMSPV] > 0);
}

TEST(scattered_products_match_the_model) {
    runs_by[CLGB_ATOMIC_SCATTER] = 0;
    check_property(&(Property){1000, choose_scattered, check_scattered, variant_name});
    assert_true(runs_by[CLGB_ATOMIC_SCATTER] > 0);
}

/* As FastSV hooks trees: each column has one entry, and most are in the first row. */
TEST(a_matrix_packed_by_columns_is_transposed_only_once_it_is_reused) {
    enum { SIDE = 3000, SCATTERS = 2 };
    GrB_Index *offsets = allocate(SIDE + 1, sizeof *offsets);
    GrB_Index *rows = allocate(SIDE, sizeof *rows);
    void *value = allocate(1, sizeof(bool));
    static double expected[SIDE];
    static double falling[SIDE];
    GrB_Matrix A;
    GrB_Vector y;
    use_context(0);
    for (size_t k = 0; k < SIDE; k++) expected[k] = NAN;
    for (size_t k = 0; k < SIDE; k++) {
        offsets[k + 1] = k + 1;
        rows[k] = k % 5 ? 0 : k / 20;
        expected[rows[k]] = falling[k] = 1000 - (double)k;
    }
    GrB_Vector x = vector_of(INT32, SIDE, falling);
    OK(GrB_Vector_new(&y, GrB_INT32, SIDE));
    OK(GrB_Matrix_new(&A, GrB_BOOL, SIDE, SIDE));
    const uint64_t launches = counters().launches;
    OK(GxB_Matrix_pack_CSC(A, &offsets, &rows, &value, (SIDE + 1) * sizeof *offsets, SIDE * sizeof *rows, 1, true,
                           false, NULL));
    assert_int_equal(counters().launches - launches, 1);
    for (int product = 0; product <= SCATTERS; product++) {
        OK(GrB_mxv(y, NULL, NULL, GrB_MIN_SECOND_SEMIRING_INT32, A, x, NULL));
        assert_int_equal(clgb_last_method(), product < SCATTERS ? CLGB_ATOMIC_SCATTER : CLGB_SEGMENTED);
        assert_vector_is(y, SIDE, expected);
    }
    GrB_free(&A);
    GrB_free(&x);
    GrB_free(&y);
}

TEST(reused_matrices_match_the_model) {
    check_property(&(Property){600, choose, check_reused, variant_name});
    for (size_t i = 0; i < COUNT(forms); i++) assert_true(runs_by[forms[i]] > 0);
}

TEST(positions_are_the_same_in_both_directions) {
    const struct {
        GrB_Semiring semiring;
        double of_mxv[3], of_vxm[3];
    } cases[] = {
        {GxB_PLUS_FIRSTI_INT64, {0, NAN, 2}, {0, NAN, 0}},
        {GxB_PLUS_FIRSTJ_INT64, {3, NAN, 2}, {1, NAN, 2}},
        {GxB_PLUS_SECONDI_INT64, {3, NAN, 2}, {1, NAN, 2}},
        {GxB_PLUS_SECONDJ_INT64, {0, NAN, 0}, {0, NAN, 2}},
    };
    GrB_Matrix A;
    GrB_Descriptor desc;
    OK(GrB_Descriptor_new(&desc));
    OK(GrB_Matrix_new(&A, GrB_INT64, 3, 3));
    OK(GrB_Matrix_build(A, ((GrB_Index[]){0, 0, 1, 2}), ((GrB_Index[]){1, 2, 0, 2}), ((int64_t[]){7, 7, 7, 7}), 4,
                        NULL));
    GrB_Vector u = vector_of(INT64, VALUES(NAN, 5, 5));
    GrB_Vector w = vector_of(INT64, VALUES(NAN, NAN, NAN));
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        OK(GrB_set(desc, i % 2 ? CLGB_PUSH : CLGB_PULL, CLGB_DIRECTION));
        OK(GrB_mxv(w, NULL, NULL, cases[i / 2].semiring, A, u, desc));
        assert_vector_is(w, 3, cases[i / 2].of_mxv);
        OK(GrB_vxm(w, NULL, NULL, cases[i / 2].semiring, u, A, desc));
        assert_vector_is(w, 3, cases[i / 2].of_vxm);
    }
    GrB_free(&desc);
    GrB_free(&w);
    GrB_free(&u);
    GrB_free(&A);
}

TEST(the_output_may_be_the_input_and_the_mask) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, 3, 3));
    OK(GrB_Matrix_build(A, ((GrB_Index[]){0, 1, 2}), ((GrB_Index[]){1, 0, 1}), ((int64_t[]){2, 3, 4}), 3, NULL));
    GrB_Vector w = vector_of(FP64, VALUES(0.25, 1.5, 0));
    OK(GrB_vxm(w, w, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, w, A, NULL));
    assert_vector_is(w, VALUES(4.75, 2, 0));
    GrB_free(&w);
    GrB_free(&A);
}

TEST(mismatches_are_named) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_FP32, 2, 3));
    GrB_Vector w = vector_of(FP32, VALUES(8, 9));
    GrB_Vector u = vector_of(FP32, VALUES(1, 2, 3));
    GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_FP32;
    FAILS(GrB_mxv(w, NULL, NULL, semiring, A, w, NULL), GrB_DIMENSION_MISMATCH, "GrB_mxv", "input vector has size 2",
          "size 3");
    FAILS(GrB_mxv(w, u, NULL, semiring, A, u, NULL), GrB_DIMENSION_MISMATCH, "the mask");
    FAILS(GrB_vxm(w, NULL, NULL, semiring, u, A, NULL), GrB_DIMENSION_MISMATCH, "the output");
    FAILS(GrB_mxv(w, NULL, NULL, NULL, A, u, NULL), GrB_NULL_POINTER, "the semiring");
    const char *message;
    OK(GrB_error(&message, w));
    assert_string_equal(message, "GrB_mxv: the semiring is NULL");
    assert_vector_is(w, VALUES(8, 9));
    GrB_free(&w);
    GrB_free(&u);
    GrB_free(&A);
}

/* Row i has i % 4 entries, and then one more in row 0 and one fewer in row 3. */
TEST(plus_pair_takes_the_lengths_of_rows) {
    enum { N = 1500 };
    for (size_t i = 0; i < 2 * contexts_to_try(); i++) {
        GrB_Matrix A;
        GrB_Vector x;
        GrB_Vector y;
        use_context(i / 2 + i % 2 * context_count());
        OK(GrB_Matrix_new(&A, GrB_FP32, N, N));
        OK(GrB_Vector_new(&x, GrB_BOOL, N));
        OK(GrB_Vector_new(&y, GrB_INT64, N));
        OK(GrB_assign(x, NULL, NULL, (bool)false, GrB_ALL, N, NULL));
        for (GrB_Index row = 0; row < N; row++)
            for (GrB_Index k = 0; k < row % 4; k++) OK(GrB_Matrix_setElement(A, 0, row, (row + 7 * k) % N));
        for (int is_changed = 0; is_changed < 2; is_changed++) {
            OK(GrB_mxv(y, NULL, NULL, GxB_PLUS_PAIR_INT64, A, x, NULL));
            if (!is_changed) assert_int_equal(clgb_last_method(), CLGB_ROW_LENGTHS);
            for (GrB_Index row = 0; row < N; row++) {
                const int64_t expected = (int64_t)(row % 4) + (is_changed ? (row == 0) - (row == 3) : 0);
                int64_t length = 0;
                assert_int_equal(GrB_Vector_extractElement(&length, y, row), expected ? GrB_SUCCESS : GrB_NO_VALUE);
                assert_int_equal(length, expected);
            }
            OK(GrB_Matrix_setElement(A, 1, 0, 9));
            OK(GrB_Matrix_removeElement(A, 3, 3));
        }
        GrB_free(&A);
        GrB_free(&x);
        GrB_free(&y);
    }
}

RUN_TESTS(T(plus_pair_takes_the_lengths_of_rows), T(scattered_products_match_the_model),
          T(a_matrix_packed_by_columns_is_transposed_only_once_it_is_reused), T(products_match_the_model),
          T(pushed_products_match_the_model), T(reused_matrices_match_the_model),
          T(positions_are_the_same_in_both_directions), T(the_output_may_be_the_input_and_the_mask),
          T(mismatches_are_named))
