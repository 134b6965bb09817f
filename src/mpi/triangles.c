/* As on one device, each edge is turned towards its end of higher degree, and a masked product closes the wedges. */
#include "algorithms/steps.h"
#include "mpi/matrix.h"

static GrB_Info make_simple(Workspace *w, clgb_DMatrix A, clgb_DMatrix *S) {
    GrB_Matrix part;
    TRY(new_simple(w, &part));
    return clgb_DMatrix_from_parts(S, part, GrB_MAX_UINT8, A->team);
}

/* order(i) = degree(i) * n + i */
static GrB_Info turn_upwards(Workspace *w, clgb_DMatrix A, clgb_DMatrix *U) {
    clgb_DMatrix S = NULL;
    GrB_Vector order;
    GrB_Vector nearby;
    GrB_Matrix block;
    GrB_Matrix rises;
    TRY_NESTED(w, hold_spread(w, make_simple(&inner, A, &S), &S));
    const Places own = own_places(S->team, S->row_starts);
    TRY(new_vector_of_size(w, GrB_INT64, own.length, &order));
    TRY(GrB_assign(order, NULL, NULL, (int64_t)w->n, GrB_ALL, own.length, NULL));
    TRY(clgb_DMatrix_mxv(order, NULL, NULL, GxB_PLUS_SECOND_INT64, S, order, NULL));
    TRY(GrB_apply(order, NULL, GrB_PLUS_INT64, GrB_ROWINDEX_INT64, order, (int64_t)own.range[0], NULL));
    TRY(new_neighbourhood(w, S, order, &nearby));
    TRY(new_block(w, S, &block));
    TRY(new_matrix(w, GrB_BOOL, w->n, &rises));
    TRY(keep_by_labels(w, rises, block, GxB_LOR_LT_INT64, nearby));
    return clgb_DMatrix_from_parts(U, rises, NULL, A->team);
}

static GrB_Info triangles(Workspace *w, uint64_t *count, clgb_DMatrix A) {
    clgb_DMatrix U = NULL;
    clgb_DMatrix closed = NULL;
    GrB_Scalar sum;
    REQUIRE(w, count, "the output");
    *count = 0;
    TRY(check_graph(w, A->nrows, A->ncols));
    TRY(new_block(w, A, &w->A));
    if (A->team->size == 1) return clgb_triangles(count, w->A);
    TRY_NESTED(w, hold_spread(w, turn_upwards(&inner, A, &U), &U));
    TRY(hold_spread(w, clgb_DMatrix_mxm(&closed, U, GxB_PLUS_PAIR_INT32, U, U, GrB_DESC_S), &closed));
    TRY(new_scalar(w, GrB_UINT64, &sum));
    TRY(GrB_Scalar_setElement(sum, 0));
    TRY(clgb_DMatrix_reduce(sum, GrB_PLUS_UINT64, GrB_PLUS_MONOID_UINT64, closed));
    return GrB_Scalar_extractElement(count, sum);
}

GrB_Info clgb_DGraph_triangles(uint64_t *count, clgb_DMatrix A) {
    RETURN_AGREED(TEAM_OF(A), triangles(&w, count, A), 0);
}
