/* clgb_Vector_closure, against Bellman-Ford on the host. */
#include "support/harness.h"
#include "support/tuples.h"

#include <math.h>
#include <stdlib.h>

static double plus(double x, double a) { return x + a; }
static double both(double x, double a) { return x != 0 && a != 0; }
static double either(double x, double a) { return x != 0 || a != 0; }
static double first(double x, double a) { return (void)a, x; }

typedef struct {
    const GrB_Semiring *semiring;
    const GrB_Type *type;
    double (*add)(double, double), (*multiply)(double, double);
    int32_t lightest, weights; /* the least of an edge, and how many there are */
    double start;
} Algebra;

static const Algebra algebras[] = {
    {&GrB_MIN_PLUS_SEMIRING_FP64, &GrB_FP64, fmin, plus, 0, 200, -50},
    {&GrB_MIN_PLUS_SEMIRING_INT32, &GrB_INT32, fmin, plus, 1, 9, -7},
    {&GrB_MAX_MIN_SEMIRING_FP32, &GrB_FP32, fmax, fmin, -20, 99, INFINITY},
    {&GrB_LOR_LAND_SEMIRING_BOOL, &GrB_BOOL, fmax, both, 0, 3, 1},
    {&GrB_LAND_LOR_SEMIRING_BOOL, &GrB_BOOL, fmin, either, 0, 2, 0},
    {&GrB_MIN_FIRST_SEMIRING_UINT32, &GrB_UINT32, fmin, first, 0, 2, UINT32_MAX}, /* the worst value is one too */
    {&GrB_MAX_PLUS_SEMIRING_INT64, &GrB_INT64, fmax, plus, -9, 9, 100},
};

/* NAN stands for no entry. */
static void relax_until_settled(const Algebra *algebra, const Tuples *a, bool transposed, double *w) {
    for (bool changed = true; changed;) {
        changed = false;
        for (const Tuple *t = a->items; t < a->items + a->count; t++) {
            const double from = w[transposed ? t->col : t->row];
            double *to = &w[transposed ? t->row : t->col];
            if (isnan(from)) continue;
            const double best = algebra->add(*to, algebra->multiply(from, t->value));
            changed |= best != *to;
            *to = best;
        }
    }
}

static void check_closure(const Algebra *algebra, const char *recipe, bool transposed) {
    Tuples a = generated_tuples(recipe);
    Random random = {test_seed()};
    for (size_t k = 0; k < a.count; k++)
        a.items[k].value = algebra->lightest + (int32_t)random_below(&random, (uint64_t)algebra->weights);
    GrB_Matrix A = tuples_matrix(&a);
    GrB_Vector w;
    double *expected = allocate(a.nrows, sizeof *expected);
    OK(GrB_Vector_new(&w, *algebra->type, a.nrows));
    for (GrB_Index i = 0; i < a.nrows; i++) {
        expected[i] = i % 101 == 3 ? algebra->start : NAN;
        if (i % 101 == 3) OK(GrB_Vector_setElement(w, algebra->start, i));
    }
    relax_until_settled(algebra, &a, transposed, expected);
    OK(clgb_Vector_closure(w, *algebra->semiring, A, transposed ? GrB_DESC_T1 : NULL));
    for (GrB_Index i = 0; i < a.nrows; i++) {
        double value = NAN;
        assert_int_equal(GrB_Vector_extractElement(&value, w, i), isnan(expected[i]) ? GrB_NO_VALUE : GrB_SUCCESS);
        if (!isnan(expected[i]) && value != expected[i])
            fail_msg("%s: w(%d) is %g, not %g", recipe, (int)i, value, expected[i]);
    }
    free(expected);
    GrB_free(&w);
    GrB_free(&A);
    tuples_free(&a);
}

/* A context that takes all for large shares out even small steps, and one with wide indices uses products. */
TEST(closures_match_the_model) {
    const bool is_short = test_largest() < 1000000;
    for (size_t i = 0; i < COUNT(algebras); i++)
        for (size_t context = 0; context < context_count() / 2; context++) {
            if (context > 0 && i > 1 && !test_is_thorough()) continue;
            use_context(context_count() + context);
            check_closure(&algebras[i], is_short ? "road-12" : "road-70", false);
            check_closure(&algebras[i], is_short ? "rmatdir-6" : "rmatdir-11+onerow-10", i % 2);
        }
    use_context(context_count() / 2 - 1);
    check_closure(&algebras[0], is_short ? "road-9" : "social-60000", false);
    use_context(context_count() / 2);
    if (!is_short) check_closure(&algebras[0], "rmatdir-8", true);
}

TEST(a_cycle_that_never_settles_is_an_error) {
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        GrB_Matrix A;
        GrB_Vector w;
        GrB_Index count;
        use_context(is_wide ? context_count() / 2 : 0);
        OK(clgb_Matrix_generate(&A, GrB_FP32, "poisson-4"));
        OK(GrB_Vector_new(&w, GrB_FP64, 16));
        OK(GrB_Matrix_setElement(A, -5, 14, 15));
        OK(GrB_Vector_setElement(w, 0, 0));
        FAILS(clgb_Vector_closure(w, GrB_MIN_PLUS_SEMIRING_FP64, A, NULL), GrB_INVALID_VALUE, "never settle");
        OK(GrB_Vector_nvals(&count, w));
        assert_int_equal(count, 1);
        FAILS(clgb_Vector_closure(w, GrB_PLUS_TIMES_SEMIRING_FP64, A, NULL), GrB_DOMAIN_MISMATCH, "min, max");
        FAILS(clgb_Vector_closure(w, GrB_MIN_PLUS_SEMIRING_FP32, A, NULL), GrB_DOMAIN_MISMATCH, "double", "float");
        OK(GrB_Vector_resize(w, 15));
        FAILS(clgb_Vector_closure(w, GrB_MIN_PLUS_SEMIRING_FP64, A, NULL), GrB_DIMENSION_MISMATCH, "15 x 15");
        GrB_free(&w);
        GrB_free(&A);
    }
}

TEST(a_long_search_takes_few_reads) {
    GrB_Matrix A;
    GrB_Vector w;
    GrB_Index count;
    OK(clgb_Matrix_generate(&A, GrB_FP32, "poisson-300"));
    OK(GrB_Vector_new(&w, GrB_FP64, 90000));
    OK(GrB_Vector_setElement(w, 0, 0));
    OK(GrB_wait(w, GrB_MATERIALIZE));
    const clgb_Counters before = counters();
    OK(clgb_Vector_closure(w, GrB_MIN_PLUS_SEMIRING_FP64, A, NULL));
    assert_in_range(counters().reads - before.reads, 1, 20); /* for 599 levels */
    OK(GrB_Vector_nvals(&count, w));
    assert_int_equal(count, 90000);
    GrB_free(&w);
    GrB_free(&A);
}

/* Each bucket is followed by a pass over all that wait, so there must be few buckets however little each has to do. */
TEST(many_sources_take_few_launches) {
    enum { N = 1 << 17, CHAIN = 32 };
    GrB_Index *places = allocate(N + 1, sizeof *places);
    double *starts = allocate(N, sizeof *starts);
    float *weights = allocate(N, sizeof *weights);
    GrB_Matrix A;
    GrB_Vector w;
    for (GrB_Index i = 0, bits = 1; i < N; i++) {
        places[i + 1] = i + 1;
        starts[i] = (double)((bits = bits * 6364136223846793005U + 1) >> 40);
        weights[i] = i % CHAIN ? 0 : INFINITY;
    }
    OK(GrB_Matrix_new(&A, GrB_FP32, N, N));
    OK(GrB_Matrix_build(A, places, places + 1, weights, N - 1, NULL));
    OK(clgb_Vector_upload(&w, GrB_FP64, N, starts));
    const clgb_Counters before = counters();
    OK(clgb_Vector_closure(w, GrB_MIN_PLUS_SEMIRING_FP64, A, NULL));
    assert_in_range(counters().launches - before.launches, 1, 400);
    GrB_free(&w);
    GrB_free(&A);
    free(places), free(starts), free(weights);
}

RUN_TESTS(T(closures_match_the_model), T(a_cycle_that_never_settles_is_an_error), T(a_long_search_takes_few_reads),
          T(many_sources_take_few_launches))
