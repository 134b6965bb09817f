/* C(rows, cols)<Mask> = accum(C(rows, cols), A): the region is taken out, assigned to under its own mask, and put
 * back. Both kinds of assignment also take their indices in vectors. */
#include "ops/assign.h"
#include "ops/extract.h"
#include "suitesparse/lists.h"

/* With no mask, the two kinds are one. */
static bool is_plain_assign(const Target *target) { return !target->mask && !target->options.complement; }

static GrB_Info part_new(Scope *scope, const Container *C, Layout layout, GrB_Index nrows, GrB_Index ncols,
                         Container **part) {
    TRY(check_shape(nrows, ncols));
    return container_scratch(scope, &(Entries){C->shape.type, layout, nrows, ncols, .wide = true}, part);
}

/* Makes the target's output a copy of the region. The indices are wanted again, so long arrays stay on the device. */
static GrB_Info take_region(Scope *scope, Target *target, Indices *rows, Indices *cols) {
    Container *C = target->output;
    IndexList row_list;
    IndexList col_list;
    TRY(container_use(scope, C, "the output"));
    TRY(index_list_open(*rows, C->shape.nrows, "the row indices", &row_list));
    TRY(index_list_open(*cols, C->shape.ncols, "the indices", &col_list));
    TRY(part_new(scope, C, C->shape.layout, row_list.count, col_list.count, &target->output));
    const Target copy = {.output = target->output};
    if (target_ignores_old(target)) return GrB_SUCCESS;
    TRY(upload_if_long(scope, &row_list, &rows->on_device));
    if (cols->items == rows->items && cols->count == rows->count && col_list.array) *cols = *rows;
    TRY(upload_if_long(scope, &col_list, &cols->on_device));
    return is_vector(&C->shape) ? extract_vector(scope, copy, C, *cols, 0)
                                : extract_matrix(scope, copy, C, *rows, *cols);
}

static bool is_everything(Indices rows, Indices cols) { return rows.items == GrB_ALL && cols.items == GrB_ALL; }

static GrB_Info subassign(Scope *scope, Target target, Container *A, Indices rows, Indices cols) {
    if (is_plain_assign(&target) || is_everything(rows, cols)) return assign(scope, target, A, rows, cols);
    const Target whole = {.output = target.output};
    TRY(take_region(scope, &target, &rows, &cols));
    TRY(assign(scope, target, A, EVERY_INDEX, EVERY_INDEX));
    return !target.mask && !target.options.replace ? GrB_SUCCESS : assign(scope, whole, target.output, rows, cols);
}

static GrB_Info subassign_scalar(Scope *scope, Target target, ScalarArgument scalar, Indices rows, Indices cols) {
    if (is_plain_assign(&target) || is_everything(rows, cols)) return assign_scalar(scope, target, scalar, rows, cols);
    const Target whole = {.output = target.output};
    TRY(take_region(scope, &target, &rows, &cols));
    TRY(assign_scalar(scope, target, scalar, EVERY_INDEX, EVERY_INDEX));
    return !target.mask && !target.options.replace ? GrB_SUCCESS : assign(scope, whole, target.output, rows, cols);
}

static GrB_Info subassign_line(Scope *scope, Target target, Container *u, Axis axis, GrB_Index line, Indices indices) {
    if (is_plain_assign(&target) || indices.items == GrB_ALL) return assign_line(scope, target, u, axis, line, indices);
    Container *C = target.output;
    IndexList list;
    TRY(container_use(scope, C, "the output"));
    TRY(index_list_open(indices, cols_of(C, axis == COLUMNS), "the indices", &list));
    TRY(part_new(scope, C, LAYOUT_SPARSE, 1, list.count, &target.output));
    TRY(extract_vector(scope, (Target){target.output, .options.transpose_first = axis == ROWS}, C, indices, line));
    TRY(assign(scope, target, u, EVERY_INDEX, EVERY_INDEX));
    return assign_line(scope, (Target){.output = C}, target.output, axis, line, indices);
}

#define FORWARD(C, function, ...) RETURN_SCOPED(C, function(&scope, TARGET(C, mask, accum, desc), __VA_ARGS__))

GrB_Info GxB_Vector_subassign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *indices,
                              GrB_Index count, GrB_Descriptor desc) {
    FORWARD(w, subassign, CONTAINER(u), EVERY_INDEX, INDEX_ARRAY(indices, count));
}

GrB_Info GxB_Matrix_subassign(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                              GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc) {
    FORWARD(C, subassign, CONTAINER(A), INDEX_ARRAY(rows, nrows), INDEX_ARRAY(cols, ncols));
}

GrB_Info GxB_Row_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                           const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc) {
    FORWARD(C, subassign_line, CONTAINER(u), ROWS, row, INDEX_ARRAY(cols, ncols));
}

GrB_Info GxB_Col_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *rows,
                           GrB_Index nrows, GrB_Index col, GrB_Descriptor desc) {
    FORWARD(C, subassign_line, CONTAINER(u), COLUMNS, col, INDEX_ARRAY(rows, nrows));
}

#define WITH_SCALAR(T, argument, ...)                                                                                  \
    GrB_Info GxB_Vector_subassign_##T(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, argument s,                   \
                                      const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc) {                \
        FORWARD(w, subassign_scalar, (ScalarArgument){__VA_ARGS__}, EVERY_INDEX, INDEX_ARRAY(indices, count));         \
    }                                                                                                                  \
    GrB_Info GxB_Matrix_subassign_##T(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, argument s,                   \
                                      const GrB_Index *rows, GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols,  \
                                      GrB_Descriptor desc) {                                                           \
        FORWARD(C, subassign_scalar, (ScalarArgument){__VA_ARGS__}, INDEX_ARRAY(rows, nrows),                          \
                INDEX_ARRAY(cols, ncols));                                                                             \
    }
#define WITH_VALUE(P, T, argument, ADDRESS) WITH_SCALAR(T, argument, NULL, P##_##T, ADDRESS s)
FOR_VALUE_ARGUMENTS(WITH_VALUE)
WITH_SCALAR(Scalar, GrB_Scalar, .scalar = s)

#define WITH_LISTS(kind)                                                                                               \
    GrB_Info GxB_Vector_##kind##_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,               \
                                        GrB_Vector indices, GrB_Descriptor desc) {                                     \
        FORWARD(w, kind, CONTAINER(u), EVERY_INDEX, ROWS_IN(indices));                                                 \
    }                                                                                                                  \
    GrB_Info GxB_Vector_##kind##_Scalar_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Scalar s,        \
                                               GrB_Vector indices, GrB_Descriptor desc) {                              \
        FORWARD(w, kind##_scalar, (ScalarArgument){.scalar = s}, EVERY_INDEX, ROWS_IN(indices));                       \
    }                                                                                                                  \
    GrB_Info GxB_Matrix_##kind##_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,               \
                                        GrB_Vector rows, GrB_Vector cols, GrB_Descriptor desc) {                       \
        FORWARD(C, kind, CONTAINER(A), ROWS_IN(rows), COLS_IN(cols));                                                  \
    }                                                                                                                  \
    GrB_Info GxB_Matrix_##kind##_Scalar_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Scalar s,        \
                                               GrB_Vector rows, GrB_Vector cols, GrB_Descriptor desc) {                \
        FORWARD(C, kind##_scalar, (ScalarArgument){.scalar = s}, ROWS_IN(rows), COLS_IN(cols));                        \
    }                                                                                                                  \
    GrB_Info GxB_Row_##kind##_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,   \
                                     GrB_Vector cols, GrB_Descriptor desc) {                                           \
        FORWARD(C, kind##_line, CONTAINER(u), ROWS, row, COLS_IN(cols));                                               \
    }                                                                                                                  \
    GrB_Info GxB_Col_##kind##_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector rows, \
                                     GrB_Index col, GrB_Descriptor desc) {                                             \
        FORWARD(C, kind##_line, CONTAINER(u), COLUMNS, col, ROWS_IN(rows));                                            \
    }
WITH_LISTS(assign)
WITH_LISTS(subassign)
