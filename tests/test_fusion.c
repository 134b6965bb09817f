/* Deferred and fused calls give the bits that they would one by one, in fewer launches. */
#include "support/harness.h"

#include <algorithms.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { VECTORS = 5, SCALARS = 2, N = 1500, CALLS = 7, ROUNDS = 6, ROUNDS_WITH_PRODUCT = 32 };

typedef struct {
    GrB_Vector v[VECTORS];
    GrB_Scalar s[SCALARS];
    GrB_BinaryOp fallible;
    GrB_Matrix A; /* NULL in a program with no product */
    uint64_t hash;
} Objects;

static void note(Objects *o, uint64_t item) { o->hash = random_bits(&(Random){o->hash ^ item}); }

static GrB_Info note_vector(Objects *o, GrB_Vector v) {
    GrB_Index indices[N];
    double values[N];
    GrB_Index count = N;
    const GrB_Info info = GrB_Vector_extractTuples(indices, values, &count, v);
    for (GrB_Index k = 0; k < count && info == GrB_SUCCESS; k++) {
        uint64_t bits = 1; /* for any NaN */
        if (values[k] == values[k]) memcpy(&bits, &values[k], sizeof bits);
        note(o, bits + indices[k]);
    }
    return info;
}

static GrB_Info fill(GrB_Vector *v, GrB_Type type, int64_t salt) {
    GrB_Info info = GrB_Vector_new(v, type, N);
    if (!info) info = GrB_assign(*v, NULL, NULL, 0, GrB_ALL, N, NULL);
    if (!info) info = GrB_apply(*v, NULL, NULL, GrB_ROWINDEX_INT32, *v, salt - N / 2, NULL);
    if (!info) info = GrB_apply(*v, NULL, NULL, GrB_DIV_FP64, *v, 7.0, NULL);
    return info;
}

/* The reductions pick a value, so that their order cannot show. */
static GrB_Info random_call(Random *random, Objects *o) {
    const GrB_Descriptor descriptors[] = {NULL, GrB_DESC_R, GrB_DESC_C, GrB_DESC_S, GrB_DESC_RSC};
    const GrB_BinaryOp ops[] = {GrB_PLUS_FP64, GrB_TIMES_FP64};
    GrB_Vector *w = &PICK(random, o->v);
    const GrB_Vector u = PICK(random, o->v);
    const GrB_Vector v = PICK(random, o->v);
    const GrB_Vector mask = one_in(random, 4) ? PICK(random, o->v) : NULL;
    const GrB_Descriptor desc = mask ? PICK(random, descriptors) : NULL;
    const GrB_BinaryOp accum = one_in(random, 3) ? GrB_PLUS_FP64 : NULL;
    const GrB_BinaryOp op = PICK(random, ops);
    const GrB_Scalar s = PICK(random, o->s);
    switch (random_below(random, 12)) {
    case 0:
    case 1: return GrB_eWiseAdd(*w, mask, accum, op, u, v, desc);
    case 2: return GrB_eWiseMult(*w, mask, accum, op, u, v, desc);
    case 3:
    case 4: return GrB_apply(*w, mask, accum, op, u, 1.0 / 3, desc);
    case 5: return GrB_apply(*w, mask, accum, op, s, u, desc);
    case 6: return GrB_select(*w, mask, accum, GrB_VALUELT_FP64, u, 90.0, desc);
    case 7: return GrB_assign(*w, mask, accum, -0.0, GrB_ALL, N, desc);
    case 8: return GrB_reduce(s, accum, GrB_MAX_MONOID_FP64, u, NULL);
    case 9: return GrB_eWiseMult(*w, NULL, NULL, o->fallible, u, v, NULL);
    case 10: return GrB_Vector_setElement(*w, 2.5, 11);
    default: GrB_free(w); return fill(w, w == o->v ? GrB_FP32 : GrB_FP64, 3);
    }
}

/* A chain follows it, so that in time the product's kernel takes that on. */
static void random_product(Random *random, Objects *o) {
    const size_t w = random_below(random, VECTORS);
    const size_t next = random_below(random, VECTORS);
    const GrB_Vector mask = one_in(random, 3) ? PICK(random, o->v) : NULL;
    const GrB_BinaryOp accum = one_in(random, 2) ? GrB_PLUS_FP64 : NULL;
    const GrB_Vector u = PICK(random, o->v);
    note(o, (uint64_t)GrB_mxv(o->v[w], mask, accum, GrB_MAX_TIMES_SEMIRING_FP64, o->A, u, NULL));
    note(o, (uint64_t)GrB_eWiseAdd(o->v[next], NULL, NULL, GrB_MINUS_FP64, o->v[w], PICK(random, o->v), NULL));
    note(o, (uint64_t)random_call(random, o));
    note(o, (uint64_t)GrB_wait(o->v[next], GrB_MATERIALIZE));
}

typedef struct {
    clgb_Context context;
    uint64_t seed, hash;
    GrB_BinaryOp fallible;
} Run;

/* The same calls again and again, so that they are fused. Errors are part of the result. */
static void *run_program(void *argument) {
    Run *run = argument;
    Objects o = {.fallible = run->fallible};
    clgb_Context_use(run->context);
    for (size_t i = 0; i < VECTORS; i++) note(&o, (uint64_t)fill(&o.v[i], i ? GrB_FP64 : GrB_FP32, (int64_t)i));
    for (size_t i = 0; i < SCALARS; i++) {
        note(&o, (uint64_t)GrB_Scalar_new(&o.s[i], GrB_FP64));
        note(&o, (uint64_t)GrB_Scalar_setElement(o.s[i], 0.7));
    }
    if (run->seed % 2 && test_can_afford_large()) note(&o, (uint64_t)clgb_Matrix_generate(&o.A, GrB_FP64, "web-1500"));
    for (int round = 0; round < (o.A ? ROUNDS_WITH_PRODUCT : ROUNDS); round++) {
        Random random = {run->seed};
        if (o.A) random_product(&random, &o);
        for (int call = 0; call < (o.A ? CALLS / 2 : CALLS); call++) note(&o, (uint64_t)random_call(&random, &o));
        note(&o, (uint64_t)note_vector(&o, PICK(&random, o.v)));
        note(&o, (uint64_t)note_vector(&o, PICK(&random, o.v)));
    }
    for (size_t i = 0; i < VECTORS; i++) {
        note(&o, (uint64_t)note_vector(&o, o.v[i]));
        GrB_free(&o.v[i]);
    }
    for (size_t i = 0; i < SCALARS; i++) GrB_free(&o.s[i]);
    GrB_free(&o.A);
    run->hash = o.hash;
    return NULL;
}

static uint64_t launches_in(clgb_Context context) {
    clgb_Counters totals;
    OK(clgb_Context_describe(context, NULL, NULL, &totals));
    return totals.launches;
}

TEST(random_programs_give_the_same_bits) {
    enum { THREADS = 3 };
    GrB_BinaryOp fallible;
    OK(clgb_BinaryOp_new(
        &fallible, GrB_FP64, GrB_FP64, GrB_FP64, "f",
        "int f(double *z, const double *x, const double *y) { return (*z = *x - *y) > 1e4 ? -1 : 0; }"));
    for (size_t number = 0; number < context_count() / 2; number++) {
        use_context(number);
        clgb_Context plain = context_like_this(false);
        clgb_Context fusing = context_like_this(true);
        uint64_t plain_launches = 0;
        uint64_t fused_launches = 0;
        for (uint64_t trial = 0; trial < test_trials(60); trial++) {
            const uint64_t seed = test_seed() * 1000000 + number * 1000 + trial;
            Run expected = {plain, seed, .fallible = fallible};
            Run runs[1 + THREADS];
            pthread_t threads[THREADS];
            for (size_t i = 0; i < COUNT(runs); i++) runs[i] = (Run){fusing, seed, .fallible = fallible};
            plain_launches -= launches_in(plain);
            run_program(&expected);
            plain_launches += launches_in(plain);
            fused_launches -= launches_in(fusing);
            run_program(&runs[THREADS]);
            fused_launches += launches_in(fusing);
            const size_t together = trial % 4 || test_largest() < 1000000 ? 0 : THREADS;
            for (size_t i = 0; i < together; i++)
                assert_int_equal(pthread_create(&threads[i], NULL, run_program, &runs[i]), 0);
            for (size_t i = 0; i < together; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
            if (runs[THREADS].hash != expected.hash) fail_msg("the program of seed %" PRIu64 " differs", seed);
            for (size_t i = 0; i < together; i++) assert_int_equal(runs[i].hash, expected.hash);
        }
        assert_true(fused_launches < plain_launches);
        use_context(0);
        OK(clgb_Context_free(&plain));
        OK(clgb_Context_free(&fusing));
    }
    GrB_free(&fallible);
}

/* ---- Whole loops ---- */

enum { SETTLING_ROUNDS = 6 };

static void assert_cost(clgb_Counters before, int round, uint64_t launches, uint64_t reads) {
    if (round < SETTLING_ROUNDS) return;
    assert_in_range(counters().launches - before.launches, 1, launches);
    assert_in_range(counters().reads - before.reads, 0, reads);
}

typedef struct {
    GrB_Index n;
    GrB_Matrix A;
    GrB_Vector x, r, p, q, t;
} Solver;

/* A is symmetric and dominated by its diagonal, and b is all ones. */
static Solver solver_new(void) {
    Solver s = {.n = test_largest() < 1000000 ? 36 * 36 : 200 * 200};
    GrB_Vector *const vectors[] = {&s.x, &s.r, &s.p, &s.q, &s.t};
    OK(clgb_Matrix_generate(&s.A, GrB_FP64, test_largest() < 1000000 ? "poisson-36" : "poisson-200"));
    OK(GrB_eWiseAdd(s.A, NULL, NULL, GrB_PLUS_FP64, s.A, s.A, GrB_DESC_T1));
    for (GrB_Index i = 0; i < s.n; i++) OK(GrB_Matrix_setElement(s.A, 20, i, i));
    for (size_t i = 0; i < COUNT(vectors); i++) {
        OK(GrB_Vector_new(vectors[i], GrB_FP64, s.n));
        OK(GrB_assign(*vectors[i], NULL, NULL, i > 0, GrB_ALL, s.n, NULL));
    }
    return s;
}

static double dot(const Solver *s, GrB_Vector u, GrB_Vector v) {
    double sum;
    OK(GrB_eWiseMult(s->t, NULL, NULL, GrB_TIMES_FP64, u, v, NULL));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, s->t, NULL));
    return sum;
}

static void assert_solved_and_free(Solver *s) {
    GrB_Vector *const vectors[] = {&s->x, &s->r, &s->p, &s->q, &s->t};
    OK(GrB_assign(s->r, NULL, NULL, 1, GrB_ALL, s->n, NULL));
    OK(GrB_mxv(s->r, NULL, GrB_MINUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, s->A, s->x, NULL));
    assert_true(dot(s, s->r, s->r) < 1e-12);
    for (size_t i = 0; i < COUNT(vectors); i++) GrB_free(vectors[i]);
    GrB_free(&s->A);
}

TEST(conjugate_gradients_take_four_launches) {
    for (size_t context = 0; context < context_count() / 2; context++) {
        use_context(context);
        Solver s = solver_new();
        double rr = (double)s.n;
        for (int round = 0; round < 15; round++) {
            const clgb_Counters before = counters();
            OK(GrB_mxv(s.q, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, s.A, s.p, NULL));
            const double step = rr / dot(&s, s.p, s.q);
            OK(GrB_apply(s.x, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, step, s.p, NULL));
            OK(GrB_apply(s.t, NULL, NULL, GrB_TIMES_FP64, step, s.q, NULL));
            OK(GrB_eWiseAdd(s.r, NULL, NULL, GrB_MINUS_FP64, s.r, s.t, NULL));
            const double next = dot(&s, s.r, s.r);
            OK(GrB_apply(s.p, NULL, NULL, GrB_TIMES_FP64, next / rr, s.p, NULL));
            OK(GrB_eWiseAdd(s.p, NULL, NULL, GrB_PLUS_FP64, s.p, s.r, NULL));
            rr = next;
            assert_cost(before, round, 4, 2);
        }
        assert_solved_and_free(&s);
    }
}

static void dot_on_device(const Solver *s, GrB_Scalar sum, GrB_Vector u, GrB_Vector v) {
    OK(GrB_eWiseMult(s->t, NULL, NULL, GrB_TIMES_FP64, u, v, NULL));
    OK(GrB_reduce(sum, NULL, GrB_PLUS_MONOID_FP64, s->t, NULL));
}

TEST(with_scalars_on_the_device_they_take_no_read) {
    Solver s = solver_new();
    GrB_Scalar squares[2];
    GrB_Scalar step;
    clgb_Map2Op divide;
    OK(clgb_Map2Op_new(
        &divide, GrB_FP64, GrB_FP64, GrB_FP64, NULL, CLGB_WHERE_BOTH, "divide",
        "int divide(double *z, const double *x, const double *y, const void *p) { return *z = *x / *y, 1; }"));
    FAILS(clgb_Map2Op_promise(divide, (clgb_Promise)7), GrB_INVALID_VALUE, "clgb_Promise");
    OK(clgb_Map2Op_promise(divide, CLGB_ALWAYS_GIVES_ENTRY));
    OK(GrB_Scalar_new(&squares[0], GrB_FP64));
    OK(GrB_Scalar_new(&squares[1], GrB_FP64));
    OK(GrB_Scalar_new(&step, GrB_FP64));
    dot_on_device(&s, squares[0], s.r, s.r);
    for (int round = 0; round < 15; round++) {
        const clgb_Counters before = counters();
        OK(GrB_mxv(s.q, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, s.A, s.p, NULL));
        dot_on_device(&s, step, s.p, s.q);
        OK(clgb_Scalar_map2(step, NULL, divide, squares[round % 2], step, NULL));
        OK(GrB_apply(s.x, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, step, s.p, NULL));
        OK(GrB_apply(s.r, NULL, GrB_MINUS_FP64, GrB_TIMES_FP64, step, s.q, NULL));
        dot_on_device(&s, squares[!(round % 2)], s.r, s.r);
        OK(clgb_Scalar_map2(step, NULL, divide, squares[!(round % 2)], squares[round % 2], NULL));
        OK(GrB_apply(s.p, NULL, NULL, GrB_TIMES_FP64, step, s.p, NULL));
        OK(GrB_eWiseAdd(s.p, NULL, NULL, GrB_PLUS_FP64, s.p, s.r, NULL));
        assert_cost(before, round, 4, 0);
    }
    clgb_Map2Op_free(&divide); /* while calls that use it are still deferred */
    GrB_free(&step);
    GrB_free(&squares[0]);
    GrB_free(&squares[1]);
    assert_solved_and_free(&s);
}

TEST(an_iteration_of_pagerank_takes_three_launches) {
    GrB_Matrix A;
    uint64_t launches[2];
    OK(clgb_Matrix_generate(&A, GrB_FP32, "rmatdir-12"));
    for (int run = 0; run < 2 * SETTLING_ROUNDS; run++) {
        GrB_Vector ranks;
        const clgb_Counters before = counters();
        OK(clgb_pagerank(&ranks, A, 0.85, run % 2 ? 20 : 10));
        OK(GrB_wait(ranks, GrB_MATERIALIZE));
        launches[run % 2] = counters().launches - before.launches;
        GrB_free(&ranks);
    }
    assert_in_range(launches[1] - launches[0], 10, 30);
    GrB_free(&A);
}

static void scale_rows_by_fold(GrB_Matrix A, GrB_Vector sums, GrB_Monoid fold, GrB_Semiring scaling) {
    GrB_Matrix D;
    OK(GrB_reduce(sums, NULL, NULL, fold, A, NULL));
    OK(GrB_Matrix_diag(&D, sums, 0));
    OK(GrB_mxm(A, NULL, NULL, scaling, D, A, NULL));
    GrB_free(&D);
}

/* Some rows are empty. */
TEST(a_softmax_takes_no_read) {
    GrB_Matrix A;
    GrB_Vector sums;
    GrB_BinaryOp ops[2];
    GrB_Semiring semirings[2];
    OK(clgb_Matrix_generate(&A, GrB_FP32, "rmatdir-12"));
    OK(GrB_Vector_new(&sums, GrB_FP32, 1 << 12));
    OK(GxB_BinaryOp_new(&ops[0], NULL, GrB_FP32, GrB_FP32, GrB_FP32, "f",
                        "void f(float *z, const float *x, const float *y) { *z = expf(*y - *x); }"));
    OK(GxB_BinaryOp_new(&ops[1], NULL, GrB_FP32, GrB_FP32, GrB_FP32, "f",
                        "void f(float *z, const float *x, const float *y) { *z = *y / *x; }"));
    for (size_t i = 0; i < 2; i++) OK(GrB_Semiring_new(&semirings[i], GrB_PLUS_MONOID_FP32, ops[i]));
    for (int round = 0; round <= SETTLING_ROUNDS; round++) {
        const clgb_Counters before = counters();
        scale_rows_by_fold(A, sums, GrB_MAX_MONOID_FP32, semirings[0]);
        scale_rows_by_fold(A, sums, GrB_PLUS_MONOID_FP32, semirings[1]);
        OK(GrB_wait(A, GrB_MATERIALIZE));
        assert_cost(before, round, 4, 0);
    }
    double total;
    GrB_Index rows;
    OK(GrB_Vector_nvals(&rows, sums));
    OK(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    assert_float_equal(total, rows, 0.01);
    for (size_t i = 0; i < 2; i++) {
        GrB_free(&semirings[i]);
        GrB_free(&ops[i]);
    }
    GrB_free(&sums);
    GrB_free(&A);
}

/* A product, a bias for each column, the entries above zero, and a clamp. The product reads its size. */
TEST(a_layer_of_a_sparse_network_takes_three_reads) {
    enum { NEURONS = 1 << 10, CEILING = 2 };
    GrB_Matrix weights;
    GrB_Matrix bias;
    GrB_Matrix Y;
    GrB_Vector v;
    OK(clgb_Matrix_generate(&weights, GrB_FP32, "uranddir-10"));
    OK(GrB_Matrix_new(&Y, GrB_FP32, NEURONS, NEURONS));
    OK(GrB_Vector_new(&v, GrB_FP32, NEURONS));
    OK(GrB_assign(v, NULL, NULL, -0.3F, GrB_ALL, NEURONS, NULL));
    OK(GrB_Matrix_diag(&bias, v, 0));
    for (int round = 0; round <= SETTLING_ROUNDS; round++) {
        const clgb_Counters before = counters();
        OK(GrB_mxm(Y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, weights, weights, NULL));
        OK(GrB_mxm(Y, NULL, NULL, GrB_MIN_PLUS_SEMIRING_FP32, Y, bias, NULL));
        OK(GrB_select(Y, NULL, NULL, GrB_VALUEGT_FP32, Y, 0.0F, NULL));
        OK(GrB_apply(Y, NULL, NULL, GrB_MIN_FP32, Y, (float)CEILING, NULL));
        OK(GrB_wait(Y, GrB_MATERIALIZE));
        assert_cost(before, round, 11, 3);
    }
    float least;
    float most;
    OK(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP32, Y, NULL));
    OK(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP32, Y, NULL));
    assert_true(least > 0);
    assert_float_equal(most, CEILING, 0);
    GrB_free(&v);
    GrB_free(&Y);
    GrB_free(&bias);
    GrB_free(&weights);
}

TEST(a_temporary_that_is_never_seen_is_never_written) {
    enum { SIZE = 1 << 20 };
    GrB_Vector u;
    GrB_Vector t;
    OK(GrB_Vector_new(&u, GrB_INT64, SIZE));
    OK(GrB_Vector_new(&t, GrB_INT64, SIZE));
    OK(GrB_assign(u, NULL, NULL, 0, GrB_ALL, SIZE, NULL));
    OK(GrB_apply(u, NULL, NULL, GrB_ROWINDEX_INT64, u, 0, NULL));
    OK(GrB_wait(u, GrB_MATERIALIZE));
    for (int64_t round = 0; round <= SETTLING_ROUNDS; round++) {
        int64_t sum;
        OK(GrB_apply(t, NULL, NULL, GrB_TIMES_INT64, u, round, NULL));
        OK(clgb_Context_reset_peak(NULL));
        const clgb_Counters before = counters();
        OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, t, NULL));
        assert_int_equal(sum, round * SIZE * (SIZE - 1) / 2);
        if (round == SETTLING_ROUNDS) assert_in_range(counters().peak_bytes - before.bytes_in_use, 0, SIZE / 8);
    }
    GrB_free(&t);
    GrB_free(&u);
}

/* No call ever asks for a value, so steps are forced by their number and their depth alone. */
TEST(a_long_chain_and_many_waiting_steps_stay_right) {
    enum { MANY = 200 };
    GrB_Vector v[MANY];
    for (size_t i = 0; i < MANY; i++) {
        OK(GrB_Vector_new(&v[i], GrB_INT64, 10));
        OK(GrB_assign(v[i], NULL, NULL, 0, GrB_ALL, 10, NULL));
        OK(GrB_apply(v[i], NULL, NULL, GrB_ROWINDEX_INT64, v[i], (int64_t)i, NULL));
        if (i > 0) OK(GrB_eWiseAdd(v[0], NULL, NULL, GrB_PLUS_INT64, v[0], v[i], NULL));
    }
    for (int64_t i = 0; i < MANY; i++) {
        int64_t value;
        OK(GrB_Vector_extractElement(&value, v[i], 3));
        assert_int_equal(value, i ? 3 + i : 3 * MANY + MANY * (MANY - 1) / 2);
        GrB_free(&v[i]);
    }
}

RUN_TESTS(T(random_programs_give_the_same_bits), T(conjugate_gradients_take_four_launches),
          T(with_scalars_on_the_device_they_take_no_read), T(an_iteration_of_pagerank_takes_three_launches),
          T(a_softmax_takes_no_read), T(a_layer_of_a_sparse_network_takes_three_reads),
          T(a_temporary_that_is_never_seen_is_never_written), T(a_long_chain_and_many_waiting_steps_stay_right))
