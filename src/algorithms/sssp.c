/* The closure of the source under min-plus. */
#include "steps.h"

#include <math.h>

static GrB_Info check_weights(Workspace *w) {
    GrB_Matrix usable;
    bool all_usable;
    TRY(new_matrix(w, GrB_BOOL, w->n, &usable));
    TRY(GrB_apply(usable, NULL, NULL, REAL(w, GrB_GE_), w->A, 0, NULL));
    TRY(GrB_reduce(&all_usable, NULL, GrB_LAND_MONOID_BOOL, usable, NULL));
    if (all_usable) return GrB_Matrix_clear(usable);
    return clgb_fail(GrB_INVALID_VALUE,
                     "%s: an edge's weight is negative or NaN; shortest paths need weights of 0 or more", w->call);
}

static GrB_Info sssp(Workspace *w, GrB_Vector *result, GrB_Index source) {
    GrB_Vector distances;
    TRY(check_source(w, source));
    TRY(check_weights(w));
    TRY(new_vector(w, REAL(w, GrB_), &distances));
    TRY(GrB_Vector_setElement(distances, 0, source));
    TRY(clgb_Vector_closure(distances, REAL(w, GrB_MIN_PLUS_SEMIRING_), w->A, NULL));
    TRY(GrB_select(distances, NULL, NULL, REAL(w, GrB_VALUELT_), distances, INFINITY, NULL));
    return GrB_Vector_dup(result, distances);
}

GrB_Info clgb_sssp(GrB_Vector *distances, GrB_Matrix A, GrB_Index source) {
    RETURN_IN_WORKSPACE(distances, A, sssp(&w, distances, source));
}
