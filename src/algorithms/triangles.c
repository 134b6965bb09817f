/* Triangle counts and clustering coefficients, as masked products. Each edge is turned towards its end of higher
 * degree, which leaves even a hub with a short row, and finds each triangle once. */
#include "steps.h"

typedef struct {
    GrB_Matrix both_ways, upwards; /* each holds the number of edges between two vertices */
    GrB_Vector degrees;
} Oriented;

static GrB_Info orient(Workspace *w, Oriented *g) {
    GrB_Vector order;
    GrB_Matrix column;
    GrB_Matrix rises;
    TRY(new_simple(w, &g->both_ways));
    TRY(new_degrees(w, GrB_INT64, g->both_ways, &g->degrees));

    /* order(i) = degree(i) * n + i */
    TRY(new_vector(w, GrB_INT64, &order));
    TRY(GrB_apply(order, NULL, NULL, GrB_TIMES_INT64, g->degrees, w->n, NULL));
    TRY(GrB_apply(order, NULL, GrB_PLUS_INT64, GrB_ROWINDEX_INT64, order, 0, NULL));

    /* rises<both_ways> = order < order'; upwards<rises> = both_ways */
    TRY(new_matrix(w, GrB_INT64, 1, &column));
    TRY(new_matrix(w, GrB_BOOL, w->n, &rises));
    TRY(new_matrix(w, GrB_UINT8, w->n, &g->upwards));
    TRY(GrB_Col_assign(column, NULL, NULL, order, GrB_ALL, w->n, 0, NULL));
    TRY(GrB_mxm(rises, g->both_ways, NULL, GxB_LOR_LT_INT64, column, column, GrB_DESC_ST1));
    TRY(GrB_assign(g->upwards, rises, NULL, g->both_ways, GrB_ALL, w->n, GrB_ALL, w->n, NULL));
    TRY(clgb_Progress_step(1, 2));
    return GrB_Matrix_clear(rises);
}

static GrB_Info triangles(Workspace *w, uint64_t *count) {
    Oriented g;
    GrB_Matrix closed;
    TRY(orient(w, &g));
    TRY(GrB_Matrix_clear(g.both_ways));
    /* closed<upwards> = upwards +.pair upwards' */
    TRY(new_matrix(w, GrB_INT32, w->n, &closed));
    TRY(GrB_mxm(closed, g.upwards, NULL, GxB_PLUS_PAIR_INT32, g.upwards, g.upwards, GrB_DESC_ST1));
    return GrB_reduce(count, NULL, GrB_PLUS_MONOID_UINT64, closed, NULL);
}

static GrB_Info lcc(Workspace *w, GrB_Vector *result) {
    Oriented g;
    GrB_Matrix closed;
    GrB_Vector links;
    GrB_Vector pairs;
    GrB_Vector coefficients;
    TRY(orient(w, &g));
    /* closed(v, u) is the number of edges between v's neighbour u and those of v's neighbours that are above u. */
    TRY(new_matrix(w, GrB_INT32, w->n, &closed));
    TRY(new_vector(w, GrB_INT64, &links));
    TRY(GrB_mxm(closed, g.both_ways, NULL, GxB_PLUS_SECOND_INT32, g.both_ways, g.upwards, GrB_DESC_ST1));
    TRY(GrB_reduce(links, NULL, NULL, GrB_PLUS_MONOID_INT64, closed, NULL));

    /* coefficients = links ./ (degrees .* (degrees - 1)), and 0 where there are no links */
    TRY(new_vector(w, GrB_INT64, &pairs));
    TRY(GrB_apply(pairs, NULL, NULL, GrB_MINUS_INT64, g.degrees, 1, NULL));
    TRY(GrB_eWiseMult(pairs, NULL, NULL, GrB_TIMES_INT64, pairs, g.degrees, NULL));
    TRY(new_filled(w, REAL(w, GrB_), 0, &coefficients));
    TRY(GrB_eWiseMult(coefficients, NULL, REAL(w, GrB_SECOND_), REAL(w, GrB_DIV_), links, pairs, NULL));
    return GrB_Vector_dup(result, coefficients);
}

GrB_Info clgb_triangles(uint64_t *count, GrB_Matrix A) { RETURN_IN_WORKSPACE(count, A, triangles(&w, count)); }

GrB_Info clgb_lcc(GrB_Vector *coefficients, GrB_Matrix A) {
    RETURN_IN_WORKSPACE(coefficients, A, lcc(&w, coefficients));
}
