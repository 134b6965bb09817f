/* Counts each edge's triangles once, and then takes off only those that the weak edges leave with. */
#include "steps.h"

/* support<support> accum= X +.pair Y', by dot products. Each costs about as much as its shorter row. */
static GrB_Info count_triangles(GrB_Matrix support, GrB_BinaryOp accum, GrB_Matrix X, GrB_Matrix Y) {
    return GrB_mxm(support, support, accum, GxB_PLUS_PAIR_INT32, X, Y, GrB_DESC_ST1);
}

static GrB_Info mirror(GrB_Matrix both_ways, GrB_Matrix lower) {
    return GrB_eWiseAdd(both_ways, NULL, NULL, GrB_FIRST_INT32, lower, lower, GrB_DESC_T1);
}

static GrB_Info ktruss(Workspace *w, GrB_Matrix *result, int32_t k) {
    GrB_Matrix S;
    GrB_Matrix support; /* of the edges below the diagonal */
    GrB_Matrix weak;
    if (k < 2) return clgb_fail(GrB_INVALID_VALUE, "%s: k is %" PRId32 ", and must be 2 or more", w->call, k);
    TRY(new_simple(w, &S));
    TRY(new_matrix(w, GrB_INT32, w->n, &support));
    TRY(new_matrix(w, GrB_INT32, w->n, &weak));
    TRY(GrB_select(support, NULL, NULL, GrB_TRIL, S, 0, NULL));
    TRY(GrB_apply(support, NULL, NULL, GrB_SECOND_INT32, support, 0, NULL));
    TRY(count_triangles(support, GrB_PLUS_INT32, S, S));

    for (GrB_Index count, round = 1;; round++) {
        TRY(GrB_select(weak, NULL, NULL, GrB_VALUELT_INT32, support, k - 2, NULL));
        TRY(GrB_Matrix_nvals(&count, weak));
        if (count == 0) break;
        /* A triangle is lost if its first other edge is weak, or else if its second is. */
        TRY(GrB_select(support, NULL, NULL, GrB_VALUEGE_INT32, support, k - 2, NULL));
        TRY(mirror(weak, weak));
        TRY(count_triangles(support, GrB_MINUS_INT32, weak, S));
        TRY(GrB_assign(S, weak, NULL, S, GrB_ALL, w->n, GrB_ALL, w->n, GrB_DESC_RSC));
        TRY(count_triangles(support, GrB_MINUS_INT32, S, weak));
        TRY(clgb_Progress_step(round, 0));
    }
    TRY(mirror(support, support));
    return GrB_Matrix_dup(result, support);
}

GrB_Info clgb_ktruss(GrB_Matrix *truss, GrB_Matrix A, int32_t k) {
    RETURN_IN_WORKSPACE(truss, A, ktruss(&w, truss, k));
}
