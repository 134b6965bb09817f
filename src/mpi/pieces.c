/* The form of a rank's rows that products use. */
#include "mpi/matrix.h"

#include <string.h>

GrB_Info place_piece(GrB_Matrix block, const Piece *piece) {
    return GrB_Matrix_assign(block, NULL, NULL, piece->M, PLACES(piece->rows), PLACES(piece->cols), NULL);
}

static GrB_Info new_piece(Workspace *w, clgb_DMatrix A, Places cols, Piece *piece) {
    *piece = (Piece){NULL, own_places(A->team, A->row_starts), cols};
    TRY(new_matrix_of_size(w, A->type, piece->rows.length, cols.length, &piece->M));
    return GrB_Matrix_extract(piece->M, NULL, NULL, A->block, PLACES(piece->rows), PLACES(cols), NULL);
}

static GrB_Info list_ghosts(Workspace *w, clgb_DMatrix A, Places *ghosts) {
    const Places own = own_places(A->team, A->col_starts);
    Places used;
    TRY(new_used_columns(w, A->block, &used));
    const GrB_Index before = count_below(used.listed, used.length, own.range[0]);
    const GrB_Index after = count_below(used.listed, used.length, own.range[0] + own.length);
    GrB_Index *listed = new_array(&A->plan, before + used.length - after, sizeof *listed);
    if (!listed) return GrB_OUT_OF_MEMORY;
    memcpy(listed, used.listed, before * sizeof *listed);
    memcpy(listed + before, used.listed + after, (used.length - after) * sizeof *listed);
    *ghosts = (Places){.length = before + used.length - after, .listed = listed};
    return GrB_SUCCESS;
}

static GrB_Info make_plan(Workspace *w, clgb_DMatrix A) {
    Places ghosts = {0};
    TRY_NESTED(w, list_ghosts(&inner, A, &ghosts));
    TRY(new_piece(&A->plan, A, own_places(A->team, A->col_starts), &A->inner));
    TRY(new_piece(&A->plan, A, ghosts, &A->outer));
    return new_halo(&A->plan, A->team, A->col_starts, ghosts, &A->halo);
}

/* All ranks keep the plan, or none does. */
GrB_Info cut_into_pieces(Workspace *w, clgb_DMatrix A) {
    if (!A->block) return GrB_SUCCESS;
    A->plan.call = w->call;
    clgb_Team_begin(A->team);
    GrB_Info info = make_plan(w, A);
    info = clgb_Team_end(A->team, info == GrB_SUCCESS ? agree(A->team) : info);
    return info == GrB_SUCCESS ? GrB_free(&A->block) : workspace_close(&A->plan, info);
}

GrB_Info new_neighbourhood(Workspace *w, clgb_DMatrix A, GrB_Vector part, GrB_Vector *whole) {
    GrB_Type type;
    GrB_Vector ghosts;
    TRY(cut_into_pieces(w, A));
    TRY(halo_pull(w, A->halo, part, (Meanwhile){0}, &ghosts));
    TRY(GxB_Vector_type(&type, part));
    TRY(new_vector_of_size(w, type, A->ncols, whole));
    TRY(place_vector(*whole, part, A->inner.cols));
    return place_vector(*whole, ghosts, A->outer.cols);
}
