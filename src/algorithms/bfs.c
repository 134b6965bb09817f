/* A product and a count for each level. The product chooses its own direction. A deep search ends as a closure. */
#include "steps.h"

/* Dense from the start, so that a level writes only its own vertices. */
static GrB_Info new_record(Workspace *w, GrB_Vector *record) {
    TRY(new_vector(w, GrB_INT32, record));
    return clgb_Vector_set_format(*record, CLGB_DENSE);
}

static GrB_Info close_levels(Workspace *w, GrB_Vector levels) {
    TRY(GxB_BinaryOp_new(&w->op, NULL, GrB_INT32, GrB_INT32, GrB_BOOL, "deeper",
                         "void deeper(int *z, const int *level, const bool *edge) { *z = *level + 1; }"));
    TRY(GrB_Semiring_new(&w->semiring, GrB_MIN_MONOID_INT32, w->op));
    return clgb_Vector_closure(levels, w->semiring, w->A, NULL);
}

static GrB_Info bfs(Workspace *w, GrB_Vector *levels_out, GrB_Vector *parents_out, GrB_Index source) {
    GrB_Vector levels = NULL;
    GrB_Vector parents = NULL;
    GrB_Vector frontier;
    TRY(check_source(w, source));
    if (levels_out) TRY(new_record(w, &levels));
    if (parents_out) TRY(new_record(w, &parents));
    TRY(new_vector(w, GrB_INT32, &frontier));
    TRY(GrB_Vector_setElement(frontier, source, source));

    const GrB_Semiring step = parents ? GxB_MIN_SECONDI_INT32 : GxB_ANY_PAIR_INT32;
    GrB_Index reached = 0;
    for (GrB_Index level = 0, count = 1; count > 0; level++) {
        /* levels<frontier> = level; parents<frontier> = frontier; frontier<!visited> = frontier * A */
        if (levels) TRY(GrB_assign(levels, frontier, NULL, level, GrB_ALL, w->n, GrB_DESC_S));
        if (parents) TRY(GrB_assign(parents, NULL, GrB_SECOND_INT32, frontier, GrB_ALL, w->n, NULL));
        clgb_Progress_report(reached += count, w->n);
        if (!parents && is_deep(w, level, reached)) {
            TRY(close_levels(w, levels));
            break;
        }
        TRY(GrB_vxm(frontier, levels ? levels : parents, NULL, step, frontier, w->A, GrB_DESC_RSC));
        TRY(GrB_Vector_nvals(&count, frontier));
    }
    if (levels) TRY(GrB_Vector_dup(levels_out, levels));
    const GrB_Info info = parents ? GrB_Vector_dup(parents_out, parents) : GrB_SUCCESS;
    if (info != GrB_SUCCESS) GrB_free(levels_out);
    return info;
}

GrB_Info clgb_bfs(GrB_Vector *levels, GrB_Vector *parents, GrB_Matrix A, GrB_Index source) {
    if (parents) *parents = NULL;
    RETURN_IN_WORKSPACE(levels ? levels : parents, A, bfs(&w, levels, parents, source));
}
