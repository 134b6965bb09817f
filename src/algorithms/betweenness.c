#include "brandes.h"

/* A batch has about so many pairs of a source and a vertex; and a deep one, of a source and an edge. */
enum { BATCH_VERTICES = 1 << 26, BATCH_EDGES = 1 << 28 };

/* The pairs that each vertex could lie between. A source is not its own. */
static GrB_Info new_pairs(Workspace *w, const GrB_Index *sources, GrB_Index count, GrB_Vector *pairs) {
    const double targets = w->n > 2 ? (double)w->n - 2 : 1;
    const double as_source = (count > 1 ? (double)count - 1 : 1) * targets;
    TRY(new_filled(w, REAL(w, GrB_), sources ? (double)count * targets : as_source, pairs));
    if (!sources) return GrB_SUCCESS;
    bool *is_source = new_array(w, w->n, sizeof *is_source);
    if (!is_source) return GrB_OUT_OF_MEMORY;
    if (count == 0) return clgb_fail(GrB_INVALID_VALUE, "%s: there is no source", w->call);
    for (GrB_Index i = 0; i < count; is_source[sources[i++]] = true) {
        TRY(check_source(w, sources[i]));
        if (is_source[sources[i]])
            return clgb_fail(GrB_INVALID_VALUE, "%s: the source %" PRIu64 " is listed twice", w->call, sources[i]);
    }
    return GrB_assign(*pairs, NULL, NULL, as_source, sources, count, NULL);
}

static GrB_Info new_with_loops(Workspace *w, GrB_Matrix *loops) {
    GrB_Vector everywhere;
    TRY(new_filled(w, GrB_BOOL, 1, &everywhere));
    TRY(new_matrix(w, GrB_BOOL, w->n, loops));
    TRY(GxB_Matrix_diag(*loops, everywhere, 0, NULL));
    return GrB_apply(*loops, NULL, GrB_LOR, GrB_ONEB_BOOL, w->A, (bool)true, NULL);
}

/* After one deep search, all are taken to be. */
static GrB_Info add_batches(Workspace *w, const GrB_Index *sources, GrB_Index count, GrB_Vector scores) {
    GrB_Matrix loops;
    GrB_Index edges;
    TRY(GrB_Matrix_nvals(&edges, w->A));
    TRY(new_with_loops(w, &loops));
    for (GrB_Index done = 0, most = count; done < count;) {
        while (most > 1 && (most * w->n > BATCH_VERTICES || (!loops && edges > BATCH_EDGES / most)))
            most = (most + 1) / 2;
        Batch batch = {sources, count - done < most ? count - done : most, done, count, false};
        Workspace inner = workspace_nested(w);
        const GrB_Info info = workspace_close(&inner, loops ? add_shallow_batch(&inner, &batch, loops, scores)
                                                            : add_deep_batch(&inner, &batch, scores));
        if (info == GrB_OUT_OF_MEMORY && !batch.has_changed_scores && most > 1) {
            most = (most + 1) / 2;
            continue;
        }
        TRY(info);
        if (batch.has_changed_scores) {
            done += batch.size;
        } else {
            let_go(w, loops);
            loops = NULL;
        }
    }
    return GrB_SUCCESS;
}

static GrB_Info betweenness(Workspace *w, GrB_Vector *result, const GrB_Index *sources, GrB_Index count) {
    GrB_Vector scores;
    GrB_Vector pairs;
    TRY(new_pairs(w, sources, count, &pairs));
    TRY(new_filled(w, REAL(w, GrB_), 0, &scores));
    TRY_NESTED(w, add_batches(&inner, sources, count, scores));
    TRY(GrB_eWiseMult(scores, NULL, NULL, REAL(w, GrB_DIV_), scores, pairs, NULL));
    return GrB_Vector_dup(result, scores);
}

GrB_Info clgb_betweenness(GrB_Vector *scores, GrB_Matrix A, const GrB_Index *sources, GrB_Index count) {
    RETURN_IN_WORKSPACE(scores, A, betweenness(&w, scores, sources, sources ? count : w.n));
}

/* Selection sampling (Knuth's algorithm S). */
GrB_Info clgb_sample_vertices(GrB_Index *vertices, GrB_Index count, GrB_Index n, uint64_t seed) {
    if (!vertices) return clgb_fail(GrB_NULL_POINTER, "%s: the output is NULL", __func__);
    if (count > n || n > INT32_MAX)
        return clgb_fail(GrB_INVALID_VALUE, "%s: %" PRIu64 " of a graph's %" PRIu64 " vertices cannot be chosen",
                         __func__, count, n);
    for (GrB_Index vertex = 0, chosen = 0; chosen < count; vertex++)
        if (next_random(&seed) % (n - vertex) < count - chosen) vertices[chosen++] = vertex;
    return GrB_SUCCESS;
}
