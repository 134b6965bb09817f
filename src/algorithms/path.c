#include "workspace.h"

/* Fills `backwards` from the target to the source. */
static GrB_Info climb(Workspace *w, GrB_Vector parents, GrB_Index target, int32_t *backwards, GrB_Index *length) {
    GrB_Index parent;
    *length = 0;
    for (GrB_Index vertex = target;; vertex = parent) {
        const GrB_Info info = GrB_Vector_extractElement(&parent, parents, vertex);
        if (*length == w->n || (info == GrB_NO_VALUE && *length > 0))
            return clgb_fail(GrB_INVALID_VALUE, "%s: the parents do not lead from %" PRIu64 " to a source", w->call,
                             target);
        TRY(info);
        backwards[(*length)++] = (int32_t)vertex;
        if (parent == vertex) return GrB_SUCCESS;
    }
}

static GrB_Info find_path(Workspace *w, GrB_Vector *result, GrB_Vector parents, GrB_Index target) {
    GrB_Index length;
    GrB_Vector path;
    TRY(GrB_Vector_size(&w->n, parents));
    if (target >= w->n || w->n > INT32_MAX)
        return clgb_fail(GrB_INVALID_INDEX,
                         "%s: the target %" PRIu64 " is not among the %" PRIu64 " vertices of a graph", w->call, target,
                         w->n);
    int32_t *backwards = new_array(w, w->n, sizeof *backwards);
    if (!backwards) return GrB_OUT_OF_MEMORY;
    TRY(climb(w, parents, target, backwards, &length));
    GrB_Index *places = new_array(w, length, sizeof *places);
    if (!places) return GrB_OUT_OF_MEMORY;
    for (GrB_Index k = 0; k < length; k++) places[k] = length - 1 - k;
    TRY(new_vector_of_size(w, GrB_INT32, length, &path));
    TRY(GrB_Vector_build(path, places, backwards, length, NULL));
    return GrB_Vector_dup(result, path);
}

GrB_Info clgb_path(GrB_Vector *path, GrB_Vector parents, GrB_Index target) {
    Workspace w = {.call = __func__};
    if (!path) return clgb_fail(GrB_NULL_POINTER, "%s: the output is NULL", __func__);
    *path = NULL;
    return workspace_close(&w, find_path(&w, path, parents, target));
}
