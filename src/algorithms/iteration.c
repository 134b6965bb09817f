#include "iteration.h"

#include <math.h>

GrB_Info begin_iterating(Workspace *w, clgb_Iteration *options, Iterating *it) {
    if (!options) return clgb_fail(GrB_NULL_POINTER, "%s: the iteration is NULL", w->call);
    if (!(options->tolerance >= 0))
        return clgb_fail(GrB_INVALID_VALUE, "%s: the tolerance is %g, and must be 0 or more", w->call,
                         options->tolerance);
    TRY(check_iterations(w, options->limit));
    if (options->is_weighted) TRY(check_finite_weights(w));
    options->iterations = 0;
    options->has_converged = w->total == 0;
    options->change = w->total ? INFINITY : 0;
    *it = (Iterating){.options = options,
                      .step = options->is_weighted ? REAL(w, GrB_PLUS_TIMES_SEMIRING_) : REAL(w, GxB_PLUS_FIRST_)};
    TRY(new_descriptor(w, &it->desc));
    return new_vector(w, REAL(w, GrB_), &it->before);
}

static bool measures_change(const Iterating *it) {
    return it->before && (it->options->tolerance > 0 || it->options->iterations + 1 == it->options->limit);
}

GrB_Info begin_iteration(const Workspace *w, Iterating *it, GrB_Vector x) {
    const clgb_Iteration *options = it->options;
    if (options->tolerance == 0) TRY(GrB_set(it->desc, options->limit - options->iterations - 1, CLGB_PRODUCTS_AHEAD));
    return measures_change(it) ? GrB_assign(it->before, NULL, NULL, x, GrB_ALL, w->n, NULL) : GrB_SUCCESS;
}

GrB_Info end_iteration(const Workspace *w, Iterating *it, GrB_Vector x) {
    clgb_Iteration *options = it->options;
    if (measures_change(it)) {
        TRY(GrB_eWiseAdd(it->before, NULL, NULL, REAL(w, GrB_MINUS_), it->before, x, NULL));
        TRY(GrB_apply(it->before, NULL, NULL, REAL(w, GrB_ABS_), it->before, NULL));
        TRY(read_reduced(w, &options->change, REAL(w, GrB_PLUS_MONOID_), it->before));
        options->has_converged = options->change < options->tolerance * (double)w->total;
    }
    return clgb_Progress_step((uint64_t)++options->iterations, options->tolerance > 0 ? 0 : (uint64_t)options->limit);
}
