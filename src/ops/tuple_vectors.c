/* build and extractTuples, with vectors in place of the caller's arrays. */
#include "ops/tuple_vectors.h"

#include "ops/write.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/tuples.h"

static GrB_Info keep_within(Scope *scope, Entries *e, const Entries *other) {
    StoredMask mask = {.structural = true};
    if (other->count == other->ncols) return GrB_SUCCESS;
    TRY(store_new(scope, other, &mask.store));
    return keep_admitted(scope, e, &mask);
}

/* Leaves each part with the positions that all have, and no gaps between their values. */
static GrB_Info line_up(Scope *scope, Entries *parts, size_t count) {
    for (size_t i = 1; i < count; i++) TRY(keep_within(scope, &parts[0], &parts[i]));
    for (size_t i = 1; i < count; i++) TRY(keep_within(scope, &parts[i], &parts[0]));
    for (size_t i = 0; i < count; i++)
        if (parts[i].layout == LAYOUT_BITMAP) TRY(convert_layout(scope, &parts[i], LAYOUT_SPARSE));
    return GrB_SUCCESS;
}

GrB_Info list_as_indices(Scope *scope, Entries *list) {
    TRY(convert_type(scope, list, &type_UINT64));
    return spell_out_values(scope, list);
}

GrB_Info build_from_lists(Scope *scope, Container *output, Entries lists[TUPLE_PARTS], const Operator *dup) {
    TRY(check_build(scope, output, lists[TUPLE_VALUES].type, &dup));
    TRY(list_as_indices(scope, &lists[TUPLE_COLS]));
    if (!is_vector(&output->shape)) TRY(list_as_indices(scope, &lists[TUPLE_ROWS]));
    Entries e = no_entries(&output->shape, lists[TUPLE_VALUES].type);
    e.count = lists[TUPLE_VALUES].count;
    e.wide = true;
    e.iso = lists[TUPLE_VALUES].iso;
    e.rows = lists[TUPLE_ROWS].values;
    e.cols = lists[TUPLE_COLS].values;
    e.values = lists[TUPLE_VALUES].values;
    TRY(build_entries(scope, &e, dup, output->shape.type));
    return container_write(scope, output, &e);
}

Entries list_of_part(const Scope *scope, const Entries *e, TuplePart part) {
    Buffer *const arrays[TUPLE_PARTS] = {e->values, e->cols, e->rows};
    Entries list = full_vector(part == TUPLE_VALUES ? e->type : index_type(e->wide), e->count,
                               needs_wide(scope, e->count), arrays[part]);
    list.iso = part == TUPLE_VALUES && e->iso;
    return list;
}

static GrB_Info build_from(Scope *scope, Container *output, Container *const vectors[TUPLE_PARTS],
                           const Operator *dup) {
    static const char *const names[TUPLE_PARTS] = {"the vector of values", "the vector of indices",
                                                   "the vector of rows"};
    TRY(container_use(scope, output, "the output"));
    const size_t count = is_vector(&output->shape) ? TUPLE_ROWS : TUPLE_PARTS;
    Entries parts[TUPLE_PARTS] = {0};
    for (size_t i = 0; i < count; i++) {
        Store *store;
        TRY(container_use(scope, vectors[i], names[i]));
        TRY(check_dimensions(vectors[i], false, names[i], 1, vectors[TUPLE_VALUES]->shape.ncols));
        if (i != TUPLE_VALUES) TRY(check_holds_indices(vectors[i], names[i]));
        TRY(container_read(scope, vectors[i], &store));
        parts[i] = store->entries;
    }
    TRY(line_up(scope, parts, count));
    if (!dup) TRY(spell_out_values(scope, &parts[TUPLE_VALUES]));
    return build_from_lists(scope, output, parts, dup);
}

static GrB_Info to_vectors(Scope *scope, GrB_Vector *const outputs[TUPLE_PARTS], Container *A) {
    Store *store;
    TRY(container_use(scope, A, "the matrix"));
    TRY(container_read(scope, A, &store));
    Entries e = store->entries;
    if (outputs[TUPLE_ROWS]) TRY(convert_layout(scope, &e, LAYOUT_COO));
    for (TuplePart i = 0; i < TUPLE_PARTS; i++) {
        if (!outputs[i]) continue;
        Entries part = list_of_part(scope, &e, i);
        TRY(convert_type(scope, &part, i == TUPLE_VALUES ? e.type : &type_UINT64));
        TRY(container_from(scope, &part, (Container **)outputs[i]));
    }
    return GrB_SUCCESS;
}

GrB_Info clgb_Vector_build_from(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup) {
    RETURN_SCOPED(w, build_from(&scope, WRITTEN(w), (Container *[TUPLE_PARTS]){CONTAINER(values), CONTAINER(indices)},
                                OPERATOR(dup)));
}

GrB_Info clgb_Matrix_build_from(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_BinaryOp dup) {
    RETURN_SCOPED(C, build_from(&scope, WRITTEN(C),
                                (Container *[TUPLE_PARTS]){CONTAINER(values), CONTAINER(cols), CONTAINER(rows)},
                                OPERATOR(dup)));
}

GrB_Info clgb_Matrix_to_vectors(GrB_Vector *rows, GrB_Vector *cols, GrB_Vector *values, GrB_Matrix A) {
    GrB_Vector *const outputs[TUPLE_PARTS] = {values, cols, rows};
    for (size_t i = 0; i < TUPLE_PARTS; i++)
        if (outputs[i]) *outputs[i] = NULL;
    OPEN_SCOPE(__func__);
    const GrB_Info info = to_vectors(&scope, outputs, CONTAINER(A));
    for (size_t i = 0; i < TUPLE_PARTS && info != GrB_SUCCESS; i++) GrB_Vector_free(outputs[i]);
    return scope_close(&scope, info);
}
