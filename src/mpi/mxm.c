/* A product of matrices, in a stage for each rank. A stage fetches the rows of B that this rank needs from one other,
 * so however the matrix is connected, no rank holds more than two blocks of it. */
#include "mpi/matrix.h"

typedef struct {
    clgb_DMatrix B;
    GrB_Matrix C, mask, left, right; /* blocks */
    Places needed;                   /* the columns of `left` */
    GrB_Semiring semiring;
    GrB_BinaryOp add;
    GrB_Descriptor desc;
} Stages;

static GrB_Info new_fetched_rows(Workspace *w, const Stages *s, int step, GrB_Matrix *fetched) {
    const clgb_Team team = s->B->team;
    const int owner = (team->rank + step) % team->size;
    const GrB_Index begin = count_below(s->needed.listed, s->needed.length, s->B->row_starts[owner]);
    const GrB_Index end = count_below(s->needed.listed, s->needed.length, s->B->row_starts[owner + 1]);
    Shuffle request;
    Shuffle reply;
    void *asked;
    GrB_Matrix served;
    Tuples t;
    TRY(plan_delivery(w, team, owner, end - begin, &request));
    TRY(shuffle(w, request, s->needed.listed + begin, sizeof(GrB_Index), &asked));
    TRY(new_matrix_of_size(w, s->B->type, received_count(request), s->B->ncols, &served));
    TRY(GrB_Matrix_extract(served, NULL, NULL, s->right, asked, received_count(request), GrB_ALL, s->B->ncols, NULL));
    TRY(new_tuples_of(w, served, &t));
    TRY(GrB_Matrix_clear(served));
    t.nrows = s->B->nrows;
    for (GrB_Index k = 0; k < t.count; k++) t.rows[k] = ((const GrB_Index *)asked)[t.rows[k]];
    TRY(plan_delivery(w, team, (team->rank + team->size - step) % team->size, t.count, &reply));
    TRY(shuffle_tuples(w, reply, &t));
    return new_matrix_of(w, &t, NULL, fetched);
}

static GrB_Info run_stage(Workspace *w, const Stages *s, int step) {
    GrB_Matrix rows = s->right;
    GrB_Index count = 1;
    if (step > 0) TRY(new_fetched_rows(w, s, step, &rows));
    if (step > 0) TRY(GrB_Matrix_nvals(&count, rows));
    return count ? GrB_mxm(s->C, s->mask, step ? s->add : NULL, s->semiring, s->left, rows, s->desc) : GrB_SUCCESS;
}

static GrB_Info transpose_if_asked(Workspace *w, GrB_Descriptor desc, GrB_Field input, clgb_DMatrix *A) {
    const clgb_DMatrix given = *A;
    int32_t transposition = GrB_DEFAULT;
    if (desc) TRY(GrB_get(desc, &transposition, input));
    return transposition == GrB_TRAN ? hold_spread(w, clgb_DMatrix_transpose(A, given), A) : GrB_SUCCESS;
}

static GrB_Info mxm(Workspace *w, clgb_DMatrix *C, clgb_DMatrix mask, GrB_Semiring semiring, clgb_DMatrix A,
                    clgb_DMatrix B, GrB_Descriptor desc) {
    Stages s = {.semiring = semiring};
    int32_t masking = GrB_DEFAULT;
    GrB_Monoid monoid;
    GrB_Type type;
    REQUIRE(w, B, "a matrix");
    if (B->team != A->team) return clgb_fail(GrB_INVALID_VALUE, "%s: the matrices belong to two teams", w->call);
    TRY(GxB_Semiring_add(&monoid, semiring));
    TRY(monoid_parts(monoid, &s.add, &type));
    if (desc) TRY(GrB_get(desc, &masking, GrB_MASK_FIELD));
    TRY(new_descriptor(w, &s.desc));
    TRY(GrB_set(s.desc, masking, GrB_MASK_FIELD));
    TRY(transpose_if_asked(w, desc, GrB_INP0_FIELD, &A));
    TRY(transpose_if_asked(w, desc, GrB_INP1_FIELD, &B));
    s.B = B;
    TRY(new_block(w, A, &s.left));
    TRY(new_block(w, B, &s.right));
    if (mask) TRY(new_block_like(w, mask, A, &s.mask));
    if (A->team->size > 1) TRY(new_used_columns(w, s.left, &s.needed));
    TRY(new_matrix_of_size(w, type, A->nrows, B->ncols, &s.C));
    for (int step = 0; step < A->team->size; step++) TRY_NESTED(w, run_stage(&inner, &s, step));
    return matrix_from_block(A->team, s.C, A->row_starts, B->col_starts, C);
}

GrB_Info clgb_DMatrix_mxm(clgb_DMatrix *C, clgb_DMatrix mask, GrB_Semiring semiring, clgb_DMatrix A, clgb_DMatrix B,
                          GrB_Descriptor desc) {
    RETURN_MATRIX(C, TEAM_OF(A), mxm(&w, C, mask, semiring, A, B, desc));
}
