/* The operations that are one ordinary call on each rank's block. */
#include "mpi/matrix.h"

typedef GrB_Info Merge(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A, GrB_Matrix B,
                       GrB_Descriptor desc);

static GrB_Info merge(Workspace *w, clgb_DMatrix *C, Merge *call, GrB_BinaryOp op, clgb_DMatrix A, clgb_DMatrix B) {
    GrB_Type type;
    GrB_Matrix left;
    GrB_Matrix right;
    GrB_Matrix result;
    TRY(GxB_BinaryOp_ztype(&type, op));
    TRY(new_block(w, A, &left));
    TRY(new_block_like(w, B, A, &right));
    TRY(new_matrix_of_size(w, type, A->nrows, A->ncols, &result));
    TRY(call(result, NULL, NULL, op, left, right, NULL));
    return matrix_from_block(A->team, result, A->row_starts, A->col_starts, C);
}

static GrB_Info apply(Workspace *w, clgb_DMatrix *C, GrB_UnaryOp op, clgb_DMatrix A) {
    GrB_Type type;
    GrB_Matrix block;
    GrB_Matrix result;
    TRY(GxB_UnaryOp_ztype(&type, op));
    TRY(new_block(w, A, &block));
    TRY(new_matrix_of_size(w, type, A->nrows, A->ncols, &result));
    TRY(GrB_Matrix_apply(result, NULL, NULL, op, block, NULL));
    return matrix_from_block(A->team, result, A->row_starts, A->col_starts, C);
}

static GrB_Info select_entries(Workspace *w, clgb_DMatrix *C, GrB_IndexUnaryOp op, clgb_DMatrix A, GrB_Scalar s) {
    GrB_Matrix block;
    TRY(new_block(w, A, &block));
    TRY(GrB_Matrix_select_Scalar(block, NULL, NULL, op, block, s, NULL));
    return matrix_from_block(A->team, block, A->row_starts, A->col_starts, C);
}

static GrB_Info transpose(Workspace *w, clgb_DMatrix *C, clgb_DMatrix A) {
    GrB_Matrix block;
    GrB_Matrix part;
    TRY(new_block(w, A, &block));
    TRY(new_matrix_of_size(w, A->type, A->ncols, A->nrows, &part));
    TRY(GrB_transpose(part, NULL, NULL, block, NULL));
    if (A->team->size > 1) TRY(new_dealt_block(w, A->team, part, A->col_starts, &part));
    return matrix_from_block(A->team, part, A->col_starts, A->row_starts, C);
}

GrB_Info clgb_DMatrix_eWiseAdd(clgb_DMatrix *C, GrB_BinaryOp op, clgb_DMatrix A, clgb_DMatrix B) {
    RETURN_MATRIX(C, TEAM_OF(A), merge(&w, C, GrB_Matrix_eWiseAdd_BinaryOp, op, A, B));
}

GrB_Info clgb_DMatrix_eWiseMult(clgb_DMatrix *C, GrB_BinaryOp op, clgb_DMatrix A, clgb_DMatrix B) {
    RETURN_MATRIX(C, TEAM_OF(A), merge(&w, C, GrB_Matrix_eWiseMult_BinaryOp, op, A, B));
}

GrB_Info clgb_DMatrix_apply(clgb_DMatrix *C, GrB_UnaryOp op, clgb_DMatrix A) {
    RETURN_MATRIX(C, TEAM_OF(A), apply(&w, C, op, A));
}

GrB_Info clgb_DMatrix_select(clgb_DMatrix *C, GrB_IndexUnaryOp op, clgb_DMatrix A, GrB_Scalar s) {
    RETURN_MATRIX(C, TEAM_OF(A), select_entries(&w, C, op, A, s));
}

GrB_Info clgb_DMatrix_transpose(clgb_DMatrix *C, clgb_DMatrix A) { RETURN_MATRIX(C, TEAM_OF(A), transpose(&w, C, A)); }
