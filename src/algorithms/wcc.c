/* FastSV (Zhang, Azad and Hu). Each vertex points to a smaller one of its component. The trees hook on to each other
 * and flatten, until no vertex's grandparent changes. */
#include "steps.h"

static GrB_Info lower(GrB_Vector v, GrB_Vector bound) {
    return GrB_eWiseAdd(v, NULL, NULL, GrB_MIN_INT32, v, bound, NULL);
}

GrB_Info wcc(Workspace *w, GrB_Vector *result) {
    GrB_Matrix both_ways = NULL;
    GrB_Vector parent;
    GrB_Vector grandparent;
    GrB_Vector nearby; /* the smallest grandparent among a vertex and its neighbours */
    GrB_Vector hooks;
    GrB_Vector next;
    TRY(new_numbering(w, &parent));
    TRY(new_numbering(w, &grandparent));
    TRY(new_vector(w, GrB_INT32, &nearby));
    TRY(new_vector(w, GrB_INT32, &hooks));
    TRY(new_vector(w, GrB_INT32, &next));

    uint64_t round = 0;
    for (bool changed = true; changed;) {
        TRY(find_lowest_nearby(w, &both_ways, nearby, grandparent));
        TRY(lower(nearby, grandparent));
        /* parent(parent(i)) min= nearby(i); parent min= nearby */
        TRY(GrB_Vector_clear(hooks));
        TRY(scatter_lowest(w, hooks, parent, nearby));
        TRY(lower(parent, hooks));
        TRY(lower(parent, nearby));
        TRY(gather_from(w, next, parent, parent));
        TRY(spend_to_compare(w, &changed, grandparent, next));
        TRY(GrB_assign(grandparent, NULL, NULL, next, GrB_ALL, w->n, NULL));
        TRY(clgb_Progress_step(++round, 0));
    }
    return GrB_Vector_dup(result, grandparent);
}
