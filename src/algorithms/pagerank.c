/* Ranks sum to 1, so whatever does not arrive along edges, by damping or from vertices with none, is spread evenly.
 * That sum stays on the device: an iteration reads nothing back. */
#include "steps.h"

/* The part of its rank that a vertex sends along each edge. */
static GrB_Info new_shares(Workspace *w, double damping, GrB_Vector *shares) {
    GrB_Vector degrees;
    TRY(new_degrees(w, REAL(w, GrB_), w->A, &degrees));
    TRY(new_filled(w, REAL(w, GrB_), 0, shares));
    return GrB_apply(*shares, NULL, REAL(w, GrB_SECOND_), REAL(w, GrB_DIV_), damping, degrees, NULL);
}

static GrB_Info pagerank(Workspace *w, GrB_Vector *result, double damping, int32_t iterations) {
    const GrB_Type real = REAL(w, GrB_);
    GrB_Vector shares;
    GrB_Vector ranks;
    GrB_Vector flow;
    if (!(damping >= 0 && damping <= 1))
        return clgb_fail(GrB_INVALID_VALUE, "%s: the damping is %g, and must be from 0 to 1", w->call, damping);
    TRY(check_iterations(w, iterations));
    TRY(GrB_Descriptor_new(&w->desc));
    TRY(GrB_Scalar_new(&w->scalar, real));
    TRY(new_shares(w, damping, &shares));
    TRY(new_filled(w, real, 1 / (double)w->n, &ranks));
    TRY(new_vector(w, real, &flow));

    for (int32_t done = 0; done < iterations; done++) {
        /* flow = (ranks .* shares) +.first A */
        TRY(GrB_set(w->desc, iterations - done - 1, CLGB_PRODUCTS_AHEAD));
        TRY(GrB_eWiseMult(flow, NULL, NULL, REAL(w, GrB_TIMES_), ranks, shares, NULL));
        TRY(GrB_vxm(flow, NULL, NULL, REAL(w, GxB_PLUS_FIRST_), flow, w->A, w->desc));
        /* ranks = (1 - sum(flow)) / n + flow. Until that last sum, one stored value serves every vertex. */
        TRY(GrB_Scalar_setElement(w->scalar, 1));
        TRY(GrB_reduce(w->scalar, REAL(w, GrB_MINUS_), REAL(w, GrB_PLUS_MONOID_), flow, NULL));
        TRY(GrB_assign(ranks, NULL, NULL, w->scalar, GrB_ALL, w->n, NULL));
        TRY(GrB_apply(ranks, NULL, NULL, REAL(w, GrB_MAX_), ranks, 0, NULL)); /* rounding may take the sum over 1 */
        TRY(GrB_apply(ranks, NULL, NULL, REAL(w, GrB_DIV_), ranks, w->n, NULL));
        TRY(GrB_eWiseAdd(ranks, NULL, NULL, REAL(w, GrB_PLUS_), ranks, flow, NULL));
        clgb_Progress_report((uint64_t)done + 1, (uint64_t)iterations);
    }
    return GrB_Vector_dup(result, ranks);
}

GrB_Info clgb_pagerank(GrB_Vector *ranks, GrB_Matrix A, double damping, int32_t iterations) {
    RETURN_IN_WORKSPACE(ranks, A, pagerank(&w, ranks, damping, iterations));
}
