/* Bellman-Ford, from only the vertices whose distance has just fallen. A deep search ends as a closure. */
#include "steps.h"

#include <math.h>

#define CLOSER(Real)                                                                                                   \
    "int closer(" Real " *z, const " Real " *x, const " Real " *y, const void *p) { return (*z = *x) < *y; }"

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
    const GrB_Type real = REAL(w, GrB_);
    GrB_Vector distances;
    GrB_Vector frontier;
    TRY(check_source(w, source));
    TRY(check_weights(w));
    TRY(clgb_Map2Op_new(&w->map2, real, real, real, NULL, CLGB_WHERE_BOTH, "closer",
                        w->has_fp64 ? CLOSER("double") : CLOSER("float")));
    TRY(new_filled(w, real, INFINITY, &distances));
    TRY(new_vector(w, real, &frontier));
    TRY(GrB_Vector_setElement(frontier, 0, source));

    GrB_Index visits = 0;
    for (GrB_Index round = 0, count = 1; count > 0; round++) {
        /* distances<frontier> = frontier; frontier = frontier min.+ A, where that is below the distance */
        TRY(GrB_assign(distances, NULL, REAL(w, GrB_SECOND_), frontier, GrB_ALL, w->n, NULL));
        if (is_deep(w, round, visits += count)) {
            TRY(GrB_select(distances, NULL, NULL, REAL(w, GrB_VALUELT_), distances, INFINITY, NULL));
            TRY(clgb_Vector_closure(distances, REAL(w, GrB_MIN_PLUS_SEMIRING_), w->A, NULL));
            break;
        }
        TRY(GrB_vxm(frontier, NULL, NULL, REAL(w, GrB_MIN_PLUS_SEMIRING_), frontier, w->A, NULL));
        TRY(clgb_Vector_map2(frontier, NULL, NULL, w->map2, frontier, distances, NULL, NULL));
        TRY(GrB_Vector_nvals(&count, frontier));
        clgb_Progress_report(round, 0);
    }
    TRY(GrB_select(distances, NULL, NULL, REAL(w, GrB_VALUELT_), distances, INFINITY, NULL));
    return GrB_Vector_dup(result, distances);
}

GrB_Info clgb_sssp(GrB_Vector *distances, GrB_Matrix A, GrB_Index source) {
    RETURN_IN_WORKSPACE(distances, A, sssp(&w, distances, source));
}
