/* A rank keeps its rows in one of two forms. Its **block** has the whole matrix's dimensions, so that ordinary calls
 * see true positions. The first product cuts that into two **pieces**: the columns of the rank's own part of a vector,
 * and those of its ghosts. */
#pragma once

#include "mpi/halo.h"

typedef struct {
    GrB_Matrix M;
    Places rows, cols;
} Piece;

struct clgb_DMatrix_opaque {
    clgb_Team team;
    GrB_Type type;
    GrB_Index nrows, ncols, nvals;
    GrB_Index *row_starts, *col_starts;
    GrB_Matrix block; /* NULL once it is cut */
    Piece inner, outer;
    Halo *halo;
    Workspace plan; /* which holds those three */
};

#define TEAM_OF(A) ((A) ? (A)->team : NULL)
/* The body of a public function that makes a matrix. */
#define RETURN_MATRIX(C, team, steps)                                                                                  \
    if (C) *(C) = NULL;                                                                                                \
    RETURN_AGREED(team, (C) ? (steps) : clgb_fail(GrB_NULL_POINTER, "%s: the output is NULL", __func__),               \
                  clgb_DMatrix_free(C))

static inline Places own_places(clgb_Team team, const GrB_Index *starts) {
    return range_of(starts[team->rank], starts[team->rank + 1]);
}

/* `block` has only this rank's rows. A square matrix takes no notice of `col_starts`. The caller frees the result, even
 * after a failure. */
GrB_Info matrix_from_block(clgb_Team team, GrB_Matrix block, const GrB_Index *row_starts, const GrB_Index *col_starts,
                           clgb_DMatrix *A);
/* The same for tuples of any rows, in any order. */
GrB_Info matrix_from_tuples(Workspace *w, clgb_Team team, Tuples t, GrB_BinaryOp dup, clgb_DMatrix *A);
/* Hands the matrix that `made` has made to the workspace, and passes that result through. */
GrB_Info hold_spread(Workspace *w, GrB_Info made, const clgb_DMatrix *A);

GrB_Info new_block(Workspace *w, clgb_DMatrix A, GrB_Matrix *block);
/* The block that this rank would have, were B divided as A is. */
GrB_Info new_block_like(Workspace *w, clgb_DMatrix B, clgb_DMatrix A, GrB_Matrix *block);
/* Sends the entries of an ordinary matrix to the owners of their rows. */
GrB_Info new_dealt_block(Workspace *w, clgb_Team team, GrB_Matrix part, const GrB_Index *row_starts, GrB_Matrix *block);

/* Makes the pieces and the halo, if they are not there. */
GrB_Info cut_into_pieces(Workspace *w, clgb_DMatrix A);
GrB_Info place_piece(GrB_Matrix block, const Piece *piece);
/* A sparse vector of the whole length, with the entries of this rank's part and of its ghosts. */
GrB_Info new_neighbourhood(Workspace *w, clgb_DMatrix A, GrB_Vector part, GrB_Vector *whole);
