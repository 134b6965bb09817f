/* Users' types in every operation. Each one spreads a byte over all its fields, and must then behave as GrB_UINT8 does.
 */
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

/* T_of(n) spreads n; T_byte(t) gives it back, or DAMAGED if the fields disagree. */
#define DAMAGED 77
/* clang-format off */
CLGB_DEFINE(One_text,
    typedef struct { uint8_t n; } One;
    static One One_of(uint8_t n) { return (One){n}; }
    static uint8_t One_byte(One t) { return t.n; })
CLGB_DEFINE(Three_text,
    typedef struct { bool odd; uint8_t halves[2]; } Three;
    static Three Three_of(uint8_t n) { return (Three){n % 2, {n / 2, n / 2 ^ 90}}; }
    static uint8_t Three_byte(Three t) { return (t.halves[0] ^ t.halves[1]) == 90 ? (uint8_t)(2 * t.halves[0] + t.odd) : DAMAGED; })
CLGB_DEFINE(Twelve_text,
    typedef struct { enum { WHOLE, REAL } kind; union { int32_t whole; float real; } as; int16_t check; } Twelve;
    static Twelve Twelve_of(uint8_t n) {
        return n % 3 ? (Twelve){WHOLE, {.whole = n}, (int16_t)-n} : (Twelve){REAL, {.real = n}, (int16_t)-n};
    }
    static uint8_t Twelve_byte(Twelve t) {
        return (t.kind == WHOLE ? t.as.whole : (int32_t)t.as.real) == -t.check ? (uint8_t)-t.check : DAMAGED;
    })
CLGB_DEFINE(Padded_text,
    typedef struct { uint8_t a; struct { int64_t b; uint16_t c; } inner; } Padded;
    static Padded Padded_of(uint8_t n) { return (Padded){n, {n * -5000000000LL, (uint16_t)(n * 257)}}; }
    static uint8_t Padded_byte(Padded t) { return t.inner.b == t.a * -5000000000LL && t.inner.c == t.a * 257 ? t.a : DAMAGED; })
CLGB_DEFINE(Large_text,
    typedef struct { int64_t parts[25]; } Large;
    static Large Large_of(uint8_t n) { Large t; for (int k = 0; k < 25; k++) t.parts[k] = n + k; return t; }
    static uint8_t Large_byte(Large t) {
        for (int k = 1; k < 25; k++) if (t.parts[k] != t.parts[0] + k) return DAMAGED;
        return (uint8_t)t.parts[0];
    })
/* clang-format on */
_Static_assert(sizeof(One) == 1 && sizeof(Three) == 3 && sizeof(Twelve) == 12 && sizeof(Padded) == 24 &&
                   sizeof(Large) == 200,
               "sizes");

typedef struct {
    const char *name, *text;
    size_t size;
    void (*spread)(void *value, uint8_t n);
    uint8_t (*gather)(const void *value);
} Kind;

#define KIND(T)                                                                                                        \
    static void spread_##T(void *value, uint8_t n) { *(T *)value = T##_of(n); }                                        \
    static uint8_t gather_##T(const void *value) { return T##_byte(*(const T *)value); }                               \
    static const Kind kind_##T = {#T, T##_text, sizeof(T), spread_##T, gather_##T};
KIND(One)
KIND(Three)
KIND(Twelve)
KIND(Padded)
KIND(Large)

typedef struct {
    const Kind *kind; /* NULL for GrB_UINT8 */
    GrB_Type type;
    GrB_BinaryOp plus, times;
    GrB_UnaryOp negate;
    GrB_IndexUnaryOp below;
    GrB_Monoid sum;
    GrB_Semiring ring;
} Algebra;

static const char *text_for(const Kind *kind, const char *function) {
    static char text[1024];
    snprintf(text, sizeof text, "#define T %s\n#define OF %s_of\n#define BYTE(p) %s_byte(*p)\nvoid f%s", kind->name,
             kind->name, kind->name, function);
    return text;
}

static Algebra algebra_new(const Kind *kind) {
    Algebra a = {.kind = kind};
    Large zero;
    kind->spread(&zero, 0);
    OK(GxB_Type_new(&a.type, kind->size, kind->name, kind->text));
    OK(GxB_BinaryOp_new(&a.plus, NULL, a.type, a.type, a.type, "f",
                        text_for(kind, "(T *z, const T *x, const T *y) { *z = OF(BYTE(x) + BYTE(y)); }")));
    OK(GxB_BinaryOp_new(&a.times, NULL, a.type, a.type, a.type, "f",
                        text_for(kind, "(T *z, const T *x, const T *y) { *z = OF(BYTE(x) * BYTE(y)); }")));
    OK(GxB_UnaryOp_new(&a.negate, NULL, a.type, a.type, "f",
                       text_for(kind, "(T *z, const T *x) { *z = OF(-BYTE(x)); }")));
    OK(GxB_IndexUnaryOp_new(
        &a.below, NULL, GrB_BOOL, a.type, a.type, "f",
        text_for(kind, "(bool *z, const T *x, GrB_Index i, GrB_Index j, const T *y) { *z = BYTE(x) < BYTE(y); }")));
    OK(GrB_Monoid_new_UDT(&a.sum, a.plus, &zero));
    OK(GrB_Semiring_new(&a.ring, a.sum, a.times));
    return a;
}

static void algebra_free(Algebra *a) {
    GrB_free(&a->ring);
    GrB_free(&a->sum);
    GrB_free(&a->below);
    GrB_free(&a->negate);
    GrB_free(&a->times);
    GrB_free(&a->plus);
    GrB_free(&a->type);
}

enum { N = 90, TUPLES = 3000 };

static void build_inputs(const Algebra *a, GrB_Matrix A, GrB_Vector u, GrB_Scalar s) {
    Random random = {7};
    GrB_Index rows[TUPLES];
    GrB_Index cols[TUPLES];
    const size_t size = a->kind ? a->kind->size : 1;
    uint8_t *values = allocate(TUPLES, size);
    for (size_t k = 0; k < TUPLES; k++) {
        rows[k] = k % 5 ? random_below(&random, N) : 3;
        cols[k] = k < N ? k : random_below(&random, N);
        values[k * size] = (uint8_t)(k ? random_bits(&random) : 200);
        if (a->kind) a->kind->spread(values + k * size, values[k * size]);
    }
    OK(a->kind ? GrB_Matrix_build_UDT(A, rows, cols, values, TUPLES, a->plus)
               : GrB_Matrix_build(A, rows, cols, values, TUPLES, a->plus));
    OK(a->kind ? GrB_Vector_build_UDT(u, cols, values, N, NULL) : GrB_Vector_build(u, cols, values, N, NULL));
    OK(GrB_Vector_extractElement(s, u, 0));
    free(values);
}

/* Folds a matrix's tuples, and then a vector's, into a checksum. */
static uint64_t digest(const Algebra *a, GrB_Matrix A, GrB_Vector u) {
    const size_t size = a->kind ? a->kind->size : 1;
    static GrB_Index rows[N * N];
    static GrB_Index cols[N * N];
    uint8_t *values = allocate(N * N, size);
    GrB_Index count = N * N;
    uint64_t sum = 0;
    for (int round = 0; round < 2; round++, count = N) {
        if (round == 0)
            OK(a->kind ? GrB_Matrix_extractTuples_UDT(rows, cols, values, &count, A)
                       : GrB_Matrix_extractTuples(rows, cols, values, &count, A));
        if (round == 1)
            OK(a->kind ? GrB_Vector_extractTuples_UDT(cols, values, &count, u)
                       : GrB_Vector_extractTuples(cols, values, &count, u));
        assert_true(count > N / 4);
        for (size_t k = 0; k < count; k++)
            sum = sum * 1000003 + (rows[k] * N + cols[k]) * 256 +
                  (a->kind ? a->kind->gather(values + k * size) : values[k]);
    }
    free(values);
    return sum;
}

enum { MOST_STEPS = 24 };

static void run_operations(const Algebra *a, uint64_t digests[MOST_STEPS]) {
    GrB_Matrix A;
    GrB_Vector u;
    GrB_Vector w;
    GrB_Scalar s;
    GrB_Index shuffled[N];
    size_t step = 0;
    for (size_t k = 0; k < N; k++) shuffled[k] = (k * k + 7 * k) % N;
    OK(GrB_Matrix_new(&A, a->type, N, N));
    OK(GrB_Vector_new(&u, a->type, N));
    OK(GrB_Vector_new(&w, a->type, N));
    OK(GrB_Scalar_new(&s, a->type));
    build_inputs(a, A, u, s);
#define STEP(call)                                                                                                     \
    OK(call);                                                                                                          \
    digests[step++] = digest(a, A, w)
    for (int use = 0; use < 17; use++) OK(GrB_mxv(w, NULL, NULL, a->ring, A, u, NULL));
    STEP(GrB_mxv(w, NULL, NULL, a->ring, A, u, NULL));
    STEP(GrB_select(w, NULL, NULL, a->below, w, s, NULL));
    STEP(GrB_vxm(w, w, a->plus, a->ring, w, A, GrB_DESC_S));
    STEP(GrB_select(A, NULL, NULL, a->below, A, s, NULL));
    STEP(GrB_eWiseAdd(A, A, NULL, a->plus, A, A, GrB_DESC_RST1));
    STEP(GrB_apply(A, NULL, NULL, a->negate, A, NULL));
    OK(GrB_reduce(s, NULL, a->sum, A, NULL));
    STEP(GrB_apply(w, NULL, a->plus, a->plus, u, s, NULL));
    STEP(GrB_extract(w, NULL, NULL, w, shuffled, N, NULL));
    STEP(GrB_extract(A, NULL, NULL, A, shuffled, N, shuffled, N, NULL));
    STEP(GrB_reduce(w, NULL, NULL, a->sum, A, NULL));
    STEP(GrB_assign(A, NULL, NULL, s, shuffled, 3, GrB_ALL, N, NULL));
    STEP(GrB_mxm(A, A, NULL, a->ring, A, A, GrB_DESC_S));
    STEP(GrB_mxm(A, NULL, NULL, a->ring, A, A, NULL));
    if (a->kind)
        FAILS(GrB_eWiseAdd(A, A, NULL, a->plus, A, A, NULL), GrB_DOMAIN_MISMATCH, "mask by value", a->kind->name);
    if (a->kind) FAILS(GrB_apply(A, NULL, NULL, GrB_ABS_FP32, A, NULL), GrB_DOMAIN_MISMATCH, a->kind->name, "float");
    GrB_free(&s);
    GrB_free(&w);
    GrB_free(&u);
    GrB_free(&A);
}

static void check_kind(const Kind *kind, size_t short_run_context) {
    const Algebra bytes = {NULL,           GrB_UINT8,         GrB_PLUS_UINT8,        GrB_TIMES_UINT8,
                           GrB_AINV_UINT8, GrB_VALUELT_UINT8, GrB_PLUS_MONOID_UINT8, GrB_PLUS_TIMES_SEMIRING_UINT8};
    uint64_t expected[MOST_STEPS] = {0};
    uint64_t got[MOST_STEPS] = {0};
    run_operations(&bytes, expected);
    for (size_t context = 0; context < context_count() / 2; context++) {
        if (!test_is_thorough() && context != short_run_context % (context_count() / 2)) continue;
        use_context(context);
        Algebra algebra = algebra_new(kind);
        run_operations(&algebra, got);
        for (size_t step = 0; step < MOST_STEPS; step++)
            if (got[step] != expected[step]) fail_msg("step %zu differs in context %zu", step, context);
        algebra_free(&algebra);
    }
}

/* Each kind costs dozens of compilations. */
static void check_if_thorough(const Kind *kind) {
    if (!test_is_thorough()) skip();
    check_kind(kind, 0);
}

TEST(one_byte) { check_if_thorough(&kind_One); }
TEST(three_bytes_with_a_bool_and_an_array) { check_kind(&kind_Three, 1); }
TEST(twelve_bytes_with_an_enum_and_a_union) { check_if_thorough(&kind_Twelve); }
TEST(twenty_four_bytes_nested_and_padded) { check_kind(&kind_Padded, 0); }
TEST(two_hundred_bytes) { check_if_thorough(&kind_Large); }

RUN_TESTS(T(one_byte), T(three_bytes_with_a_bool_and_an_array), T(twelve_bytes_with_an_enum_and_a_union),
          T(twenty_four_bytes_nested_and_padded), T(two_hundred_bytes))
