/* algorithms/across.h for a graph that is spread over the ranks, and the public functions of its algorithms. One rank
 * has a whole graph, and takes the plain library's. */
#include "algorithms/steps.h"
#include "mpi/matrix.h"

/* A product that reads positions is slow here, so the frontier carries them as its values. */
GrB_Info follow_edges(const Workspace *w, GrB_Vector out, GrB_Vector mask, GrB_Semiring semiring, GrB_Vector x,
                      GrB_Descriptor desc) {
    if (semiring != GxB_MIN_SECONDI_INT32) return clgb_DMatrix_vxm(out, mask, NULL, semiring, x, w->spread, desc);
    TRY(GrB_apply(out, NULL, NULL, GrB_ROWINDEX_INT32, x, (int32_t)w->first, NULL));
    return clgb_DMatrix_vxm(out, mask, NULL, GrB_MIN_FIRST_SEMIRING_INT32, out, w->spread, desc);
}

GrB_Info find_lowest_nearby(Workspace *w, GrB_Matrix *kept, GrB_Vector out, GrB_Vector x) {
    (void)kept;
    TRY(clgb_DMatrix_mxv(out, NULL, NULL, GrB_MIN_SECOND_SEMIRING_INT32, w->spread, x, NULL));
    return clgb_DMatrix_vxm(out, NULL, GrB_MIN_INT32, GrB_MIN_FIRST_SEMIRING_INT32, x, w->spread, NULL);
}

GrB_Info gather_from(const Workspace *w, GrB_Vector out, GrB_Vector u, GrB_Vector vertices) {
    return clgb_DVector_gather(out, u, vertices, w->spread->team);
}

GrB_Info scatter_lowest(const Workspace *w, GrB_Vector out, GrB_Vector vertices, GrB_Vector u) {
    return clgb_DVector_build_from(out, vertices, u, GrB_MIN_INT32, w->spread->team);
}

GrB_Info count_all(const Workspace *w, GrB_Index *count, GrB_Vector v) {
    TRY(GrB_Vector_nvals(count, v));
    return combine(w->spread->team, MPI_SUM, count, 1);
}

GrB_Info reduce_all(const Workspace *w, GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector v) {
    return clgb_DVector_reduce(s, accum, monoid, v, w->spread->team);
}

static GrB_Info read_scalar(Workspace *w, double *value, GrB_Monoid monoid, GrB_Vector v) {
    GrB_Scalar s;
    GrB_Index count;
    *value = 0;
    TRY(new_scalar(w, REAL(w, GrB_), &s));
    TRY(reduce_all(w, s, NULL, monoid, v));
    TRY(GrB_Scalar_nvals(&count, s));
    return count ? GrB_Scalar_extractElement(value, s) : GrB_SUCCESS;
}

GrB_Info read_reduced(const Workspace *w, double *value, GrB_Monoid monoid, GrB_Vector v) {
    TRY_NESTED(w, read_scalar(&inner, value, monoid, v));
    return GrB_SUCCESS;
}

GrB_Info own_rows(Workspace *w, GrB_Matrix *rows) {
    const Places own = range_of(w->first, w->first + w->n);
    GrB_Matrix block;
    TRY(new_block(w, w->spread, &block));
    TRY(new_matrix(w, w->spread->type, w->total, rows));
    TRY(GrB_Matrix_extract(*rows, NULL, NULL, block, PLACES(own), GrB_ALL, w->total, NULL));
    return GrB_Matrix_clear(block);
}

static GrB_Info make_tight_graph(Workspace *w, GrB_Vector distances, clgb_DMatrix *T) {
    const clgb_DMatrix A = w->spread;
    GrB_Vector nearby;
    GrB_Matrix block;
    GrB_Matrix tight;
    TRY(new_neighbourhood(w, A, distances, &nearby));
    TRY(new_block(w, A, &block));
    TRY(new_matrix_of_size(w, GrB_BOOL, w->total, w->total, &tight));
    TRY(keep_tight_edges(w, tight, block, nearby));
    return matrix_from_block(A->team, tight, A->row_starts, A->col_starts, T);
}

GrB_Info new_tight_parents(Workspace *w, GrB_Index source, GrB_Vector distances, GrB_Vector *parents) {
    clgb_DMatrix T = NULL;
    TRY_NESTED(w, hold_spread(w, make_tight_graph(&inner, distances, &T), &T));
    TRY(clgb_DGraph_bfs(NULL, parents, T, source));
    return hold_vector(w, *parents);
}

static GrB_Info open_graph(Workspace *w, clgb_DMatrix A, bool has_output) {
    const Places own = own_places(A->team, A->row_starts);
    REQUIRE(w, has_output, "the output");
    TRY(check_graph(w, A->nrows, A->ncols));
    w->spread = A;
    w->first = own.range[0];
    w->n = own.length;
    return A->team->size == 1 ? new_block(w, A, &w->A) : GrB_SUCCESS;
}

static GrB_Info search(Workspace *w, GrB_Vector *lengths, GrB_Vector *parents, clgb_DMatrix A, GrB_Index source,
                       bool is_weighted) {
    TRY(open_graph(w, A, lengths || parents));
    if (w->A) return (is_weighted ? clgb_sssp_parents : clgb_bfs)(lengths, parents, w->A, source);
    return (is_weighted ? sssp : bfs)(w, lengths, parents, source);
}

static GrB_Info rank_vertices(Workspace *w, GrB_Vector *ranks, clgb_DMatrix A, double damping, GrB_Vector personal,
                              clgb_Iteration *iteration) {
    TRY(open_graph(w, A, ranks));
    return w->A ? clgb_pagerank_with(ranks, w->A, damping, personal, iteration)
                : pagerank(w, ranks, damping, personal, iteration, true);
}

static GrB_Info find_components(Workspace *w, GrB_Vector *components, clgb_DMatrix A) {
    TRY(open_graph(w, A, components));
    return w->A ? clgb_wcc(components, w->A) : wcc(w, components);
}

static void clear_outputs(GrB_Vector *first, GrB_Vector *second) {
    if (first) *first = NULL;
    if (second) *second = NULL;
}

GrB_Info clgb_DGraph_bfs(GrB_Vector *levels, GrB_Vector *parents, clgb_DMatrix A, GrB_Index source) {
    clear_outputs(levels, parents);
    RETURN_AGREED(TEAM_OF(A), search(&w, levels, parents, A, source, false), (GrB_free(levels), GrB_free(parents)));
}

GrB_Info clgb_DGraph_sssp(GrB_Vector *distances, GrB_Vector *parents, clgb_DMatrix A, GrB_Index source) {
    clear_outputs(distances, parents);
    RETURN_AGREED(TEAM_OF(A), search(&w, distances, parents, A, source, true),
                  (GrB_free(distances), GrB_free(parents)));
}

GrB_Info clgb_DGraph_pagerank(GrB_Vector *ranks, clgb_DMatrix A, double damping, GrB_Vector personal,
                              clgb_Iteration *iteration) {
    clear_outputs(ranks, NULL);
    RETURN_AGREED(TEAM_OF(A), rank_vertices(&w, ranks, A, damping, personal, iteration), GrB_free(ranks));
}

GrB_Info clgb_DGraph_wcc(GrB_Vector *components, clgb_DMatrix A) {
    clear_outputs(components, NULL);
    RETURN_AGREED(TEAM_OF(A), find_components(&w, components, A), GrB_free(components));
}
