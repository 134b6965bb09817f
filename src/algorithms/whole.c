/* across.h for a graph that is all on one device, and the public functions of the algorithms that use it. */
#include "steps.h"

GrB_Info follow_edges(const Workspace *w, GrB_Vector out, GrB_Vector mask, GrB_Semiring semiring, GrB_Vector x,
                      GrB_Descriptor desc) {
    return GrB_vxm(out, mask, NULL, semiring, x, w->A, desc);
}

GrB_Info find_lowest_nearby(Workspace *w, GrB_Matrix *kept, GrB_Vector out, GrB_Vector x) {
    if (!*kept) TRY(new_both_ways(w, GrB_BOOL, kept));
    return GrB_mxv(out, NULL, NULL, GrB_MIN_SECOND_SEMIRING_INT32, *kept, x, NULL);
}

GrB_Info gather_from(const Workspace *w, GrB_Vector out, GrB_Vector u, GrB_Vector vertices) {
    (void)w;
    return clgb_Vector_gather(out, NULL, NULL, u, vertices, NULL);
}

GrB_Info scatter_lowest(const Workspace *w, GrB_Vector out, GrB_Vector vertices, GrB_Vector u) {
    (void)w;
    return clgb_Vector_build_from(out, vertices, u, GrB_MIN_INT32);
}

GrB_Info count_all(const Workspace *w, GrB_Index *count, GrB_Vector v) {
    (void)w;
    return GrB_Vector_nvals(count, v);
}

GrB_Info reduce_all(const Workspace *w, GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector v) {
    (void)w;
    return GrB_reduce(s, accum, monoid, v, NULL);
}

GrB_Info read_reduced(const Workspace *w, double *value, GrB_Monoid monoid, GrB_Vector v) {
    (void)w;
    return GrB_reduce(value, NULL, monoid, v, NULL);
}

GrB_Info own_rows(Workspace *w, GrB_Matrix *rows) {
    *rows = w->A;
    return GrB_SUCCESS;
}

GrB_Info new_tight_parents(Workspace *w, GrB_Index source, GrB_Vector distances, GrB_Vector *parents) {
    GrB_Matrix tight;
    TRY(new_matrix(w, GrB_BOOL, w->n, &tight));
    TRY(keep_tight_edges(w, tight, w->A, distances));
    TRY(clgb_bfs(NULL, parents, tight, source));
    return hold_vector(w, *parents);
}

GrB_Info clgb_bfs(GrB_Vector *levels, GrB_Vector *parents, GrB_Matrix A, GrB_Index source) {
    if (parents) *parents = NULL;
    RETURN_IN_WORKSPACE(levels ? levels : parents, A, bfs(&w, levels, parents, source));
}

GrB_Info clgb_sssp(GrB_Vector *distances, GrB_Matrix A, GrB_Index source) {
    RETURN_IN_WORKSPACE(distances, A, sssp(&w, distances, NULL, source));
}

GrB_Info clgb_sssp_parents(GrB_Vector *distances, GrB_Vector *parents, GrB_Matrix A, GrB_Index source) {
    if (parents) *parents = NULL;
    RETURN_IN_WORKSPACE(distances ? distances : parents, A, sssp(&w, distances, parents, source));
}

GrB_Info clgb_pagerank(GrB_Vector *ranks, GrB_Matrix A, double damping, int32_t iterations) {
    RETURN_IN_WORKSPACE(ranks, A, pagerank(&w, ranks, damping, NULL, &(clgb_Iteration){.limit = iterations}, false));
}

GrB_Info clgb_pagerank_with(GrB_Vector *ranks, GrB_Matrix A, double damping, GrB_Vector personal,
                            clgb_Iteration *iteration) {
    RETURN_IN_WORKSPACE(ranks, A, pagerank(&w, ranks, damping, personal, iteration, true));
}

GrB_Info clgb_wcc(GrB_Vector *components, GrB_Matrix A) { RETURN_IN_WORKSPACE(components, A, wcc(&w, components)); }

static GrB_Info undirected(Workspace *w, GrB_Matrix *result) {
    GrB_Matrix S;
    TRY(new_undirected(w, &S));
    return GrB_Matrix_dup(result, S);
}

GrB_Info clgb_undirected(GrB_Matrix *S, GrB_Matrix A) { RETURN_IN_WORKSPACE(S, A, undirected(&w, S)); }
