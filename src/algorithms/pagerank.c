/* Ranks sum to 1, so whatever does not arrive along edges, by damping or from vertices with none, is spread out again.
 * That sum stays on the device: an iteration reads nothing back, unless it has a tolerance to meet. */
#include "iteration.h"

#include <math.h>

/* The part of its rank that a vertex sends along each edge, or each unit of weight. */
static GrB_Info set_shares(Workspace *w, double damping, bool is_weighted, GrB_Vector shares) {
    GrB_Matrix rows;
    GrB_Vector degrees;
    TRY(own_rows(w, &rows));
    if (is_weighted) {
        TRY(new_vector(w, REAL(w, GrB_), &degrees));
        TRY(GrB_reduce(degrees, NULL, NULL, REAL(w, GrB_PLUS_MONOID_), rows, NULL));
        TRY(GrB_select(degrees, NULL, NULL, REAL(w, GrB_VALUEGT_), degrees, 0, NULL));
    } else {
        TRY(new_degrees(w, REAL(w, GrB_), rows, &degrees));
    }
    TRY(GrB_apply(degrees, NULL, NULL, REAL(w, GrB_DIV_), damping, degrees, NULL));
    return GrB_eWiseAdd(shares, NULL, NULL, REAL(w, GrB_PLUS_), shares, degrees, NULL);
}

/* The personal values as shares of their sum, for every vertex. */
static GrB_Info new_landing(Workspace *w, GrB_Vector personal, GrB_Vector *landing) {
    double sum;
    double least;
    TRY(new_filled(w, REAL(w, GrB_), 0, landing));
    TRY(GrB_assign(*landing, NULL, REAL(w, GrB_SECOND_), personal, GrB_ALL, w->n, NULL));
    TRY(read_reduced(w, &sum, REAL(w, GrB_PLUS_MONOID_), *landing));
    TRY(read_reduced(w, &least, REAL(w, GrB_MIN_MONOID_), *landing));
    if (least < 0 || sum == 0 || !isfinite(sum))
        return clgb_fail(GrB_INVALID_VALUE, "%s: the personal values must be finite, 0 or more, and not all 0",
                         w->call);
    return GrB_apply(*landing, NULL, NULL, REAL(w, GrB_DIV_), *landing, sum, NULL);
}

GrB_Info pagerank(Workspace *w, GrB_Vector *result, double damping, GrB_Vector personal, clgb_Iteration *options,
                  bool tells_change) {
    const GrB_Type real = REAL(w, GrB_);
    Iterating it;
    GrB_Scalar rest;
    GrB_Vector shares;
    GrB_Vector landing = NULL;
    GrB_Vector ranks;
    GrB_Vector flow;
    if (!(damping >= 0 && damping <= 1))
        return clgb_fail(GrB_INVALID_VALUE, "%s: the damping is %g, and must be from 0 to 1", w->call, damping);
    TRY(begin_iterating(w, options, &it));
    if (!tells_change) it.before = NULL;
    TRY(new_scalar(w, real, &rest));
    TRY(new_filled(w, real, 0, &shares));
    TRY_NESTED(w, set_shares(&inner, damping, options->is_weighted, shares));
    if (personal) TRY(new_landing(w, personal, &landing));
    TRY(new_filled(w, real, 1 / (double)w->total, &ranks));
    TRY(new_vector(w, real, &flow));

    while (goes_on(&it)) {
        /* flow = (ranks .* shares) * A */
        TRY(begin_iteration(w, &it, ranks));
        TRY(GrB_eWiseMult(flow, NULL, NULL, REAL(w, GrB_TIMES_), ranks, shares, NULL));
        TRY(follow_edges(w, flow, NULL, it.step, flow, it.desc));
        /* ranks = (1 - sum(flow)) * landing + flow. Until that last sum, one stored value serves every vertex. */
        TRY(GrB_Scalar_setElement(rest, 1));
        TRY(reduce_all(w, rest, REAL(w, GrB_MINUS_), REAL(w, GrB_PLUS_MONOID_), flow));
        TRY(GrB_assign(ranks, NULL, NULL, rest, GrB_ALL, w->n, NULL));
        TRY(GrB_apply(ranks, NULL, NULL, REAL(w, GrB_MAX_), ranks, 0, NULL)); /* rounding may take the sum over 1 */
        TRY(landing ? GrB_eWiseMult(ranks, NULL, NULL, REAL(w, GrB_TIMES_), ranks, landing, NULL)
                    : GrB_apply(ranks, NULL, NULL, REAL(w, GrB_DIV_), ranks, w->total, NULL));
        TRY(GrB_eWiseAdd(ranks, NULL, NULL, REAL(w, GrB_PLUS_), ranks, flow, NULL));
        TRY(end_iteration(w, &it, ranks));
    }
    return GrB_Vector_dup(result, ranks);
}
