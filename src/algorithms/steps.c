#include "steps.h"

GrB_Info new_filled(Workspace *w, GrB_Type type, double value, GrB_Vector *v) {
    TRY(new_vector(w, type, v));
    return GrB_assign(*v, NULL, NULL, value, GrB_ALL, w->n, NULL);
}

GrB_Info new_numbering(Workspace *w, GrB_Vector *v) {
    TRY(new_filled(w, GrB_INT32, 0, v));
    return GrB_apply(*v, NULL, NULL, GrB_ROWINDEX_INT32, *v, 0, NULL);
}

GrB_Info new_degrees(Workspace *w, GrB_Type type, GrB_Matrix M, GrB_Vector *v) {
    GrB_Vector everywhere;
    TRY(new_filled(w, GrB_BOOL, 1, &everywhere));
    TRY(new_vector(w, type, v));
    return GrB_mxv(*v, NULL, NULL, GxB_PLUS_PAIR_INT32, M, everywhere, NULL);
}

GrB_Info new_both_ways(Workspace *w, GrB_Type type, GrB_Matrix *S) {
    TRY(new_matrix(w, type, w->n, S));
    TRY(GrB_apply(*S, NULL, NULL, GrB_ONEB_INT32, w->A, 0, NULL));
    return GrB_apply(*S, NULL, GrB_PLUS_INT32, GrB_ONEB_INT32, w->A, 0, GrB_DESC_T0);
}

GrB_Info spend_to_compare(bool *differ, GrB_Vector old, GrB_Vector now) {
    TRY(GrB_eWiseMult(old, NULL, NULL, GrB_BXOR_INT32, old, now, NULL));
    return GrB_reduce(differ, NULL, GrB_LOR_MONOID_BOOL, old, NULL);
}
