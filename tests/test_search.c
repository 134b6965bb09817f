/* Products in which an entry's first term decides it, in both directions and where the device chooses. */
#include "support/property.h"

#include <stdlib.h>

typedef enum { ONE, VECTOR_VALUE, INNER_INDEX } Term;

typedef struct {
    const char *name;
    bool is_vxm;
    GrB_Semiring *semiring;
    Term term;
} Variant;

static const Variant variants[] = {
    {"vxm any-pair", true, &GxB_ANY_PAIR_INT32, ONE},
    {"vxm min-secondi", true, &GxB_MIN_SECONDI_INT32, INNER_INDEX},
    {"mxv any-second", false, &GxB_ANY_SECOND_INT32, VECTOR_VALUE},
};

static Dense model_search(const Case *c) {
    const Dense *A = &c->operands[LEFT].dense;
    const Dense *u = &c->operands[RIGHT].dense;
    const Term term = variants[c->variant].term;
    Dense t = dense_new(INT32, 1, A->nrows);
    for (size_t i = 0; i < A->nrows; i++)
        for (size_t j = 0; j < A->ncols && !t.present[i]; j++)
            if (A->present[i * A->ncols + j] && u->present[j])
                dense_set(&t, i, term == ONE ? 1 : term == INNER_INDEX ? (Number)j : u->values[j]);
    return t;
}

static const char *check(const Case *c) {
    const Variant *v = &variants[c->variant];
    const bool stored_transposed = c->operands[LEFT].placement.transposed;
    Dense result = model_search(c);
    Call call = call_open(c, !v->is_vxm && stored_transposed, v->is_vxm && !stored_transposed);
    OK(GrB_set(call.desc, c->seed % 2 ? CLGB_PUSH : CLGB_PULL, CLGB_DIRECTION));
    const GrB_Vector w = call.objects[OUTPUT].vector;
    const GrB_Vector mask = call.objects[MASK].vector;
    const GrB_Vector u = call.objects[RIGHT].vector;
    const GrB_Matrix A = call.objects[LEFT].matrix;
    const GrB_Info info = v->is_vxm ? GrB_vxm(w, mask, call.accum, *v->semiring, u, A, call.desc)
                                    : GrB_mxv(w, mask, call.accum, *v->semiring, A, u, call.desc);
    return call_close(c, &call, info, &result);
}

static bool choose(Random *random, bool few_variants, Case *c) {
    (void)few_variants;
    c->variant = random_below(random, COUNT(variants));
    c->operands[OUTPUT].form = (Form){NO_AXIS, AXIS_M, INT32};
    c->operands[LEFT].form = (Form){AXIS_M, AXIS_N, INT8};
    c->operands[RIGHT].form = (Form){NO_AXIS, AXIS_N, INT32};
    c->rule.accum = (Op){MINUS, INT32};
    return false;
}

static const char *variant_name(size_t variant) { return variants[variant].name; }

TEST(searches_match_the_model) { check_property(&(Property){1000, choose, check, variant_name}); }

/* Rows 0 to HUBS - 1 are full, and each other row has one entry. The mean row makes any few of them look cheap to push,
 * so it is the device that has to tell. */
TEST(the_direction_follows_the_entries_reached) {
    enum { N = 20000, HUBS = 7, COUNT = HUBS * N + N - HUBS };
    GrB_Index *rows = allocate(COUNT, sizeof *rows);
    GrB_Index *cols = allocate(COUNT, sizeof *cols);
    int32_t *values = allocate(COUNT, sizeof *values);
    for (GrB_Index k = 0; k < COUNT; k++) {
        rows[k] = k < (GrB_Index)HUBS * N ? k / N : k - (GrB_Index)HUBS * (N - 1);
        cols[k] = k < (GrB_Index)HUBS * N ? k % N : rows[k] / 2;
    }
    for (size_t context = 0; context < context_count() / 2; context++) {
        GrB_Matrix A;
        GrB_Vector u;
        GrB_Vector w;
        GrB_Index reached[N];
        int32_t firsts[N];
        use_context(context);
        OK(GrB_Matrix_new(&A, GrB_INT32, N, N));
        OK(GrB_Vector_new(&u, GrB_INT32, N));
        OK(GrB_Vector_new(&w, GrB_INT32, N));
        OK(GrB_Matrix_build(A, rows, cols, values, COUNT, NULL));
        for (GrB_Index i = 100; i < 140; i++) OK(GrB_Vector_setElement(u, 0, i));
        for (int with_hub = 0; with_hub < 2; with_hub++) {
            GrB_Index count = N;
            if (with_hub) OK(GrB_Vector_setElement(u, 0, 3));
            OK(GrB_vxm(w, NULL, NULL, GxB_MIN_SECONDI_INT32, u, A, NULL));
            OK(GrB_Vector_extractTuples(reached, firsts, &count, w));
            assert_int_equal(count, with_hub ? N : 20);
            for (GrB_Index k = 0; k < count; k++) assert_int_equal(firsts[k], with_hub ? 3 : 2 * reached[k]);
        }
        GrB_free(&w);
        GrB_free(&u);
        GrB_free(&A);
    }
    free(values);
    free(cols);
    free(rows);
}

RUN_TESTS(T(searches_match_the_model), T(the_direction_follows_the_entries_reached))
