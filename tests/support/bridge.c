#include "bridge.h"

#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Runs ACTION(T, ctype) for the type that `type` names. */
#define TYPE_CASE(ACTION, T, ctype)                                                                                    \
    case T:                                                                                                            \
        ACTION(T, ctype);                                                                                              \
        break;
#define FOR_TYPE(type, ACTION)                                                                                         \
    switch (type) {                                                                                                    \
        CLGB_BUILTIN_TYPES(TYPE_CASE, ACTION)                                                                          \
    default: abort();                                                                                                  \
    }

GrB_Type library_type(Type type){
#define TYPE_OBJECT(T, ctype) return GrB_##T
    FOR_TYPE(type, TYPE_OBJECT)}

GrB_BinaryOp library_op(Op op) {
    if (op.name == NO_OP) return NULL;
#define BITWISE(unused, T, ctype)                                                                                      \
    if (op.name >= BOR && op.type == (T))                                                                              \
        return (GrB_BinaryOp[]){GrB_BOR_##T, GrB_BAND_##T, GrB_BXOR_##T, GrB_BXNOR_##T}[op.name - BOR];
    CLGB_INTEGER_TYPES(BITWISE, )
    if (op.name >= BOR) return NULL;
#define OPERATOR(T, ctype)                                                                                             \
    return (GrB_BinaryOp[]){GrB_FIRST_##T, GrB_SECOND_##T, GrB_ONEB_##T,  GrB_MIN_##T, GrB_MAX_##T,                    \
                            GrB_PLUS_##T,  GrB_MINUS_##T,  GrB_TIMES_##T, GrB_DIV_##T, GrB_EQ_##T,                     \
                            GrB_NE_##T,    GrB_GT_##T,     GrB_LT_##T,    GrB_GE_##T,  GrB_LE_##T}[op.name]
    FOR_TYPE(op.type, OPERATOR)
}

GrB_Scalar library_scalar(Type type, Number value) {
    GrB_Scalar scalar;
    OK(GrB_Scalar_new(&scalar, library_type(type)));
#define SET_SCALAR(T, ctype) OK(GrB_Scalar_setElement(scalar, (ctype)value))
    FOR_TYPE(type, SET_SCALAR)
    return scalar;
}

size_t size_of(Type type) {
#define SIZE_ENTRY(unused, T, ctype) sizeof(ctype),
    return (const size_t[]){CLGB_BUILTIN_TYPES(SIZE_ENTRY, )}[type];
}

void store_number(Type type, void *array, size_t position, Number value){
#define STORE(T, ctype) ((ctype *)array)[position] = (ctype)value
    FOR_TYPE(type, STORE)}

Number load_number(Type type, const void *array, size_t position){
#define LOAD(T, ctype) return ((const ctype *)array)[position]
    FOR_TYPE(type, LOAD)}

GrB_Info object_build(Object o, Type type, const GrB_Index *rows, const GrB_Index *cols, const void *values,
                      GrB_Index count, GrB_BinaryOp dup) {
#define BUILD(T, ctype)                                                                                                \
    return o.vector ? GrB_Vector_build(o.vector, cols, (const ctype *)values, count, dup)                              \
                    : GrB_Matrix_build(o.matrix, rows, cols, (const ctype *)values, count, dup)
    FOR_TYPE(type, BUILD)
}

static GrB_Info object_extract(Object o, Type type, GrB_Index *rows, GrB_Index *cols, void *values, GrB_Index *count){
#define EXTRACT(T, ctype)                                                                                              \
    return o.vector ? GrB_Vector_extractTuples(cols, (ctype *)values, count, o.vector)                                 \
                    : GrB_Matrix_extractTuples(rows, cols, (ctype *)values, count, o.matrix)
    FOR_TYPE(type, EXTRACT)}

GrB_Info object_set(Object o, Type type, Number value, GrB_Index row, GrB_Index col){
#define SET(T, ctype)                                                                                                  \
    return o.vector ? GrB_Vector_setElement(o.vector, (ctype)value, col)                                               \
                    : GrB_Matrix_setElement(o.matrix, (ctype)value, row, col)
    FOR_TYPE(type, SET)}

GrB_Info object_get(Object o, Type type, Number *value, GrB_Index row, GrB_Index col) {
    void *typed = allocate(1, sizeof(uint64_t));
    GrB_Info info;
#define GET(T, ctype)                                                                                                  \
    info = o.vector ? GrB_Vector_extractElement((ctype *)typed, o.vector, col)                                         \
                    : GrB_Matrix_extractElement((ctype *)typed, o.matrix, row, col)
    FOR_TYPE(type, GET)
    *value = load_number(type, typed, 0);
    free(typed);
    return info;
}

GrB_Index placed_index(Placement placement, size_t index, size_t size) {
    return placement.huge ? GrB_INDEX_MAX - (size - 1 - index) * (GrB_INDEX_MAX / size) : index;
}

Object object_new(const Dense *like, Placement placement) {
    const GrB_Index nrows = placement.huge ? GrB_INDEX_MAX + 1 : placement.transposed ? like->ncols : like->nrows;
    const GrB_Index ncols = placement.huge ? GrB_INDEX_MAX + 1 : placement.transposed ? like->nrows : like->ncols;
    Object object = {0};
    if (placement.is_vector) {
        OK(GrB_Vector_new(&object.vector, library_type(like->type), ncols));
        OK(clgb_Vector_set_format(object.vector, placement.format));
    } else {
        OK(GrB_Matrix_new(&object.matrix, library_type(like->type), nrows, ncols));
        OK(clgb_Matrix_set_format(object.matrix, placement.format));
    }
    return object;
}

typedef struct {
    GrB_Index count, *rows, *cols;
    void *values;
} Tuples;

static Tuples tuples_new(size_t room) {
    return (Tuples){0, allocate(room, sizeof(GrB_Index)), allocate(room, sizeof(GrB_Index)),
                    allocate(room, sizeof(uint64_t))};
}

static void tuples_free(Tuples *tuples) {
    free(tuples->rows);
    free(tuples->cols);
    free(tuples->values);
}

/* In the object's order. */
static Tuples tuples_of(const Dense *dense, Placement placement) {
    const size_t nrows = placement.transposed ? dense->ncols : dense->nrows;
    const size_t ncols = placement.transposed ? dense->nrows : dense->ncols;
    Tuples tuples = tuples_new(dense_size(dense));
    for (size_t i = 0; i < nrows; i++)
        for (size_t j = 0; j < ncols; j++) {
            const size_t p = placement.transposed ? j * nrows + i : i * ncols + j;
            if (!dense->present[p]) continue;
            tuples.rows[tuples.count] = placement.is_vector ? 0 : placed_index(placement, i, nrows);
            tuples.cols[tuples.count] = placed_index(placement, j, ncols);
            store_number(dense->type, tuples.values, tuples.count++, dense->values[p]);
        }
    return tuples;
}

static Object object_of_tuples(const Dense *dense, Placement placement) {
    const Object o = object_new(dense, placement);
    Tuples t = tuples_of(dense, placement);
    if (placement.iso) {
        GrB_Scalar value = library_scalar(dense->type, load_number(dense->type, t.values, 0));
        OK(o.vector ? GxB_Vector_build_Scalar(o.vector, t.cols, value, t.count)
                    : GxB_Matrix_build_Scalar(o.matrix, t.rows, t.cols, value, t.count));
        GrB_free(&value);
    } else {
        OK(object_build(o, dense->type, t.rows, t.cols, t.values, t.count, NULL));
    }
    tuples_free(&t);
    return o;
}

static Placement listed_like(const Dense *dense, Placement placement) {
    placement.format = placement.is_vector ? CLGB_SPARSE : placement.huge || dense->nrows % 2 ? CLGB_COO : CLGB_CSR;
    return placement;
}

static Object object_flagged(const Dense *dense, Placement placement) {
    Dense longer = dense_new(dense->type, dense->nrows, dense->ncols);
    Dense truths = dense_new(BOOL, dense->nrows, dense->ncols);
    Number spare = 1;
    for (size_t p = 0; p < dense_size(dense); p++)
        if (dense->present[p]) spare = dense->values[p];
    for (size_t p = 0; p < dense_size(dense); p++) {
        if (!dense->present[p] && p % 3) continue;
        dense_set(&longer, p, dense->present[p] ? dense->values[p] : spare);
        dense_set(&truths, p, dense->present[p]);
    }
    Placement listed = listed_like(dense, placement);
    Object values = object_of_tuples(&longer, listed);
    listed.iso = false;
    Object list = object_of_tuples(&truths, listed);
    Object mask = object_new(&truths, placement);
    const Object o = object_new(dense, placement);
    if (o.vector) {
        OK(GrB_select(mask.vector, NULL, NULL, GrB_VALUEEQ_BOOL, list.vector, (bool)true, NULL));
        OK(GrB_assign(o.vector, mask.vector, NULL, values.vector, GrB_ALL,
                      placement.huge ? GrB_INDEX_MAX + 1 : dense->ncols, GrB_DESC_S));
    } else {
        GrB_Index size[2];
        OK(GrB_Matrix_nrows(&size[0], o.matrix));
        OK(GrB_Matrix_ncols(&size[1], o.matrix));
        OK(GrB_select(mask.matrix, NULL, NULL, GrB_VALUEEQ_BOOL, list.matrix, (bool)true, NULL));
        OK(GrB_assign(o.matrix, mask.matrix, NULL, values.matrix, GrB_ALL, size[0], GrB_ALL, size[1], GrB_DESC_S));
    }
    object_free(&mask);
    object_free(&list);
    object_free(&values);
    dense_free(&truths);
    dense_free(&longer);
    return o;
}

/* The union of the array and a part of it, whose room is that of both. */
static Object object_counted_late(const Dense *dense, Placement placement) {
    const GrB_BinaryOp first = library_op((Op){FIRST, dense->type});
    Dense some = dense_new(dense->type, dense->nrows, dense->ncols);
    for (size_t p = 0; p < dense_size(dense); p += 2)
        if (dense->present[p]) dense_set(&some, p, dense->values[p]);
    Object whole = object_of_tuples(dense, listed_like(dense, placement));
    Object part = object_of_tuples(&some, listed_like(dense, placement));
    const Object o = object_new(dense, placement);
    OK(o.vector ? GrB_eWiseAdd(o.vector, NULL, NULL, first, whole.vector, part.vector, NULL)
                : GrB_eWiseAdd(o.matrix, NULL, NULL, first, whole.matrix, part.matrix, NULL));
    object_free(&part);
    object_free(&whole);
    dense_free(&some);
    return o;
}

static Object object_by_columns(const Dense *dense, Placement placement) {
    GrB_Index *offsets;
    GrB_Index *rows;
    void *values;
    GrB_Index sizes[3];
    bool iso;
    const Object o = object_new(dense, placement);
    placement.transposed = !placement.transposed;
    Object transpose = object_of_tuples(dense, placement);
    OK(GxB_Matrix_unpack_CSR(transpose.matrix, &offsets, &rows, &values, &sizes[0], &sizes[1], &sizes[2], &iso, NULL,
                             NULL));
    OK(GxB_Matrix_pack_CSC(o.matrix, &offsets, &rows, &values, sizes[0], sizes[1], sizes[2], iso, false, NULL));
    object_free(&transpose);
    return o;
}

static Object object_built(const Dense *dense, Placement placement) {
    const size_t way = (dense->nrows + dense->ncols) % 3;
    if (!placement.unsettled || placement.format != CLGB_AUTO || dense_size(dense) == 0)
        return object_of_tuples(dense, placement);
    if (way == 1 && !placement.iso) return object_counted_late(dense, placement);
    if (way == 2 && !placement.is_vector && !placement.huge) return object_by_columns(dense, placement);
    return object_flagged(dense, placement);
}

Object object_from(const Dense *dense, Placement placement) {
    enum { ONE_IN = 7 };
    if (!placement.changed) return object_built(dense, placement);
    Dense wrong = dense_new(dense->type, dense->nrows, dense->ncols);
    const size_t size = dense_size(dense);
    Number wrong_value = 1;
    for (size_t p = 0; p < size && placement.iso; p++)
        if (dense->present[p]) wrong_value = dense->values[p];
    const size_t step = size / 40 + ONE_IN;
    for (size_t p = 0; p < size; p++) {
        const bool is_wrong = p % step == size % step;
        if (is_wrong ? !dense->present[p] || p / step % 2 : dense->present[p])
            dense_set(&wrong, p, is_wrong ? wrong_value : dense->values[p]);
    }
    const Object o = object_built(&wrong, placement);
    for (size_t p = size % step; p < size; p += step) {
        const GrB_Index i = placed_index(placement, p / dense->ncols, dense->nrows);
        const GrB_Index j = placed_index(placement, p % dense->ncols, dense->ncols);
        const GrB_Index row = placement.transposed ? j : i;
        const GrB_Index col = placement.transposed ? i : j;
        if (dense->present[p])
            OK(object_set(o, dense->type, dense->values[p], row, col));
        else
            OK(o.vector ? GrB_Vector_removeElement(o.vector, col) : GrB_Matrix_removeElement(o.matrix, row, col));
    }
    dense_free(&wrong);
    return o;
}

void object_free(Object *object) {
    GrB_free(&object->vector);
    GrB_free(&object->matrix);
}

bool same_number(Number a, Number b) { return a == b || (isnan(a) && isnan(b)); }

const char *difference(Object object, const Dense *expected, Placement placement) {
    static _Thread_local char text[256];
    Tuples want = tuples_of(expected, placement);
    GrB_Index count;
    OK(object.vector ? GrB_Vector_nvals(&count, object.vector) : GrB_Matrix_nvals(&count, object.matrix));
    Tuples got = tuples_new(count);
    OK(object_extract(object, expected->type, got.rows, got.cols, got.values, &count));
    text[0] = '\0';
    if (count != want.count) snprintf(text, sizeof text, "%" PRIu64 " entries, not %" PRIu64, count, want.count);
    for (size_t k = 0; k < count && !text[0]; k++) {
        const Number value = load_number(expected->type, got.values, k);
        const Number wanted = load_number(expected->type, want.values, k);
        if (got.rows[k] != want.rows[k] || got.cols[k] != want.cols[k] || !same_number(value, wanted))
            snprintf(text, sizeof text,
                     "entry %zu is (%" PRIu64 ", %" PRIu64 ") = %.21Lg, not (%" PRIu64 ", %" PRIu64 ") = %.21Lg", k,
                     got.rows[k], got.cols[k], value, want.rows[k], want.cols[k], wanted);
    }
    tuples_free(&want);
    tuples_free(&got);
    return text[0] ? text : NULL;
}

void assert_holds(Object object, const Dense *expected, Placement placement) {
    const char *problem = difference(object, expected, placement);
    if (problem) fail_msg("%s", problem);
}

static Dense dense_of(Type type, size_t nrows, size_t ncols, const double *values) {
    Dense dense = dense_new(type, nrows, ncols);
    for (size_t p = 0; p < nrows * ncols; p++)
        if (!isnan(values[p])) dense_set(&dense, p, values[p]);
    return dense;
}

GrB_Vector vector_of(Type type, size_t size, const double *values) {
    Dense dense = dense_of(type, 1, size, values);
    const Object object = object_from(&dense, (Placement){.is_vector = true});
    dense_free(&dense);
    return object.vector;
}

void assert_vector_is(GrB_Vector vector, size_t size, const double *values) {
    Dense dense = dense_of(FP64, 1, size, values);
    assert_holds((Object){.vector = vector}, &dense, (Placement){.is_vector = true});
    dense_free(&dense);
}

void assert_matrix_is(GrB_Matrix matrix, size_t nrows, size_t ncols, const double *values) {
    GrB_Index size[2];
    OK(GrB_Matrix_nrows(&size[0], matrix));
    OK(GrB_Matrix_ncols(&size[1], matrix));
    assert_true(size[0] == nrows && size[1] == ncols);
    Dense dense = dense_of(FP64, nrows, ncols, values);
    assert_holds((Object){.matrix = matrix}, &dense, (Placement){0});
    dense_free(&dense);
}
