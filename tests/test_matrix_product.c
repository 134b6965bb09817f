/* mxm and kronecker, against the model. */
#include "support/property.h"

/* SECOND is associative but not commutative, so it holds only if every fold keeps its order. */
typedef enum { PLUS_MINUS, SECOND_MINUS, MIN_OF_INNER_INDEX, ON_HOST, VARIANTS } Variant;
enum { FEW_VARIANTS = 1 };

static const char *variant_name(size_t variant) {
    return (const char *[]){"mxm plus-minus", "mxm second-minus", "mxm min-secondi",
                            "mxm with function pointers"}[variant];
}

static size_t host_calls, runs_as_asked;

static void host_minus(void *z, const void *x, const void *y) {
    host_calls++;
    *(int32_t *)z = *(const int32_t *)x - *(const int32_t *)y;
}

static void host_second(void *z, const void *x, const void *y) {
    (void)x;
    *(int32_t *)z = *(const int32_t *)y;
}

static Dense model_product(const Case *c, size_t *admitted_terms) {
    const Dense *A = &c->operands[LEFT].dense;
    const Dense *B = &c->operands[RIGHT].dense;
    const Op add = {c->variant == PLUS_MINUS ? PLUS : c->variant == MIN_OF_INNER_INDEX ? MIN : SECOND, INT32};
    Dense t = dense_new(INT32, A->nrows, B->ncols);
    for (size_t a = 0; a < dense_size(A); a++)
        for (size_t j = 0; j < B->ncols && A->present[a]; j++) {
            const size_t k = a % A->ncols;
            const size_t p = a / A->ncols * t.ncols + j;
            if (!B->present[k * B->ncols + j]) continue;
            const Number term = c->variant == MIN_OF_INNER_INDEX ? k : A->values[a] - B->values[k * B->ncols + j];
            dense_set(&t, p, t.present[p] ? model_apply(add, t.values[p], term) : term);
            *admitted_terms += model_admits(&c->operands[MASK].dense, c->rule, p);
        }
    return t;
}

static const char *check_by(const Case *c, clgb_Method method) {
    GrB_BinaryOp pointers[2];
    GrB_Monoid last;
    GrB_Semiring ring;
    size_t admitted_terms = 0;
    OK(GrB_BinaryOp_new(&pointers[0], host_second, GrB_INT32, GrB_INT32, GrB_INT32));
    OK(GrB_BinaryOp_new(&pointers[1], host_minus, GrB_INT32, GrB_INT32, GrB_INT32));
    OK(GrB_Monoid_new(&last, c->variant == ON_HOST ? pointers[0] : GrB_SECOND_INT32, 0));
    OK(GrB_Semiring_new(&ring, c->variant == PLUS_MINUS ? GrB_PLUS_MONOID_INT32 : last,
                        c->variant == ON_HOST ? pointers[1] : GrB_MINUS_INT32));
    Dense result = model_product(c, &admitted_terms);
    Call call = call_open(c, c->operands[LEFT].placement.transposed, c->operands[RIGHT].placement.transposed);
    const Object *o = call.objects;
    host_calls = 0;
    OK(GrB_set(call.desc, (int32_t)method, CLGB_METHOD));
    const GrB_Info info = GrB_mxm(o[OUTPUT].matrix, o[MASK].matrix, call.accum,
                                  c->variant == MIN_OF_INNER_INDEX ? GxB_MIN_SECONDI_INT32 : ring, o[LEFT].matrix,
                                  o[RIGHT].matrix, call.desc);
    runs_as_asked += clgb_last_method() == method;
    const char *problem = call_close(c, &call, info, &result);
    GrB_free(&ring);
    GrB_free(&last);
    GrB_free(&pointers[0]);
    GrB_free(&pointers[1]);
    return !problem && c->variant == ON_HOST && host_calls != admitted_terms ? "the function was called needlessly"
                                                                             : problem;
}

static const char *check(const Case *c) { return check_by(c, CLGB_CHOSEN); }
static const char *check_pushed(const Case *c) { return check_by(c, CLGB_SPMSPV); }
static const char *check_by_vectors(const Case *c) { return check_by(c, CLGB_VECTOR_PRODUCTS); }
static const char *check_split(const Case *c) { return check_by(c, CLGB_SPLIT_K); }

static bool choose(Random *random, bool few_variants, Case *c) {
    c->variant = random_below(random, few_variants ? FEW_VARIANTS : VARIANTS);
    const bool square = one_in(random, 4);
    c->operands[OUTPUT].form = (Form){AXIS_M, square ? AXIS_M : AXIS_N, INT32};
    c->operands[LEFT].form = (Form){AXIS_M, square ? AXIS_M : AXIS_K, INT32};
    c->operands[RIGHT].form = (Form){square ? AXIS_M : AXIS_K, square ? AXIS_M : AXIS_N, INT32};
    c->rule.accum = (Op){MINUS, INT32};
    return c->variant != MIN_OF_INNER_INDEX;
}

TEST(products_match_the_model) { check_property(&(Property){1000, choose, check, variant_name}); }

static bool choose_not_huge(Random *random, bool few_variants, Case *c) {
    choose(random, few_variants, c);
    return false;
}

TEST(pushed_products_match_the_model) {
    runs_as_asked = 0;
    check_property(&(Property){600, choose_not_huge, check_pushed, variant_name});
    assert_true(runs_as_asked > 0);
}

TEST(products_by_vectors_are_the_same) {
    runs_as_asked = 0;
    check_property(&(Property){300, choose_not_huge, check_by_vectors, variant_name});
    assert_true(runs_as_asked > 0);
}

TEST(split_products_are_the_same) {
    runs_as_asked = 0;
    check_property(&(Property){300, choose_not_huge, check_split, variant_name});
    assert_true(runs_as_asked > 0);
}

static const char *check_by_full(const Case *c) {
    Case full = *c;
    Dense *b = &full.operands[RIGHT].dense;
    *b = dense_new(b->type, b->nrows, b->ncols);
    for (size_t p = 0; p < dense_size(b); p++)
        dense_set(b, p, full.operands[RIGHT].placement.iso ? 3 : (Number)(p % 11));
    full.output_is = OUTPUT;
    full.rule.complement |= full.rule.has_mask; /* any other mask asks for dot products */
    const char *problem = check(&full);
    dense_free(b);
    return problem;
}

TEST(products_with_full_matrices_match_the_model) {
    check_property(&(Property){200, choose_not_huge, check_by_full, variant_name});
}

/* One long row starts and ends on the edge of a part, and the other does neither. */
TEST(long_rows_meet_a_full_matrix) {
    enum { INNER = 2100, COLUMNS = 12 };
    static const size_t lengths[] = {2048, 0, 5, INNER, 1};
    Case c = {.output_is = OUTPUT};
    c.operands[OUTPUT].dense = dense_new(INT32, COUNT(lengths), COLUMNS);
    c.operands[MASK].dense = dense_new(INT32, COUNT(lengths), COLUMNS);
    c.operands[RIGHT].dense = dense_new(INT32, INNER, COLUMNS);
    c.rule.accum.name = NO_OP;
    Dense *a = &c.operands[LEFT].dense;
    *a = dense_new(INT32, COUNT(lengths), INNER);
    for (size_t p = 0; p < dense_size(a); p++)
        if (p % INNER < lengths[p / INNER]) dense_set(a, p, p % 997);
    for (c.variant = PLUS_MINUS; c.variant <= SECOND_MINUS; c.variant++) {
        use_context(c.variant % context_count());
        const char *problem = check_by_full(&c);
        if (problem) fail_msg("%s: %s", variant_name(c.variant), problem);
    }
    case_free(&c);
}

static Dense random_dense(Random *random, size_t most) {
    const size_t nrows = random_below(random, most + 1);
    Dense dense = dense_new(INT32, nrows, random_below(random, most + 1));
    const uint64_t gaps = 1 + random_below(random, 4);
    for (size_t p = 0; p < dense_size(&dense); p++)
        if (one_in(random, gaps)) dense_set(&dense, p, random_below(random, 99));
    return dense;
}

TEST(kronecker_products_match_the_model) {
    Random random = {test_seed()};
    for (size_t trial = 0; trial < test_trials(200); trial++) {
        use_context(trial % context_count());
        Dense a = random_dense(&random, 6);
        Dense b = random_dense(&random, 20);
        Dense t = dense_new(INT32, a.nrows * b.nrows, a.ncols * b.ncols);
        for (size_t p = 0; p < dense_size(&t); p++) {
            const size_t i = p / t.ncols;
            const size_t j = p % t.ncols;
            const size_t from_a = i / b.nrows * a.ncols + j / b.ncols;
            const size_t from_b = i % b.nrows * b.ncols + j % b.ncols;
            if (a.present[from_a] && b.present[from_b]) dense_set(&t, p, a.values[from_a] - b.values[from_b]);
        }
        const Placement plain = {.format = trial % 3};
        Object o[] = {object_new(&t, plain), object_from(&a, plain), object_from(&b, (Placement){.transposed = true})};
        OK(GrB_kronecker(o[0].matrix, NULL, NULL, GrB_MINUS_INT32, o[1].matrix, o[2].matrix, GrB_DESC_T1));
        assert_holds(o[0], &t, plain);
        for (size_t i = 0; i < COUNT(o); i++) object_free(&o[i]);
        dense_free(&a);
        dense_free(&b);
        dense_free(&t);
    }
}

/* The semiring of SECOND_MINUS, with the monoid that must outlive it. */
typedef struct {
    GrB_Monoid monoid;
    GrB_Semiring ring;
} LastTerm;

static LastTerm last_term_new(void) {
    LastTerm last;
    OK(GrB_Monoid_new(&last.monoid, GrB_SECOND_INT32, 0));
    OK(GrB_Semiring_new(&last.ring, last.monoid, GrB_MINUS_INT32));
    return last;
}

static void last_term_free(LastTerm *last) {
    GrB_free(&last->ring);
    GrB_free(&last->monoid);
}

/* The 4.9 million terms are too many for one batch. */
TEST(a_sum_keeps_its_order_across_batches) {
    enum { N = 170, SPREAD = 1 << 20 };
    GrB_Matrix A;
    GrB_Matrix B;
    GrB_Matrix C;
    const GrB_Index spread[] = {0, (GrB_Index)(N - 1) * SPREAD, SPREAD};
    int64_t extremes[2];
    LastTerm last = last_term_new();
    OK(GrB_Matrix_new(&A, GrB_INT32, N, N));
    OK(GrB_Matrix_new(&B, GrB_INT32, N, (GrB_Index)N * SPREAD));
    OK(GrB_Matrix_dup(&C, B));
    OK(GrB_assign(A, NULL, NULL, 0, GrB_ALL, N, GrB_ALL, N, NULL));
    OK(GrB_apply(A, NULL, NULL, GrB_COLINDEX_INT32, A, 0, NULL));
    OK(GrB_assign(B, NULL, NULL, 1, GrB_ALL, N, spread, GxB_STRIDE, NULL));
    GrB_Descriptor by_sorting = forcing(CLGB_EXPAND_SORT_COMPRESS);
    OK(GrB_mxm(C, NULL, NULL, last.ring, A, B, by_sorting));
    GrB_free(&by_sorting);
    OK(GrB_reduce(&extremes[0], NULL, GrB_MIN_MONOID_INT64, C, NULL));
    OK(GrB_reduce(&extremes[1], NULL, GrB_PLUS_MONOID_INT64, C, NULL));
    assert_int_equal(extremes[0], N - 2);
    assert_int_equal(extremes[1], N * N * (N - 2));
    GrB_free(&C);
    GrB_free(&B);
    GrB_free(&A);
    last_term_free(&last);
}

RUN_TESTS(T(products_match_the_model), T(pushed_products_match_the_model), T(products_by_vectors_are_the_same),
          T(split_products_are_the_same), T(products_with_full_matrices_match_the_model),
          T(long_rows_meet_a_full_matrix), T(kronecker_products_match_the_model),
          T(a_sum_keeps_its_order_across_batches))
