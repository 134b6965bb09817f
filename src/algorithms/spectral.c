/* HITS, Katz and eigenvector centrality, by power iteration. Their vectors are full. */
#include "iteration.h"

#include <math.h>

/* x = x / its sum, or its length; zeros stay. The divisor stays on the device. */
typedef struct {
    GrB_BinaryOp divide;
    GrB_Scalar norm;
    GrB_Vector squares; /* NULL for the sum */
} Scaling;

static GrB_Info new_scaling(Workspace *w, bool by_length, Scaling *s) {
    const GrB_Type real = REAL(w, GrB_);
    *s = (Scaling){0};
    TRY(new_binary(
        w, &s->divide, real, real, real, "divide",
        by_length ? WITH_REAL(
                        w, void divide(Real * z, const Real *x, const Real *y) { *z = *y > 0 ? *x / sqrt(*y) : *x; })
                  : WITH_REAL(
                        w, void divide(Real * z, const Real *x, const Real *y) { *z = *y > 0 ? *x / *y : *x; })));
    if (by_length) TRY(new_vector(w, real, &s->squares));
    return new_scalar(w, real, &s->norm);
}

static GrB_Info normalise(const Workspace *w, const Scaling *s, GrB_Vector x) {
    if (s->squares) TRY(GrB_eWiseMult(s->squares, NULL, NULL, REAL(w, GrB_TIMES_), x, x, NULL));
    TRY(GrB_reduce(s->norm, NULL, REAL(w, GrB_PLUS_MONOID_), s->squares ? s->squares : x, NULL));
    return GrB_apply(x, NULL, NULL, s->divide, x, s->norm, NULL);
}

/* y = base + x A */
static GrB_Info multiply(const Workspace *w, const Iterating *it, GrB_Vector y, double base, GrB_Vector x,
                         GrB_Descriptor desc) {
    TRY(GrB_assign(y, NULL, NULL, base, GrB_ALL, w->n, NULL));
    return GrB_vxm(y, NULL, REAL(w, GrB_PLUS_), it->step, x, w->A, desc);
}

static GrB_Info hits(Workspace *w, GrB_Vector *hubs_out, GrB_Vector *authorities_out, clgb_Iteration *options) {
    Iterating it;
    Scaling scaling;
    GrB_Vector hubs;
    GrB_Vector authorities;
    TRY(begin_iterating(w, options, &it));
    TRY(new_scaling(w, false, &scaling));
    TRY(new_filled(w, REAL(w, GrB_), 1 / (double)w->n, &hubs));
    TRY(new_filled(w, REAL(w, GrB_), 1 / (double)w->n, &authorities));
    while (goes_on(&it)) {
        TRY(begin_iteration(w, &it, hubs));
        TRY(multiply(w, &it, authorities, 0, hubs, it.desc));
        TRY(normalise(w, &scaling, authorities));
        TRY(multiply(w, &it, hubs, 0, authorities, GrB_DESC_T1));
        TRY(normalise(w, &scaling, hubs));
        TRY(end_iteration(w, &it, hubs));
    }
    return give_both(hubs_out, hubs, authorities_out, authorities);
}

/* The change is the next term of the series. Even in one that converges, it can grow for as long as a path is. */
static GrB_Info katz(Workspace *w, GrB_Vector *result, double alpha, clgb_Iteration *options) {
    const double largest = w->has_fp64 ? 1e150 : 1e18; /* whose square is finite */
    Iterating it;
    Scaling scaling;
    GrB_Vector x;
    GrB_Vector passed;
    double earlier[2] = {INFINITY, INFINITY}; /* in a bipartite graph, the terms may alternate */
    bool grows = false;
    if (!(alpha >= 0 && isfinite(alpha)))
        return clgb_fail(GrB_INVALID_VALUE, "%s: alpha is %g, and must be 0 or more", w->call, alpha);
    TRY(begin_iterating(w, options, &it));
    TRY(new_scaling(w, true, &scaling));
    TRY(new_filled(w, REAL(w, GrB_), 1, &x));
    TRY(new_vector(w, REAL(w, GrB_), &passed));
    for (bool overflows = false; goes_on(&it) && !overflows; grows |= overflows) {
        TRY(begin_iteration(w, &it, x));
        TRY(GrB_apply(passed, NULL, NULL, REAL(w, GrB_TIMES_), x, alpha, NULL));
        TRY(multiply(w, &it, x, 1, passed, it.desc));
        TRY(end_iteration(w, &it, x));
        overflows = (options->tolerance > 0 || !goes_on(&it)) && !(options->change < largest);
        grows = options->change >= earlier[options->iterations % 2] && options->change >= 1 && !options->has_converged;
        earlier[options->iterations % 2] = options->change;
    }
    if (grows)
        return clgb_fail(GrB_INVALID_VALUE,
                         "%s: the scores still grow after %" PRId32
                         " iterations; alpha is %g, and must be under 1 / the largest eigenvalue",
                         w->call, options->iterations, alpha);
    if (w->n > 0) TRY(normalise(w, &scaling, x));
    return GrB_Vector_dup(result, x);
}

/* A + I has the same eigenvectors, and no rival to the largest in a bipartite graph. */
static GrB_Info eigenvector(Workspace *w, GrB_Vector *result, clgb_Iteration *options) {
    Iterating it;
    Scaling scaling;
    GrB_Vector x;
    TRY(begin_iterating(w, options, &it));
    TRY(new_scaling(w, true, &scaling));
    TRY(new_filled(w, REAL(w, GrB_), 1 / sqrt((double)w->n), &x));
    while (goes_on(&it)) {
        TRY(begin_iteration(w, &it, x));
        TRY(GrB_vxm(x, NULL, REAL(w, GrB_PLUS_), it.step, x, w->A, it.desc));
        TRY(normalise(w, &scaling, x));
        TRY(end_iteration(w, &it, x));
    }
    return GrB_Vector_dup(result, x);
}

GrB_Info clgb_hits(GrB_Vector *hubs, GrB_Vector *authorities, GrB_Matrix A, clgb_Iteration *iteration) {
    if (authorities) *authorities = NULL;
    RETURN_IN_WORKSPACE(hubs ? hubs : authorities, A, hits(&w, hubs, authorities, iteration));
}

GrB_Info clgb_katz(GrB_Vector *scores, GrB_Matrix A, double alpha, clgb_Iteration *iteration) {
    RETURN_IN_WORKSPACE(scores, A, katz(&w, scores, alpha, iteration));
}

GrB_Info clgb_eigenvector(GrB_Vector *scores, GrB_Matrix A, clgb_Iteration *iteration) {
    RETURN_IN_WORKSPACE(scores, A, eigenvector(&w, scores, iteration));
}
