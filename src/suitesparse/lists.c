/* extract, build and extractTuples, with their lists in vectors. */
#include "suitesparse/lists.h"

#include "ops/extract.h"
#include "ops/tuple_vectors.h"
#include "storage/convert.h"
#include "storage/scalar.h"

static int32_t use_of(GrB_Descriptor desc, GrB_Desc_Field field) {
    int32_t use;
    descriptor_get(desc, (int)field, &use);
    return use;
}

static GrB_Info read_list(Scope *scope, Container *vector, GrB_Descriptor desc, GrB_Desc_Field field, Entries *list) {
    const char *what = field == GxB_VALUE_LIST ? "the vector of values" : "a vector of indices";
    const bool takes_indices = use_of(desc, field) == GxB_USE_INDICES;
    Store *store;
    TRY(container_use(scope, vector, what));
    TRY(container_read(scope, vector, &store));
    Entries e = store->entries;
    if (field != GxB_VALUE_LIST && !takes_indices) TRY(check_cast(&type_UINT64, e.type, what));
    if (takes_indices || e.present) TRY(convert_to_list(scope, &e, false));
    *list = list_of_part(scope, &e, takes_indices ? TUPLE_COLS : TUPLE_VALUES);
    return GrB_SUCCESS;
}

/* The values are the first index, the last, and a step of either sign. */
static GrB_Info read_stride(Scope *scope, const Entries *list, Indices *indices) {
    enum { ITEMS = 3 };
    if (list->count != ITEMS) return FAIL(GrB_INVALID_VALUE, "a stride has 3 values, not %" PRIu64, list->count);
    GrB_Index *stride = scope_array(scope, ITEMS, sizeof *stride);
    if (!stride) return GrB_OUT_OF_MEMORY;
    TRY(buffer_read(list->values, 0, stride, ITEMS * sizeof *stride));
    const bool backwards = (int64_t)stride[GxB_INC] < 0;
    if (backwards) stride[GxB_INC] = 0 - stride[GxB_INC];
    *indices = INDEX_ARRAY(stride, backwards ? GxB_BACKWARDS : GxB_STRIDE);
    return GrB_SUCCESS;
}

static GrB_Info read_indices(Scope *scope, Container *vector, GrB_Descriptor desc, GrB_Desc_Field field,
                             Indices *indices) {
    static const GrB_Index none;
    Entries list;
    TRY(read_list(scope, vector, desc, field, &list));
    if (list.type->class >= CLASS_FLOAT) TRY(convert_type(scope, &list, &type_INT64)); /* which keeps the sign */
    TRY(list_as_indices(scope, &list));
    if (use_of(desc, field) == GxB_IS_STRIDE) return read_stride(scope, &list, indices);
    *indices = list.count ? (Indices){NULL, list.count, list.values} : INDEX_ARRAY(&none, 0);
    return GrB_SUCCESS;
}

Indices indices_in(Scope *scope, Container *vector, GrB_Descriptor desc, GrB_Desc_Field field) {
    Indices indices = EVERY_INDEX;
    if (vector) scope->refusal = read_indices(scope, vector, desc, field, &indices);
    return indices;
}

GrB_Info GxB_Vector_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector indices,
                                   GrB_Descriptor desc) {
    RETURN_SCOPED(w, extract_vector(&scope, TARGET(w, mask, accum, desc), CONTAINER(u), ROWS_IN(indices), 0));
}

GrB_Info GxB_Matrix_extract_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                   GrB_Vector cols, GrB_Descriptor desc) {
    RETURN_SCOPED(C, extract_matrix(&scope, TARGET(C, mask, accum, desc), CONTAINER(A), ROWS_IN(rows), COLS_IN(cols)));
}

GrB_Info GxB_Col_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                GrB_Index col, GrB_Descriptor desc) {
    RETURN_SCOPED(w, extract_vector(&scope, TARGET(w, mask, accum, desc), CONTAINER(A), ROWS_IN(rows), col));
}

/* A vector's one list of indices is its `rows`. */
typedef struct {
    Container *rows, *cols, *values;
} TupleVectors;

static GrB_Info read_positions(Scope *scope, Container *output, TupleVectors given, GrB_Descriptor desc,
                               Entries lists[TUPLE_PARTS]) {
    TRY(container_use(scope, output, "the output"));
    if (use_of(desc, GxB_ROWINDEX_LIST) == GxB_IS_STRIDE || use_of(desc, GxB_COLINDEX_LIST) == GxB_IS_STRIDE)
        return FAIL(GrB_INVALID_VALUE, "the indices of tuples cannot be a stride");
    if (is_vector(&output->shape)) return read_list(scope, given.rows, desc, GxB_ROWINDEX_LIST, &lists[TUPLE_COLS]);
    TRY(read_list(scope, given.rows, desc, GxB_ROWINDEX_LIST, &lists[TUPLE_ROWS]));
    TRY(read_list(scope, given.cols, desc, GxB_COLINDEX_LIST, &lists[TUPLE_COLS]));
    if (lists[TUPLE_ROWS].count == lists[TUPLE_COLS].count) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "there are %" PRIu64 " rows and %" PRIu64 " columns", lists[TUPLE_ROWS].count,
                lists[TUPLE_COLS].count);
}

static GrB_Info build(Scope *scope, Container *output, TupleVectors given, const Operator *dup, GrB_Descriptor desc) {
    Entries lists[TUPLE_PARTS] = {0};
    TRY(read_positions(scope, output, given, desc, lists));
    TRY(read_list(scope, given.values, desc, GxB_VALUE_LIST, &lists[TUPLE_VALUES]));
    if (lists[TUPLE_VALUES].count != lists[TUPLE_COLS].count)
        return FAIL(GrB_INVALID_VALUE, "there are %" PRIu64 " positions and %" PRIu64 " values",
                    lists[TUPLE_COLS].count, lists[TUPLE_VALUES].count);
    if (!dup) TRY(spell_out_values(scope, &lists[TUPLE_VALUES]));
    return build_from_lists(scope, output, lists, dup);
}

static GrB_Info build_scalar(Scope *scope, Container *output, TupleVectors given, GrB_Scalar scalar,
                             GrB_Descriptor desc) {
    Entries lists[TUPLE_PARTS] = {0};
    REQUIRE(scalar, "the scalar");
    TRY(read_positions(scope, output, given, desc, lists));
    Entries *values = &lists[TUPLE_VALUES];
    *values = (Entries){output->shape.type, .count = lists[TUPLE_COLS].count, .iso = true};
    TRY(scalar_operand(scope, (ScalarArgument){.scalar = scalar}, values->type, "the scalar", &values->values));
    return build_from_lists(scope, output, lists, NULL);
}

GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc) {
    RETURN_SCOPED(
        w, build(&scope, WRITTEN(w), (TupleVectors){CONTAINER(indices), NULL, CONTAINER(values)}, OPERATOR(dup), desc));
}

GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc) {
    RETURN_SCOPED(C, build(&scope, WRITTEN(C), (TupleVectors){CONTAINER(rows), CONTAINER(cols), CONTAINER(values)},
                           OPERATOR(dup), desc));
}

GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector indices, GrB_Scalar s, GrB_Descriptor desc) {
    RETURN_SCOPED(w, build_scalar(&scope, WRITTEN(w), (TupleVectors){CONTAINER(indices), NULL, NULL}, s, desc));
}

GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Scalar s,
                                        GrB_Descriptor desc) {
    RETURN_SCOPED(C, build_scalar(&scope, WRITTEN(C), (TupleVectors){CONTAINER(rows), CONTAINER(cols), NULL}, s, desc));
}

static GrB_Info extract_tuples(Scope *scope, TupleVectors given, Container *A) {
    Store *store;
    TRY(container_use(scope, A, "the input"));
    const bool of_vector = is_vector(&A->shape);
    Container *const outputs[TUPLE_PARTS] = {given.values, of_vector ? given.rows : given.cols,
                                             of_vector ? NULL : given.rows};
    for (TuplePart part = 0; part < TUPLE_PARTS; part++)
        if (outputs[part]) TRY(container_use(scope, outputs[part], "an output"));
    TRY(container_read(scope, A, &store));
    Entries e = store->entries;
    if (given.rows || e.present) TRY(convert_to_list(scope, &e, false));
    NewContents lists[TUPLE_PARTS];
    for (TuplePart part = 0; part < TUPLE_PARTS; part++)
        lists[part] = (NewContents){outputs[part], list_of_part(scope, &e, part), NULL};
    return containers_replace(scope, lists, TUPLE_PARTS);
}

/* The descriptor has nothing to say to these two. */
GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector indices, GrB_Vector values, GrB_Vector v, GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(NULL, extract_tuples(&scope, (TupleVectors){WRITTEN(indices), NULL, WRITTEN(values)}, CONTAINER(v)));
}

GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_Matrix A,
                                         GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(NULL,
                  extract_tuples(&scope, (TupleVectors){WRITTEN(rows), WRITTEN(cols), WRITTEN(values)}, CONTAINER(A)));
}
