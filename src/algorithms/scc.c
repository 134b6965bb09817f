/* Each vertex finds the lowest priority that reaches it, and the lowest that it reaches (Alabandi, Sands, Biros and
 * Burtscher). If those are one, it is in that vertex's component. An edge whose ends differ in either is in none, and
 * goes. Priorities look random, so that even a path falls apart in a logarithmic number of rounds. */
#include "steps.h"

enum { PULLS = 12 };

/* In a small world a few products settle it. */
static GrB_Info spread_lowest(Workspace *w, GrB_Vector lowest, GrB_Vector priorities, GrB_Matrix edges,
                              GrB_Descriptor desc) {
    GrB_Vector before;
    bool changed = true;
    TRY(new_vector(w, GrB_UINT32, &before));
    TRY(GrB_assign(lowest, NULL, NULL, priorities, GrB_ALL, w->n, NULL));
    for (int pull = 0; pull < PULLS && changed; pull++) {
        TRY(GrB_assign(before, NULL, NULL, lowest, GrB_ALL, w->n, NULL));
        TRY(GrB_vxm(lowest, NULL, GrB_MIN_UINT32, GrB_MIN_FIRST_SEMIRING_UINT32, before, edges, desc));
        TRY(spend_to_compare(w, &changed, before, lowest));
    }
    return changed ? clgb_Vector_closure(lowest, GrB_MIN_FIRST_SEMIRING_UINT32, edges, desc) : GrB_SUCCESS;
}

static GrB_Info scc(Workspace *w, GrB_Vector *result) {
    GrB_UnaryOp priority;
    GrB_UnaryOp owner;
    clgb_Map2Op signature;
    GrB_Vector pivots;
    GrB_Vector priorities;
    GrB_Vector reaching;
    GrB_Vector reached;
    GrB_Vector open; /* the signatures of the vertices that have no component yet */
    GrB_Matrix edges;
    TRY(new_unary(w, &priority, GrB_UINT32, GrB_INT32, "priority",
                  SHUFFLE_TEXT "void priority(uint32_t *z, const int *v) { *z = shuffle(~*v); }"));
    TRY(new_unary(w, &owner, GrB_INT32, GrB_UINT32, "owner",
                  UNSHUFFLE_TEXT "void owner(int *z, const uint32_t *x) { *z = ~unshuffle(*x); }"));
    TRY(new_map2(w, &signature, GrB_INT64, GrB_UINT32, GrB_UINT32, CLGB_WHERE_BOTH, "signature",
                 "int signature(int64_t *z, const uint32_t *x, const uint32_t *y, const void *p) { *z = (uint64_t)*x "
                 "<< 32 | *y; return *x != *y; }"));
    TRY(new_numbering(w, &pivots));
    TRY(new_vector(w, GrB_UINT32, &priorities));
    TRY(new_vector(w, GrB_UINT32, &reaching));
    TRY(new_vector(w, GrB_UINT32, &reached));
    TRY(new_filled(w, GrB_INT64, 0, &open));
    TRY(new_matrix(w, GrB_BOOL, w->n, &edges));
    TRY(GrB_apply(priorities, NULL, NULL, priority, pivots, NULL));

    GrB_Matrix left = w->A;
    for (GrB_Index count = w->n; count > 0; left = edges) {
        TRY_NESTED(w, spread_lowest(&inner, reaching, priorities, left, NULL));
        TRY_NESTED(w, spread_lowest(&inner, reached, priorities, left, GrB_DESC_T1));
        /* The last that this writes for a vertex is right. After that it has no edges, and agrees with itself. */
        TRY(GrB_apply(pivots, open, NULL, owner, reaching, GrB_DESC_S));
        TRY(clgb_Vector_map2(open, NULL, NULL, signature, reaching, reached, NULL, NULL));
        TRY(GrB_Vector_nvals(&count, open));
        if (count > 0) TRY(keep_within_groups(w, edges, left, open));
        TRY(clgb_Progress_step(w->n - count, w->n));
    }
    TRY(name_by_smallest(w, pivots));
    return GrB_Vector_dup(result, pivots);
}

GrB_Info clgb_scc(GrB_Vector *components, GrB_Matrix A) { RETURN_IN_WORKSPACE(components, A, scc(&w, components)); }
