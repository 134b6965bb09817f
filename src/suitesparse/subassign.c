/* C(rows, cols)<Mask> = accum(C(rows, cols), A). If no old entry can go, the admitted ones are laid over C. Otherwise
 * the region is taken out, assigned to under its own mask, and put back. Both kinds of assignment also take their
 * indices in vectors. */
#include "ops/assign.h"
#include "ops/extract.h"
#include "suitesparse/lists.h"

/* With no mask, the two kinds are one. */
static bool is_plain_assign(const Target *target) { return !target->mask && !target->options.complement; }

static GrB_Info part_new(Scope *scope, GrB_Type type, Layout layout, GrB_Index nrows, GrB_Index ncols,
                         Container **part) {
    TRY(check_shape(nrows, ncols));
    return container_scratch(scope, &(Entries){type, layout, nrows, ncols, .wide = true}, part);
}

/* One assignment, in two steps: to an object of the region's size under the mask, and from that to the output. */
typedef struct {
    Target to_part, to_whole;
    Indices rows, cols;
} Steps;

/* The indices are wanted again, so long arrays stay on the device. */
static GrB_Info copy_region(Scope *scope, Steps *s, const IndexList *rows, const IndexList *cols) {
    Container *C = s->to_whole.output;
    const Target copy = {.output = s->to_part.output};
    TRY(upload_if_long(scope, rows, &s->rows.on_device));
    if (s->cols.items == s->rows.items && s->cols.count == s->rows.count && cols->array) s->cols = s->rows;
    TRY(upload_if_long(scope, cols, &s->cols.on_device));
    return is_vector(&C->shape) ? extract_vector(scope, copy, C, s->cols, 0)
                                : extract_matrix(scope, copy, C, s->rows, s->cols);
}

/* An input that `covers` has an entry wherever the mask admits. Its `type` is NULL if that is the output's. */
static GrB_Info plan_steps(Scope *scope, Target target, GrB_Type type, bool covers, Indices rows, Indices cols,
                           Steps *s) {
    Container *C = target.output;
    IndexList row_list;
    IndexList col_list;
    TRY(container_use(scope, C, "the output"));
    TRY(index_list_open(rows, C->shape.nrows, "the row indices", &row_list));
    TRY(index_list_open(cols, C->shape.ncols, "the indices", &col_list));
    const bool overlays = target.mask && !target.options.replace && (target.accum || covers);
    *s = (Steps){target, {C, .accum = overlays ? target.accum : NULL, .overlays = overlays}, rows, cols};
    if (overlays) s->to_part.accum = NULL;
    TRY(part_new(scope, overlays && type ? type : C->shape.type, C->shape.layout, row_list.count, col_list.count,
                 &s->to_part.output));
    return overlays || target_ignores_old(&target) ? GrB_SUCCESS : copy_region(scope, s, &row_list, &col_list);
}

static GrB_Info put_back(Scope *scope, const Steps *s) {
    if (!s->to_part.mask && !s->to_part.options.replace) return GrB_SUCCESS;
    return assign(scope, s->to_whole, s->to_part.output, s->rows, s->cols);
}

static bool is_everything(Indices rows, Indices cols) { return rows.items == GrB_ALL && cols.items == GrB_ALL; }

static GrB_Info subassign(Scope *scope, Target target, Container *A, Indices rows, Indices cols) {
    if (is_plain_assign(&target) || is_everything(rows, cols)) return assign(scope, target, A, rows, cols);
    Snapshot input;
    Steps steps;
    TRY(container_use(scope, A, "the input"));
    TRY(container_snapshot(scope, A, &input));
    const bool is_own_mask = A == target.mask && !target.options.complement && !target.options.transpose_first;
    const bool covers = is_own_mask || kernel_layout(&input.base->entries) == LAYOUT_FULL;
    TRY(plan_steps(scope, target, input.base->entries.type, covers, rows, cols, &steps));
    TRY(assign(scope, steps.to_part, A, EVERY_INDEX, EVERY_INDEX));
    return put_back(scope, &steps);
}

static GrB_Info subassign_scalar(Scope *scope, Target target, ScalarArgument scalar, Indices rows, Indices cols) {
    if (is_plain_assign(&target) || is_everything(rows, cols)) return assign_scalar(scope, target, scalar, rows, cols);
    Steps steps;
    TRY(plan_steps(scope, target, scalar.scalar ? scalar.scalar->type : scalar.type, !scalar.scalar, rows, cols,
                   &steps));
    TRY(assign_scalar(scope, steps.to_part, scalar, EVERY_INDEX, EVERY_INDEX));
    return put_back(scope, &steps);
}

static GrB_Info subassign_line(Scope *scope, Target target, Container *u, Axis axis, GrB_Index line, Indices indices) {
    if (is_plain_assign(&target) || indices.items == GrB_ALL) return assign_line(scope, target, u, axis, line, indices);
    Container *C = target.output;
    IndexList list;
    TRY(container_use(scope, C, "the output"));
    TRY(index_list_open(indices, cols_of(C, axis == COLUMNS), "the indices", &list));
    TRY(part_new(scope, C->shape.type, LAYOUT_SPARSE, 1, list.count, &target.output));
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
