/* A chain that a product keeps feeding runs in that product's kernel, and gives what it would by itself. */
#include "support/harness.h"

enum { ROUNDS = 34, MODULUS = 1009 };

typedef enum { PLAIN, ACCUMULATED, MASKED } Manner;
typedef enum { DROPS_PRODUCT, KEEPS_PRODUCT, REDUCES } Use;

typedef struct {
    clgb_Method method;
    const char *recipe;
    Manner manner;
    Use use;
} Loop;

typedef struct {
    GrB_Index n;
    GrB_Matrix A;
    GrB_Vector x, y, t, mask;
    GrB_Scalar sum;
    GrB_Descriptor desc;
    uint64_t hash;
} Objects;

static Objects objects_new(const Loop *loop) {
    Objects o = {.desc = forcing(loop->method)};
    GrB_Matrix real;
    OK(GrB_Scalar_new(&o.sum, GrB_UINT32));
    OK(clgb_Matrix_generate(&real, GrB_FP32, loop->recipe));
    OK(GrB_Matrix_nrows(&o.n, real));
    OK(GrB_Matrix_new(&o.A, GrB_UINT32, o.n, o.n));
    OK(GrB_apply(o.A, NULL, NULL, GrB_TIMES_FP32, real, 9.0F, NULL));
    GrB_free(&real);
    GrB_Vector *const vectors[] = {&o.x, &o.y, &o.t, &o.mask};
    for (size_t i = 0; i < COUNT(vectors); i++) {
        OK(GrB_Vector_new(vectors[i], GrB_UINT32, o.n));
        OK(GrB_assign(*vectors[i], NULL, NULL, 0, GrB_ALL, o.n, NULL));
        OK(GrB_apply(*vectors[i], NULL, NULL, GrB_ROWINDEX_INT32, *vectors[i], (int32_t)i, NULL));
    }
    OK(GrB_apply(o.mask, NULL, NULL, GrB_BAND_UINT32, o.mask, 3, NULL));
    for (size_t i = 0; i < COUNT(vectors); i++) OK(GrB_wait(*vectors[i], GrB_MATERIALIZE));
    OK(GrB_wait(o.A, GrB_MATERIALIZE));
    OK(GrB_set(o.desc, GrB_REPLACE, GrB_OUTP_FIELD));
    return o;
}

static void note(Objects *o, uint64_t item) { o->hash = random_bits(&(Random){o->hash ^ item}); }

static void note_and_free(Objects *o, GrB_Vector *v) {
    GrB_Index *indices = allocate(o->n, sizeof *indices);
    uint32_t *values = allocate(o->n, sizeof *values);
    GrB_Index count = o->n;
    OK(GrB_Vector_extractTuples(indices, values, &count, *v));
    for (GrB_Index k = 0; k < count; k++) note(o, indices[k] << 32 | values[k]);
    free(indices);
    free(values);
    GrB_free(v);
}

static uint64_t objects_free(Objects *o) {
    GrB_Vector *const vectors[] = {&o->x, &o->y, &o->t, &o->mask};
    for (size_t i = 0; i < COUNT(vectors); i++) note_and_free(o, vectors[i]);
    GrB_free(&o->A);
    GrB_free(&o->sum);
    GrB_free(&o->desc);
    return o->hash;
}

static void multiply(Objects *o, Manner manner) {
    if (manner == ACCUMULATED) OK(GrB_assign(o->y, NULL, NULL, 5, GrB_ALL, o->n, NULL));
    OK(GrB_mxv(o->y, manner == MASKED ? o->mask : NULL, manner == ACCUMULATED ? GrB_MINUS_UINT32 : NULL,
               GrB_PLUS_TIMES_SEMIRING_UINT32, o->A, o->x, o->desc));
}

/* The arithmetic wraps, so that no order of a sum shows. */
static void use_product(Objects *o, Use use) {
    const GrB_Vector scaled = use == DROPS_PRODUCT ? o->y : o->t;
    OK(GrB_apply(scaled, NULL, NULL, GrB_TIMES_UINT32, o->y, MODULUS, NULL));
    if (use == REDUCES) OK(GrB_reduce(o->sum, NULL, GrB_PLUS_MONOID_UINT32, scaled, NULL));
    OK(use == REDUCES ? GrB_apply(o->x, NULL, NULL, GrB_BXOR_UINT32, o->x, o->sum, NULL)
                      : GrB_eWiseAdd(o->x, NULL, NULL, GrB_BXOR_UINT32, o->x, scaled, NULL));
    OK(GrB_wait(o->x, GrB_MATERIALIZE));
}

typedef struct {
    uint64_t hash, early_launches, late_launches; /* of a round in which the chain is fused; and of the last */
} Outcome;

static Outcome run_loop(const Loop *loop, size_t context, bool fuses) {
    use_context(context);
    clgb_Context own = context_like_this(fuses);
    clgb_Counters start;
    clgb_Counters end;
    OK(clgb_Context_use(own));
    Objects o = objects_new(loop);
    Outcome outcome = {0};
    for (int round = 0; round < ROUNDS; round++) {
        OK(clgb_Context_describe(own, NULL, NULL, &start));
        multiply(&o, loop->manner);
        use_product(&o, loop->use);
        OK(clgb_Context_describe(own, NULL, NULL, &end));
        outcome.late_launches = end.launches - start.launches;
        if (round == 8) outcome.early_launches = outcome.late_launches;
    }
    outcome.hash = objects_free(&o);
    use_context(context);
    OK(clgb_Context_free(&own));
    return outcome;
}

/* It gives the launches that the product's kernel saves. */
static uint64_t check_loop(const Loop *loop, size_t context) {
    const Outcome plain = run_loop(loop, context, false);
    const Outcome fused = run_loop(loop, context, true);
    if (fused.hash != plain.hash)
        fail_msg("method %d on %s, manner %d, use %d", loop->method, loop->recipe, loop->manner, loop->use);
    return fused.early_launches - fused.late_launches;
}

/* The last context has groups, and so forms. R-MAT has empty rows, and rows that cross chunks. */
TEST(each_kernel_takes_a_chain) {
    static const Loop loops[] = {{CLGB_SEGMENTED, "rmatdir-7", PLAIN, KEEPS_PRODUCT},
                                 {CLGB_SEGMENTED, "rmatdir-7", ACCUMULATED, DROPS_PRODUCT},
                                 {CLGB_BUNDLED, "poisson-20", PLAIN, DROPS_PRODUCT},
                                 {CLGB_DIAGONALS, "poisson-16", ACCUMULATED, REDUCES},
                                 {CLGB_SELL, "road-16", PLAIN, REDUCES}};
    for (size_t i = 0; i < COUNT(loops); i++) assert_int_equal(check_loop(&loops[i], context_count() / 2 - 1), 1);
}

TEST(a_masked_product_takes_one_unless_groups_have_one_item) {
    for (size_t context = 0; context < contexts_to_try(); context++) {
        size_t work_group;
        use_context(context);
        OK(clgb_Context_describe(NULL, NULL, &work_group, NULL));
        assert_int_equal(check_loop(&(Loop){CLGB_SEGMENTED, "rmatdir-7", MASKED, DROPS_PRODUCT}, context),
                         work_group > 1);
    }
}

/* Whether it joins depends on the device, where rows cross chunks. */
TEST(a_sum_after_the_general_kernel_is_right) {
    assert_in_range(check_loop(&(Loop){CLGB_SEGMENTED, "onerow-12", PLAIN, REDUCES}, context_count() / 2 - 1), 0, 1);
}

static uint64_t launches_of_product(Objects *o) {
    const uint64_t before = counters().launches;
    multiply(o, PLAIN);
    return counters().launches - before;
}

TEST(a_product_waits_only_while_chains_follow) {
    use_context(context_count() / 2 - 1);
    Objects o = objects_new(&(Loop){CLGB_SEGMENTED, .recipe = "poisson-20"});
    for (int round = 0; round < ROUNDS; round++) {
        multiply(&o, PLAIN);
        use_product(&o, DROPS_PRODUCT);
    }
    uint32_t waited;
    uint32_t at_once;
    assert_int_equal(launches_of_product(&o), 0);
    GrB_Vector x;
    OK(GrB_Vector_dup(&x, o.x));
    OK(GrB_Vector_setElement(o.x, 7, 3));
    OK(GrB_wait(o.x, GrB_MATERIALIZE));
    GrB_free(&o.x);
    OK(GrB_Vector_extractElement(&waited, o.y, 3));
    o.x = x;
    assert_int_equal(launches_of_product(&o), 1);
    OK(GrB_Vector_extractElement(&at_once, o.y, 3));
    assert_int_equal(waited, at_once);
    objects_free(&o);
}

RUN_TESTS(T(each_kernel_takes_a_chain), T(a_masked_product_takes_one_unless_groups_have_one_item),
          T(a_sum_after_the_general_kernel_is_right), T(a_product_waits_only_while_chains_follow))
