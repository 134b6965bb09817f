#include "mpi/host.h"

size_t size_of(GrB_Type type) {
    size_t size = 0;
    GxB_Type_size(&size, type);
    return size;
}

GrB_Info monoid_parts(GrB_Monoid monoid, GrB_BinaryOp *op, GrB_Type *type) {
    TRY(GxB_Monoid_operator(op, monoid));
    return GxB_BinaryOp_ztype(type, *op);
}

static clgb_Arrays arrays_of(const Tuples *t) {
    return (clgb_Arrays){t->type,  GrB_UINT64, GrB_COO_FORMAT, t->nrows, t->ncols,
                         t->count, t->rows,    t->cols,        t->values};
}

GrB_Info new_tuples_of(Workspace *w, GrB_Matrix M, Tuples *t) {
    TRY(GxB_Matrix_type(&t->type, M));
    TRY(GrB_Matrix_nrows(&t->nrows, M));
    TRY(GrB_Matrix_ncols(&t->ncols, M));
    TRY(GrB_Matrix_nvals(&t->count, M));
    t->rows = new_array(w, t->count, sizeof *t->rows);
    t->cols = new_array(w, t->count, sizeof *t->cols);
    t->values = new_array(w, t->count, size_of(t->type));
    const clgb_Arrays arrays = arrays_of(t);
    return t->rows && t->cols && t->values ? clgb_Matrix_download(&arrays, M) : GrB_OUT_OF_MEMORY;
}

GrB_Info new_matrix_of(Workspace *w, const Tuples *t, GrB_BinaryOp dup, GrB_Matrix *M) {
    const clgb_Arrays arrays = arrays_of(t);
    TRY(clgb_Matrix_upload(M, &arrays, dup));
    return hold_matrix(w, *M);
}

GrB_Info shuffle_tuples(Workspace *w, Shuffle s, Tuples *t) {
    void *arrays[] = {t->rows, t->cols, t->values};
    for (size_t i = 0; i < 3; i++) {
        const void *sent = arrays[i];
        TRY(shuffle(w, s, sent, i < 2 ? sizeof(GrB_Index) : size_of(t->type), &arrays[i]));
        let_go(w, sent);
    }
    *t = (Tuples){t->type, t->nrows, t->ncols, received_count(s), arrays[0], arrays[1], arrays[2]};
    return GrB_SUCCESS;
}

GrB_Info download_scalar(GrB_Scalar s, void *value) {
    GrB_Type type;
    TRY(GxB_Scalar_type(&type, s));
#define EXTRACT(P, T, ctype)                                                                                           \
    if (type == P##_##T) return P##_Scalar_extractElement_##T(value, s);
    CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, EXTRACT)
#undef EXTRACT
    return GrB_Scalar_extractElement_UDT(value, s);
}

GrB_Info download_vector(GrB_Vector v, GrB_Index count, GrB_Index *positions, void *values) {
    GrB_Type type;
    TRY(GxB_Vector_type(&type, v));
#define EXTRACT(P, T, ctype)                                                                                           \
    if (type == P##_##T) return P##_Vector_extractTuples_##T(positions, values, &count, v);
    CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, EXTRACT)
#undef EXTRACT
    return GrB_Vector_extractTuples_UDT(positions, values, &count, v);
}

GrB_Info new_vector_of(Workspace *w, GrB_Type type, GrB_Index size, const GrB_Index *positions, const void *values,
                       GrB_Index count, GrB_Vector *v) {
    if (!positions) {
        TRY(clgb_Vector_upload(v, type, size, values));
        return hold_vector(w, *v);
    }
    TRY(new_vector_of_size(w, type, size, v));
#define BUILD(P, T, ctype)                                                                                             \
    if (type == P##_##T) return P##_Vector_build_##T(*v, positions, values, count, NULL);
    CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, BUILD)
#undef BUILD
    return GrB_Vector_build_UDT(*v, positions, values, count, NULL);
}

static GrB_Info list_positions(Workspace *w, GrB_Vector v, Places *places) {
    TRY(GrB_Vector_nvals(&places->length, v));
    GrB_Index *listed = new_array(w, places->length, sizeof *listed);
    places->listed = listed;
    return listed ? download_vector(v, places->length, listed, NULL) : GrB_OUT_OF_MEMORY;
}

static GrB_Info mark_indices(Workspace *w, GrB_Vector marks, GrB_Vector indices) {
    GrB_Index size;
    GrB_Vector truths;
    TRY(GrB_Vector_size(&size, indices));
    TRY(new_vector_of_size(w, GrB_BOOL, size, &truths));
    TRY(GrB_assign(truths, NULL, NULL, (bool)true, GrB_ALL, size, NULL));
    TRY(clgb_Vector_set_format(marks, CLGB_SPARSE));
    return clgb_Vector_build_from(marks, indices, truths, GrB_LOR);
}

GrB_Info new_distinct(Workspace *w, GrB_Vector indices, GrB_Index limit, Places *distinct) {
    GrB_Vector marks;
    TRY(new_vector_of_size(w, GrB_BOOL, limit, &marks));
    TRY_NESTED(w, mark_indices(&inner, marks, indices));
    TRY(list_positions(w, marks, distinct));
    return GrB_Vector_clear(marks);
}

GrB_Info new_used_columns(Workspace *w, GrB_Matrix M, Places *used) {
    GrB_Index ncols;
    GrB_Vector cols;
    TRY(GrB_Matrix_ncols(&ncols, M));
    TRY(new_tuples(w, M, NULL, &cols, NULL));
    TRY(new_distinct(w, cols, ncols, used));
    return GrB_Vector_clear(cols);
}

GrB_Info place_vector(GrB_Vector whole, GrB_Vector part, Places places) {
    TRY(clgb_Vector_set_format(whole, CLGB_SPARSE));
    return GrB_Vector_assign(whole, NULL, NULL, part, PLACES(places), NULL);
}
