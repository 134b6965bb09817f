#include "steps.h"

#include <math.h>

GrB_Info new_filled(Workspace *w, GrB_Type type, double value, GrB_Vector *v) {
    TRY(new_vector(w, type, v));
    return GrB_assign(*v, NULL, NULL, value, GrB_ALL, w->n, NULL);
}

GrB_Info mark_source(const Workspace *w, GrB_Vector v, GrB_Index source, GrB_Index value) {
    return source - w->first < w->n ? GrB_Vector_setElement(v, value, source - w->first) : GrB_SUCCESS;
}

GrB_Info new_numbering(Workspace *w, GrB_Vector *v) {
    TRY(new_filled(w, GrB_INT32, 0, v));
    return GrB_apply(*v, NULL, NULL, GrB_ROWINDEX_INT32, *v, (int32_t)w->first, NULL);
}

GrB_Info new_degrees(Workspace *w, GrB_Type type, GrB_Matrix M, GrB_Vector *v) {
    GrB_Vector everywhere;
    TRY(new_vector_of_size(w, GrB_BOOL, w->total, &everywhere));
    TRY(GrB_assign(everywhere, NULL, NULL, (bool)true, GrB_ALL, w->total, NULL));
    TRY(new_vector(w, type, v));
    const GrB_Semiring counting = type == REAL(w, GrB_) ? REAL(w, GxB_PLUS_PAIR_) : GxB_PLUS_PAIR_INT32;
    return GrB_mxv(*v, NULL, NULL, counting, M, everywhere, NULL);
}

GrB_Info new_both_ways(Workspace *w, GrB_Type type, GrB_Matrix *S) {
    TRY(new_matrix(w, type, w->n, S));
    TRY(GrB_apply(*S, NULL, NULL, GrB_ONEB_INT32, w->A, 0, NULL));
    return GrB_apply(*S, NULL, GrB_PLUS_INT32, GrB_ONEB_INT32, w->A, 0, GrB_DESC_T0);
}

GrB_Info new_simple(Workspace *w, GrB_Matrix *S) {
    TRY(new_both_ways(w, GrB_UINT8, S));
    return GrB_select(*S, NULL, NULL, GrB_OFFDIAG, *S, 0, NULL);
}

static GrB_Info add_mirror(Workspace *w, GrB_Matrix S) {
    GrB_Matrix mirror;
    GrB_Matrix agrees;
    GrB_Index count;
    GrB_Index agreeing;
    TRY(new_matrix(w, REAL(w, GrB_), w->n, &mirror));
    TRY(new_matrix(w, GrB_BOOL, w->n, &agrees));
    TRY(GrB_transpose(mirror, NULL, NULL, S, NULL));
    TRY(GrB_eWiseMult(agrees, NULL, NULL, REAL(w, GrB_EQ_), S, mirror, NULL));
    TRY(GrB_reduce(&agreeing, NULL, GrB_PLUS_MONOID_UINT64, agrees, NULL));
    TRY(GrB_Matrix_nvals(&count, S));
    return agreeing == count ? GrB_SUCCESS : GrB_select(S, NULL, REAL(w, GrB_PLUS_), GrB_OFFDIAG, mirror, 0, NULL);
}

GrB_Info new_undirected(Workspace *w, GrB_Matrix *S) {
    TRY(new_matrix(w, REAL(w, GrB_), w->n, S));
    TRY(GrB_apply(*S, NULL, NULL, REAL(w, GrB_IDENTITY_), w->A, NULL));
    TRY_NESTED(w, add_mirror(&inner, *S));
    return GrB_SUCCESS;
}

static GrB_Info scale(GrB_Matrix C, GrB_Semiring semiring, GrB_Matrix M, GrB_Vector v, bool by_rows) {
    GrB_Matrix D;
    TRY(GrB_Matrix_diag(&D, v, 0));
    const GrB_Info info = GrB_mxm(C, NULL, NULL, semiring, by_rows ? D : M, by_rows ? M : D, NULL);
    GrB_free(&D);
    return info;
}

GrB_Info scale_rows(GrB_Matrix C, GrB_Semiring semiring, GrB_Vector v, GrB_Matrix M) {
    return scale(C, semiring, M, v, true);
}

GrB_Info scale_columns(GrB_Matrix C, GrB_Semiring semiring, GrB_Matrix M, GrB_Vector v) {
    return scale(C, semiring, M, v, false);
}

static GrB_Info compare_ends(Workspace *w, GrB_Matrix C, GrB_Matrix M, GrB_Semiring test, GrB_Vector labels) {
    GrB_Matrix of_sources;
    TRY(new_matrix(w, GrB_INT64, w->n, &of_sources));
    TRY(scale_rows(of_sources, GrB_MIN_FIRST_SEMIRING_INT64, labels, M));
    return scale_columns(C, test, of_sources, labels);
}

GrB_Info keep_by_labels(Workspace *w, GrB_Matrix C, GrB_Matrix M, GrB_Semiring test, GrB_Vector labels) {
    TRY_NESTED(w, compare_ends(&inner, C, M, test, labels));
    return GrB_select(C, NULL, NULL, GrB_VALUENE_BOOL, C, (bool)false, NULL);
}

GrB_Info keep_within_groups(Workspace *w, GrB_Matrix C, GrB_Matrix M, GrB_Vector labels) {
    return keep_by_labels(w, C, M, GxB_LOR_EQ_INT64, labels);
}

GrB_Info keep_tight_edges(Workspace *w, GrB_Matrix C, GrB_Matrix M, GrB_Vector distances) {
    GrB_Matrix arrivals;
    TRY(new_matrix_of_size(w, REAL(w, GrB_), w->total, w->total, &arrivals));
    TRY(scale_rows(arrivals, REAL(w, GrB_MIN_PLUS_SEMIRING_), distances, M));
    TRY(scale_columns(C, REAL(w, GxB_LOR_LE_), arrivals, distances));
    TRY(GrB_Matrix_clear(arrivals));
    return GrB_select(C, NULL, NULL, GrB_VALUENE_BOOL, C, (bool)false, NULL);
}

GrB_Info name_by_smallest(Workspace *w, GrB_Vector labels) {
    GrB_Vector numbering;
    GrB_Vector smallest;
    TRY(new_numbering(w, &numbering));
    TRY(new_vector(w, GrB_INT32, &smallest));
    TRY(clgb_Vector_build_from(smallest, labels, numbering, GrB_MIN_INT32));
    return clgb_Vector_gather(labels, NULL, NULL, smallest, labels, NULL);
}

static GrB_Info test_weights(Workspace *w, GrB_BinaryOp test, double bound, const char *problem) {
    GrB_Matrix rows;
    GrB_Matrix usable;
    bool all_usable;
    TRY(own_rows(w, &rows));
    TRY(new_matrix(w, GrB_BOOL, w->total, &usable));
    TRY(GrB_apply(usable, NULL, NULL, test, rows, bound, NULL));
    TRY(GrB_reduce(&all_usable, NULL, GrB_LAND_MONOID_BOOL, usable, NULL));
    if (all_usable) return GrB_SUCCESS;
    return clgb_fail(GrB_INVALID_VALUE, "%s: an edge's weight is %s", w->call, problem);
}

GrB_Info check_weights(Workspace *w) {
    TRY_NESTED(w, test_weights(&inner, REAL(w, GrB_GE_), 0, "negative or NaN; this needs weights of 0 or more"));
    return GrB_SUCCESS;
}

GrB_Info check_finite_weights(Workspace *w) {
    TRY(check_weights(w));
    TRY_NESTED(w, test_weights(&inner, REAL(w, GrB_LT_), INFINITY, "infinite"));
    return GrB_SUCCESS;
}

GrB_Info give_both(GrB_Vector *first_out, GrB_Vector first, GrB_Vector *second_out, GrB_Vector second) {
    if (first_out) TRY(GrB_Vector_dup(first_out, first));
    const GrB_Info info = second_out ? GrB_Vector_dup(second_out, second) : GrB_SUCCESS;
    if (info != GrB_SUCCESS) GrB_free(first_out);
    return info;
}

GrB_Info spend_to_compare(const Workspace *w, bool *differ, GrB_Vector old, GrB_Vector now) {
    double any;
    TRY(GrB_eWiseMult(old, NULL, NULL, GrB_BXOR_INT32, old, now, NULL));
    TRY(read_reduced(w, &any, GrB_LOR_MONOID_BOOL, old));
    *differ = any != 0;
    return GrB_SUCCESS;
}
