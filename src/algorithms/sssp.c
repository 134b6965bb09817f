/* Bellman-Ford, from only the vertices whose distance has just fallen. A deep search ends as a closure. */
#include "steps.h"

#include <math.h>

static GrB_Info new_distances(Workspace *w, GrB_Index source, GrB_Vector *result) {
    const GrB_Type real = REAL(w, GrB_);
    GrB_Vector distances;
    GrB_Vector frontier;
    clgb_Map2Op closer;
    TRY(check_source(w, source));
    TRY(check_weights(w));
    TRY(new_map2(w, &closer, real, real, real, CLGB_WHERE_BOTH, "closer",
                 WITH_REAL(
                     w, int closer(Real * z, const Real *x, const Real *y, const void *p) { return (*z = *x) < *y; })));
    TRY(new_filled(w, real, INFINITY, &distances));
    TRY(new_vector(w, real, &frontier));
    TRY(mark_source(w, frontier, source, 0));

    GrB_Index visits = 0;
    for (GrB_Index round = 0, count = 1; count > 0; round++) {
        /* distances<frontier> = frontier; frontier = frontier min.+ A, where that is below the distance */
        TRY(GrB_assign(distances, NULL, REAL(w, GrB_SECOND_), frontier, GrB_ALL, w->n, NULL));
        if (is_deep(w, round, visits += count)) {
            TRY(GrB_select(distances, NULL, NULL, REAL(w, GrB_VALUELT_), distances, INFINITY, NULL));
            TRY(clgb_Vector_closure(distances, REAL(w, GrB_MIN_PLUS_SEMIRING_), w->A, NULL));
            break;
        }
        TRY(follow_edges(w, frontier, NULL, REAL(w, GrB_MIN_PLUS_SEMIRING_), frontier, NULL));
        TRY(clgb_Vector_map2(frontier, NULL, NULL, closer, frontier, distances, NULL, NULL));
        TRY(count_all(w, &count, frontier));
        TRY(clgb_Progress_step(round, 0));
    }
    *result = distances;
    return GrB_select(distances, NULL, NULL, REAL(w, GrB_VALUELT_), distances, INFINITY, NULL);
}

/* Edges of weight 0 can close a cycle of edges that are all on shortest paths. A search along them avoids it. */
GrB_Info sssp(Workspace *w, GrB_Vector *distances_out, GrB_Vector *parents_out, GrB_Index source) {
    GrB_Vector distances;
    GrB_Vector parents = NULL;
    TRY(new_distances(w, source, &distances));
    if (parents_out) TRY(new_tight_parents(w, source, distances, &parents));
    return give_both(distances_out, distances, parents_out, parents);
}
