/* Each source has a column in full matrices, so a level is one product that visits every edge. No frontier is needed:
 * the known neighbours of an unknown vertex are all on the last level, going out and coming back. */
#include "brandes.h"

typedef struct {
    GrB_Matrix loops;  /* which keep the products full */
    GrB_Matrix paths;  /* the number of shortest ones; 0 where none is known */
    GrB_Matrix levels; /* or the number of rounds, where it is not known */
    GrB_Matrix sums;
    int32_t rounds;
} Search;

static GrB_Info new_zeros(Workspace *w, GrB_Type type, const Batch *b, GrB_Matrix *M) {
    TRY(new_matrix(w, type, b->size, M));
    return GrB_assign(*M, NULL, NULL, 0, GrB_ALL, w->n, GrB_ALL, b->size, NULL);
}

/* Leaves no rounds if the search is deep, or its counts near the largest real. */
static GrB_Info count_paths(Workspace *w, const Batch *b, Search *s) {
    enum { LAST_SHARE = 32 };
    const GrB_Type real = REAL(w, GrB_);
    GrB_BinaryOp keep;
    GrB_Matrix known;
    TRY(new_binary(w, &keep, real, real, real, "keep",
                   WITH_REAL(
                       w, void keep(Real * z, const Real *old, const Real *sum) { *z = *old != 0 ? *old : *sum; })));
    TRY(new_matrix(w, GrB_UINT8, b->size, &known));
    for (GrB_Index k = 0; k < b->size; k++) TRY(GrB_Matrix_setElement(s->paths, 1, source_in(b, k), k));
    for (GrB_Index before = 0, reached = b->size; reached > before; s->rounds++) {
        const bool is_dying_out = reached - before < reached / LAST_SHARE; /* some sources reach little in any graph */
        if (is_deep(w, (GrB_Index)s->rounds, is_dying_out ? w->n : reached / b->size)) {
            s->rounds = 0;
            return GrB_SUCCESS;
        }
        before = reached;
        TRY(GrB_mxm(s->sums, NULL, NULL, REAL(w, GxB_PLUS_SECOND_), s->loops, s->paths, GrB_DESC_T0));
        TRY(GrB_apply(s->levels, NULL, GrB_PLUS_UINT8, REAL(w, GrB_EQ_), s->paths, 0, NULL));
        TRY(GrB_eWiseMult(s->paths, NULL, NULL, keep, s->paths, s->sums, NULL));
        TRY(GrB_apply(known, NULL, NULL, REAL(w, GrB_NE_), s->paths, 0, NULL));
        TRY(GrB_reduce(&reached, NULL, GrB_PLUS_MONOID_UINT64, known, NULL));
        TRY(clgb_Progress_step(b->done, b->total));
    }
    double most;
    TRY(GrB_reduce(&most, NULL, REAL(w, GrB_MAX_MONOID_), s->paths, NULL));
    if (most > (w->has_fp64 ? 1e300 : 1e30)) s->rounds = 0;
    return GrB_SUCCESS;
}

/* A vertex's share is 1 / its paths, and the shares of the vertices that follow it. Those times its paths are its
 * dependency. */
static GrB_Info add_dependencies(Workspace *w, Batch *b, const Search *s, GrB_Vector scores) {
    const GrB_Type real = REAL(w, GrB_);
    GrB_BinaryOp if_so;
    GrB_Matrix shares;
    GrB_Matrix following;
    GrB_Matrix is_next;
    GrB_Matrix own;
    TRY(new_binary(w, &if_so, real, GrB_BOOL, real, "if_so",
                   WITH_REAL(
                       w, void if_so(Real * z, const bool *holds, const Real *x) { *z = *holds ? *x : 0; })));
    TRY(new_zeros(w, real, b, &shares));
    TRY(new_zeros(w, real, b, &following));
    TRY(new_matrix(w, GrB_BOOL, b->size, &is_next));
    TRY(new_matrix(w, real, b->size, &own));
    for (int32_t level = s->rounds - 1; level > 1; level--) {
        TRY(GrB_apply(is_next, NULL, NULL, GrB_EQ_UINT8, s->levels, level, NULL));
        TRY(GrB_apply(own, NULL, NULL, REAL(w, GrB_MINV_), s->paths, NULL));
        TRY(GrB_eWiseAdd(own, NULL, NULL, REAL(w, GrB_PLUS_), own, following, NULL));
        TRY(GrB_eWiseMult(shares, NULL, NULL, if_so, is_next, own, NULL));
        TRY(GrB_Matrix_clear(own));
        TRY(GrB_mxm(s->sums, NULL, NULL, REAL(w, GxB_PLUS_SECOND_), s->loops, shares, NULL));
        TRY(GrB_apply(is_next, NULL, NULL, GrB_EQ_UINT8, s->levels, level - 1, NULL));
        TRY(GrB_eWiseMult(following, NULL, REAL(w, GrB_PLUS_), if_so, is_next, s->sums, NULL));
        TRY(clgb_Progress_step(b->done + b->size / 2, b->total));
    }
    TRY(GrB_eWiseMult(following, NULL, NULL, REAL(w, GrB_TIMES_), following, s->paths, NULL));
    TRY(GrB_reduce(scores, NULL, REAL(w, GrB_PLUS_), REAL(w, GrB_PLUS_MONOID_), following, NULL));
    b->has_changed_scores = true;
    return GrB_SUCCESS;
}

GrB_Info add_shallow_batch(Workspace *w, Batch *b, GrB_Matrix loops, GrB_Vector scores) {
    Search s = {.loops = loops};
    TRY(new_zeros(w, REAL(w, GrB_), b, &s.paths));
    TRY(new_zeros(w, GrB_UINT8, b, &s.levels));
    TRY(new_matrix(w, REAL(w, GrB_), b->size, &s.sums));
    TRY_NESTED(w, count_paths(&inner, b, &s));
    return s.rounds > 0 ? add_dependencies(w, b, &s, scores) : GrB_SUCCESS;
}
