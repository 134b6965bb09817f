/* A product and a count for each level. The product chooses its own direction. A deep search ends as a closure. */
#include "steps.h"

/* Dense from the start, so that a level writes only its own vertices. */
static GrB_Info new_record(Workspace *w, GrB_Vector *record) {
    TRY(new_vector(w, GrB_INT32, record));
    return clgb_Vector_set_format(*record, CLGB_DENSE);
}

static GrB_Info close_levels(Workspace *w, GrB_Vector levels) {
    GrB_BinaryOp deeper;
    GrB_Semiring step;
    TRY(new_binary(w, &deeper, GrB_INT32, GrB_INT32, GrB_BOOL, "deeper",
                   "void deeper(int *z, const int *level, const bool *edge) { *z = *level + 1; }"));
    TRY(new_semiring(w, &step, GrB_MIN_MONOID_INT32, deeper));
    return clgb_Vector_closure(levels, step, w->A, NULL);
}

/* A vertex without a parent takes the neighbour of the lowest level, and then of the lowest number. */
static GrB_Info adopt(Workspace *w, GrB_Vector parents, GrB_Vector levels) {
    GrB_Vector order;
    TRY(new_vector(w, GrB_INT64, &order));
    TRY(GrB_apply(order, NULL, NULL, GrB_TIMES_INT64, levels, (int64_t)INT32_MAX + 1, NULL));
    TRY(GrB_apply(order, NULL, GrB_PLUS_INT64, GrB_ROWINDEX_INT64, order, 0, NULL));
    TRY(GrB_vxm(order, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT64, order, w->A, NULL));
    return GrB_apply(parents, NULL, GrB_FIRST_INT32, GrB_BAND_INT64, order, INT32_MAX, NULL);
}

/* Of the vertices so far only the last lead on, so without their levels all may count as 0. */
static GrB_Info finish_deep(Workspace *w, GrB_Vector levels, GrB_Vector parents) {
    if (!levels) {
        TRY(new_vector(w, GrB_INT32, &levels));
        TRY(GrB_assign(levels, parents, NULL, 0, GrB_ALL, w->n, GrB_DESC_S));
    }
    TRY(close_levels(w, levels));
    return parents ? adopt(w, parents, levels) : GrB_SUCCESS;
}

GrB_Info bfs(Workspace *w, GrB_Vector *levels_out, GrB_Vector *parents_out, GrB_Index source) {
    GrB_Vector levels = NULL;
    GrB_Vector parents = NULL;
    GrB_Vector frontier;
    TRY(check_source(w, source));
    if (levels_out) TRY(new_record(w, &levels));
    if (parents_out) TRY(new_record(w, &parents));
    TRY(new_vector(w, GrB_INT32, &frontier));
    TRY(mark_source(w, frontier, source, source));

    const GrB_Semiring step = parents ? GxB_MIN_SECONDI_INT32 : GxB_ANY_PAIR_INT32;
    GrB_Index reached = 0;
    for (GrB_Index level = 0, count = 1; count > 0; level++) {
        /* levels<frontier> = level; parents<frontier> = frontier; frontier<!visited> = frontier * A */
        if (levels) TRY(GrB_assign(levels, frontier, NULL, level, GrB_ALL, w->n, GrB_DESC_S));
        if (parents) TRY(GrB_assign(parents, NULL, GrB_SECOND_INT32, frontier, GrB_ALL, w->n, NULL));
        TRY(clgb_Progress_step(reached += count, w->total));
        if (is_deep(w, level, reached)) {
            TRY(finish_deep(w, levels, parents));
            break;
        }
        TRY(follow_edges(w, frontier, levels ? levels : parents, step, frontier, GrB_DESC_RSC));
        TRY(count_all(w, &count, frontier));
    }
    return give_both(levels_out, levels, parents_out, parents);
}
