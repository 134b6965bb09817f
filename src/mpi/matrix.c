#include "mpi/matrix.h"

#include <stdlib.h>
#include <string.h>

GrB_Info clgb_DMatrix_free(clgb_DMatrix *A) {
    if (!A || !*A) return GrB_SUCCESS;
    workspace_close(&(*A)->plan, GrB_SUCCESS);
    GrB_free(&(*A)->block);
    free(*A);
    *A = NULL;
    return GrB_SUCCESS;
}

static void release_matrix(void *object) { clgb_DMatrix_free(&(clgb_DMatrix){object}); }

GrB_Info hold_spread(Workspace *w, GrB_Info made, const clgb_DMatrix *A) {
    const GrB_Info held = *A ? hold_other(w, *A, release_matrix) : GrB_SUCCESS;
    return made != GrB_SUCCESS ? made : held;
}

GrB_Info matrix_from_block(clgb_Team team, GrB_Matrix block, const GrB_Index *row_starts, const GrB_Index *col_starts,
                           clgb_DMatrix *result) {
    const size_t count = (size_t)team->size + 1;
    const clgb_DMatrix A = *result = calloc(1, sizeof *A + 2 * count * sizeof *row_starts);
    if (!A) return clgb_fail(GrB_OUT_OF_MEMORY, "the host is out of memory");
    A->team = team;
    TRY(GxB_Matrix_type(&A->type, block));
    TRY(GrB_Matrix_nrows(&A->nrows, block));
    TRY(GrB_Matrix_ncols(&A->ncols, block));
    TRY(GrB_Matrix_nvals(&A->nvals, block));
    A->row_starts = memcpy(A + 1, row_starts, count * sizeof *row_starts);
    A->col_starts =
        memcpy(A->row_starts + count, A->nrows == A->ncols ? row_starts : col_starts, count * sizeof *col_starts);
    TRY(GrB_Matrix_dup(&A->block, block));
    return combine(team, MPI_SUM, &A->nvals, 1);
}

static GrB_Info deal(Workspace *w, clgb_Team team, Tuples t, const GrB_Index *row_starts, GrB_BinaryOp dup,
                     GrB_Matrix *block) {
    Shuffle s;
    TRY(plan_shuffle(w, team, t.rows, t.count, row_starts, &s));
    if (team->size > 1) TRY(shuffle_tuples(w, s, &t));
    return new_matrix_of(w, &t, dup, block);
}

GrB_Info new_dealt_block(Workspace *w, clgb_Team team, GrB_Matrix part, const GrB_Index *row_starts,
                         GrB_Matrix *block) {
    Tuples t;
    TRY(new_tuples_of(w, part, &t));
    return deal(w, team, t, row_starts, NULL, block);
}

static GrB_Info sort_by_row(Workspace *w, Tuples *t, GrB_BinaryOp dup) {
    GrB_Matrix sorted;
    GrB_Index k = 1;
    while (k < t->count && t->rows[k - 1] <= t->rows[k]) k++;
    if (k >= t->count) return GrB_SUCCESS;
    TRY(new_matrix_of(w, t, dup, &sorted));
    let_go(w, t->rows), let_go(w, t->cols), let_go(w, t->values);
    TRY(new_tuples_of(w, sorted, t));
    let_go(w, sorted);
    return GrB_SUCCESS;
}

static GrB_Info check_alike(const Workspace *w, clgb_Team team, const Tuples *t) {
    const uint64_t own[] = {t->nrows, t->ncols, size_of(t->type)};
    uint64_t most[] = {own[0], own[1], own[2]};
    TRY(combine(team, MPI_MAX, most, 3));
    if (memcmp(own, most, sizeof own) == 0) return GrB_SUCCESS;
    return clgb_fail(GrB_DIMENSION_MISMATCH,
                     "%s: the ranks differ in the matrix's dimensions or type; this one has %" PRIu64 " x %" PRIu64,
                     w->call, t->nrows, t->ncols);
}

GrB_Info matrix_from_tuples(Workspace *w, clgb_Team team, Tuples t, GrB_BinaryOp dup, clgb_DMatrix *A) {
    GrB_Index *row_starts;
    GrB_Index *col_starts;
    GrB_Matrix block;
    TRY(check_alike(w, team, &t));
    TRY(sort_by_row(w, &t, dup));
    TRY(new_balanced_starts(w, team, t.rows, t.count, t.nrows, &row_starts));
    TRY(new_balanced_starts(w, team, NULL, 0, t.ncols, &col_starts));
    TRY(deal(w, team, t, row_starts, dup, &block));
    return matrix_from_block(team, block, row_starts, col_starts, A);
}

static GrB_Info build(Workspace *w, clgb_DMatrix *A, Tuples t, GrB_BinaryOp dup, clgb_Team team) {
    REQUIRE(w, t.type, "the type");
    REQUIRE(w, t.count == 0 || (t.rows && t.cols && t.values), "an array");
    return matrix_from_tuples(w, team, t, dup, A);
}

GrB_Info clgb_DMatrix_build(clgb_DMatrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index *rows,
                            const GrB_Index *cols, const void *values, GrB_Index count, GrB_BinaryOp dup,
                            clgb_Team team) {
    const Tuples given = {type, nrows, ncols, count, (GrB_Index *)rows, (GrB_Index *)cols, (void *)values};
    RETURN_MATRIX(A, team, build(&w, A, given, dup, team));
}

static GrB_Info from_parts(Workspace *w, clgb_DMatrix *A, GrB_Matrix part, GrB_BinaryOp dup, clgb_Team team) {
    Tuples t;
    TRY(new_tuples_of(w, part, &t));
    return matrix_from_tuples(w, team, t, dup, A);
}

GrB_Info clgb_DMatrix_from_parts(clgb_DMatrix *A, GrB_Matrix part, GrB_BinaryOp dup, clgb_Team team) {
    RETURN_MATRIX(A, team, from_parts(&w, A, part, dup, team));
}

GrB_Info clgb_DMatrix_part(GrB_Matrix *part, clgb_DMatrix A) {
    if (!part || !A) return clgb_fail(GrB_NULL_POINTER, "%s: an argument is NULL", __func__);
    if (A->block || A->team->size == 1) return GrB_Matrix_dup(part, A->block ? A->block : A->inner.M);
    TRY(GrB_Matrix_new(part, A->type, A->nrows, A->ncols));
    GrB_Info info = place_piece(*part, &A->inner);
    if (info == GrB_SUCCESS) info = place_piece(*part, &A->outer);
    if (info != GrB_SUCCESS) GrB_free(part);
    return info;
}

GrB_Info new_block(Workspace *w, clgb_DMatrix A, GrB_Matrix *block) {
    TRY(clgb_DMatrix_part(block, A));
    return hold_matrix(w, *block);
}

GrB_Info new_block_like(Workspace *w, clgb_DMatrix B, clgb_DMatrix A, GrB_Matrix *block) {
    REQUIRE(w, B, "a matrix");
    if (B->team != A->team) return clgb_fail(GrB_INVALID_VALUE, "%s: the matrices belong to two teams", w->call);
    TRY(new_block(w, B, block));
    if (memcmp(A->row_starts, B->row_starts, (size_t)A->team->size * sizeof *A->row_starts) == 0) return GrB_SUCCESS;
    return new_dealt_block(w, A->team, *block, A->row_starts, block);
}

GrB_Info clgb_DMatrix_describe(clgb_DMatrixInfo *info, clgb_DMatrix A) {
    if (!info || !A) return clgb_fail(GrB_NULL_POINTER, "%s: an argument is NULL", __func__);
    const Places rows = own_places(A->team, A->row_starts);
    const Places cols = own_places(A->team, A->col_starts);
    *info = (clgb_DMatrixInfo){A->type,       A->nrows,    A->ncols,      A->nvals,
                               rows.range[0], rows.length, cols.range[0], cols.length};
    return GrB_SUCCESS;
}
