/* Operations on a small matrix with empty, short and long rows, each compared with plain loops on the host. All values
 * are small whole numbers, so that FP32 is exact in any order. 0 stands for no entry. */
#include "runtime/text.h"
#include "runtime/verification.h"

#include <string.h>

enum { N = 400, CELLS = N * N, LONG_VECTOR = 70001 };

#define RING GrB_PLUS_TIMES_SEMIRING_FP32

typedef struct {
    float *a, *x, *expected, *values;
    GrB_Index *rows, *cols;
    GrB_Matrix A, C;
    GrB_Vector u, w, scratch;
    GrB_Descriptor desc;
    bool is_right;
} Check;

#define FOR_CELLS(i, j)                                                                                                \
    for (size_t i = 0; i < N; i++)                                                                                     \
        for (size_t j = 0; j < N; j++)
#define A_AT(i, j) c->a[(i)*N + (j)]

static GrB_Info compare(Check *c, bool is_vector) {
    GrB_Index count;
    size_t next = 0;
    TRY(is_vector ? GrB_Vector_nvals(&count, c->w) : GrB_Matrix_nvals(&count, c->C));
    c->is_right &= count <= CELLS;
    if (!c->is_right) return GrB_SUCCESS;
    TRY(is_vector ? GrB_Vector_extractTuples_FP32(c->cols, c->values, &count, c->w)
                  : GrB_Matrix_extractTuples_FP32(c->rows, c->cols, c->values, &count, c->C));
    for (size_t p = 0; p < (is_vector ? N : CELLS) && c->is_right; p++) {
        if (c->expected[p] == 0) continue;
        c->is_right = next < count && (is_vector ? 0 : c->rows[next] * N) + c->cols[next] == p &&
                      c->values[next] == c->expected[p];
        next++;
    }
    c->is_right &= next == count;
    return GrB_SUCCESS;
}

/* The tuples come column by column, so they must be sorted. */
static GrB_Info build(Check *c) {
    GrB_Index count = 0;
    FOR_CELLS (j, i) {
        const uint64_t bits = mix_bits(i * N + j + 1);
        const bool has_entry = i % 9 != 4 && bits % (i % 50 < 6 ? 2 : i % 3 ? 90 : 12) == 0;
        c->expected[i * N + j] = A_AT(i, j) = has_entry ? (float)(1 + (bits >> 32) % 5) : 0;
        if (!has_entry) continue;
        c->rows[count] = i;
        c->cols[count] = j;
        c->values[count++] = A_AT(i, j);
    }
    TRY(GrB_Matrix_build_FP32(c->C, c->rows, c->cols, c->values, count, GrB_PLUS_FP32));
    TRY(GrB_Matrix_dup(&c->A, c->C));
    for (size_t j = 0; j < N; j++) TRY(GrB_Vector_setElement_FP32(c->u, c->x[j] = (float)(1 + j % 7), j));
    return compare(c, false);
}

static GrB_Info multiply_vector(Check *c) {
    FOR_CELLS (i, j) c->expected[i] += A_AT(i, j) * c->x[j];
    TRY(GrB_mxv(c->w, NULL, NULL, RING, c->A, c->u, c->desc));
    return compare(c, true);
}

static GrB_Info add_transpose(Check *c) {
    FOR_CELLS (i, j) c->expected[i * N + j] = A_AT(i, j) + A_AT(j, i);
    TRY(GrB_Matrix_eWiseAdd_BinaryOp(c->C, NULL, NULL, GrB_PLUS_FP32, c->A, c->A, GrB_DESC_T1));
    return compare(c, false);
}

static GrB_Info multiply_matrices(Check *c, GrB_Matrix mask) {
    FOR_CELLS (i, k)
        for (size_t j = 0; j < N && A_AT(i, k) != 0; j++)
            if (!mask || A_AT(i, j) != 0) c->expected[i * N + j] += A_AT(i, k) * A_AT(k, j);
    TRY(GrB_Descriptor_set(c->desc, GrB_OUTP, GrB_REPLACE));
    TRY(GrB_mxm(c->C, mask, NULL, RING, c->A, c->A, c->desc));
    return compare(c, false);
}

static GrB_Info square(Check *c) { return multiply_matrices(c, NULL); }
static GrB_Info square_masked(Check *c) { return multiply_matrices(c, c->A); }

/* Of a full vector and of one with gaps, long enough for several rounds; from the third time, fused. */
static GrB_Info sum_up(Check *c, int times) {
    GrB_free(&c->scratch);
    TRY(GrB_Vector_new(&c->scratch, GrB_FP32, LONG_VECTOR));
    for (int time = 0; time < 2 * times; time++) {
        float sum;
        float expected = 0;
        for (int i = 0; i < LONG_VECTOR; i++) expected += (float)(time % 2 == 0 || i % 8 > 2 ? i % 8 : 0);
        TRY(GrB_Vector_assign_FP32(c->scratch, NULL, NULL, 0, GrB_ALL, LONG_VECTOR, NULL));
        TRY(GrB_Vector_apply_IndexOp_INT32(c->scratch, NULL, NULL, GrB_ROWINDEX_INT32, c->scratch, 0, NULL));
        TRY(GrB_Vector_apply_BinaryOp2nd_INT32(c->scratch, NULL, NULL, GrB_BAND_INT32, c->scratch, 7, NULL));
        if (time % 2) TRY(GrB_Vector_select_FP32(c->scratch, NULL, NULL, GrB_VALUEGT_FP32, c->scratch, 2, NULL));
        TRY(GrB_Vector_reduce_FP32(&sum, NULL, GrB_PLUS_MONOID_FP32, c->scratch, NULL));
        c->is_right &= sum == expected;
    }
    return GrB_SUCCESS;
}

static GrB_Info reduce(Check *c) { return sum_up(c, 1); }
static GrB_Info fuse(Check *c) { return sum_up(c, 4); }

static GrB_Info push(Check *c) {
    GrB_free(&c->scratch);
    TRY(GrB_Vector_new(&c->scratch, GrB_FP32, N));
    for (size_t i = 0; i < N; i += 25) TRY(GrB_Vector_setElement_FP32(c->scratch, 2, i));
    FOR_CELLS (i, j) c->expected[j] += i % 25 == 0 && j % 25 ? 2 * A_AT(i, j) : 0;
    TRY(GrB_Descriptor_set(c->desc, GrB_OUTP, GrB_REPLACE));
    TRY(GrB_Descriptor_set(c->desc, GrB_MASK, GrB_COMP));
    TRY(GrB_vxm(c->w, c->scratch, NULL, RING, c->scratch, c->A, c->desc));
    return compare(c, true);
}

static GrB_Info search(Check *c) {
    FOR_CELLS (i, j) c->expected[j] = A_AT(i, j) != 0 ? 1 : c->expected[j];
    TRY(GrB_vxm(c->w, NULL, NULL, GxB_ANY_PAIR_FP32, c->u, c->A, c->desc));
    return compare(c, true);
}

static GrB_Info select_triangle(Check *c) {
    FOR_CELLS (i, j) c->expected[i * N + j] = j <= i ? A_AT(i, j) : 0;
    TRY(GrB_Matrix_select_INT64(c->C, NULL, NULL, GrB_TRIL, c->A, 0, NULL));
    return compare(c, false);
}

static GrB_Info permute(Check *c) {
    GrB_Index order[N];
    for (size_t i = 0; i < N; i++) order[i] = i * 7 % N;
    FOR_CELLS (i, j) c->expected[i * N + j] = A_AT(order[i], order[j]);
    TRY(GrB_Matrix_extract(c->C, NULL, NULL, c->A, order, N, order, N, NULL));
    return compare(c, false);
}

static GrB_Info multiply_dense(Check *c) {
    TRY(clgb_Matrix_set_format(c->A, CLGB_DENSE));
    TRY(multiply_vector(c));
    return clgb_Matrix_set_format(c->A, CLGB_AUTO);
}

static GrB_Info find_distances(Check *c) {
    c->expected[0] = 1;
    for (bool changed = true; changed;) {
        changed = false;
        FOR_CELLS (i, j) {
            const float through = c->expected[i] + A_AT(i, j);
            if (c->expected[i] == 0 || A_AT(i, j) == 0 || (c->expected[j] != 0 && c->expected[j] <= through)) continue;
            c->expected[j] = through;
            changed = true;
        }
    }
    TRY(GrB_Vector_clear(c->w));
    TRY(GrB_Vector_setElement_FP32(c->w, 1, 0));
    TRY(clgb_Vector_closure(c->w, GrB_MIN_PLUS_SEMIRING_FP32, c->A, NULL));
    return compare(c, true);
}

static const struct {
    const char *name;
    GrB_Info (*run)(Check *c);
    clgb_Method method;
} checks[] = {
    {"build", build, CLGB_CHOSEN},
    {"mxv", multiply_vector, CLGB_CHOSEN},
    {"reduce", reduce, CLGB_CHOSEN},
    {"transpose and eWiseAdd", add_transpose, CLGB_CHOSEN},
    {"masked mxm", square_masked, CLGB_MASKED_DOTS},
    {"mxm", square, CLGB_GUSTAVSON},
    /* The short check ends here. */
    {"mxm by sorting", square, CLGB_EXPAND_SORT_COMPRESS},
    {"mxv by diagonals", multiply_vector, CLGB_DIAGONALS},
    {"mxv by slices", multiply_vector, CLGB_SELL},
    {"mxv by sliced COO", multiply_vector, CLGB_SLICED_COO},
    {"mxv of a dense matrix", multiply_dense, CLGB_CHOSEN},
    {"masked vxm, pulled", push, CLGB_SEGMENTED},
    {"masked vxm, pushed", push, CLGB_SPMSPV},
    {"a step of a search", search, CLGB_DIRECTION_OPTIMISING},
    {"select", select_triangle, CLGB_CHOSEN},
    {"extract", permute, CLGB_CHOSEN},
    {"fused calls", fuse, CLGB_CHOSEN},
    {"closure", find_distances, CLGB_CHOSEN},
};
enum { SHORT_CHECKS = 6 };

static GrB_Info run_one(Check *c, size_t number) {
    c->is_right = true;
    memset(c->expected, 0, CELLS * sizeof *c->expected);
    GrB_free(&c->desc);
    TRY(GrB_Descriptor_new(&c->desc));
    TRY(GrB_Descriptor_set_INT32(c->desc, (int32_t)checks[number].method, CLGB_METHOD));
    return checks[number].run(c);
}

static GrB_Info run_all(Scope *scope, Check *c, bool thorough, CheckReport *report, const char **wrong) {
    float **const reals[] = {&c->a, &c->x, &c->expected, &c->values};
    for (size_t i = 0; i < sizeof reals / sizeof reals[0]; i++)
        if (!(*reals[i] = scope_array(scope, CELLS, sizeof(float)))) return GrB_OUT_OF_MEMORY;
    c->rows = scope_array(scope, (size_t)2 * CELLS, sizeof *c->rows);
    if (!c->rows) return GrB_OUT_OF_MEMORY;
    c->cols = c->rows + CELLS;
    TRY(GrB_Matrix_new(&c->C, GrB_FP32, N, N));
    TRY(GrB_Vector_new(&c->u, GrB_FP32, N));
    TRY(GrB_Vector_new(&c->w, GrB_FP32, N));
    for (size_t number = 0; number < (thorough ? sizeof checks / sizeof checks[0] : SHORT_CHECKS); number++) {
        const GrB_Info info = run_one(c, number);
        if (!thorough || !c->A) TRY(info);
        const char *problem = info != GrB_SUCCESS ? clgb_last_error() : c->is_right ? NULL : "WRONG";
        if (report) report(checks[number].name, problem);
        if (problem && !*wrong) *wrong = checks[number].name;
        if (problem && !thorough) break;
    }
    return GrB_SUCCESS;
}

GrB_Info run_self_check(bool thorough, CheckReport *report, const char **wrong) {
    Check c = {0};
    OPEN_SCOPE(NULL);
    *wrong = NULL;
    const GrB_Info info = run_all(&scope, &c, thorough, report, wrong);
    GrB_free(&c.A);
    GrB_free(&c.C);
    GrB_free(&c.u);
    GrB_free(&c.w);
    GrB_free(&c.scratch);
    GrB_free(&c.desc);
    return scope_close(&scope, info);
}
