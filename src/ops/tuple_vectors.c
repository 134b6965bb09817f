/* build and extractTuples, with vectors in place of the caller's arrays. */
#include "ops/write.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/tuples.h"

enum { VALUES, COLS, ROWS, PARTS };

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

static GrB_Info build_from(Scope *scope, Container *output, Container *const vectors[PARTS], const Operator *dup) {
    static const char *const names[PARTS] = {"the vector of values", "the vector of indices", "the vector of rows"};
    TRY(container_use(scope, output, "the output"));
    const size_t count = is_vector(&output->shape) ? ROWS : PARTS;
    Entries parts[PARTS] = {0};
    for (size_t i = 0; i < count; i++) {
        Store *store;
        TRY(container_use(scope, vectors[i], names[i]));
        TRY(check_dimensions(vectors[i], false, names[i], 1, vectors[VALUES]->shape.ncols));
        if (i != VALUES) TRY(check_holds_indices(vectors[i], names[i]));
        TRY(container_read(scope, vectors[i], &store));
        parts[i] = store->entries;
    }
    TRY(check_build(scope, output, parts[VALUES].type, dup));
    TRY(line_up(scope, parts, count));
    for (size_t i = 0; i < count; i++) {
        if (i != VALUES) TRY(convert_type(scope, &parts[i], &type_UINT64));
        if (i != VALUES || !dup) TRY(spell_out_values(scope, &parts[i])); /* iso tuples would be allowed to repeat */
    }
    Entries e = no_entries(&output->shape, parts[VALUES].type);
    e.count = parts[VALUES].count;
    e.wide = true;
    e.iso = parts[VALUES].iso;
    e.rows = parts[ROWS].values;
    e.cols = parts[COLS].values;
    e.values = parts[VALUES].values;
    TRY(build_entries(scope, &e, dup, output->shape.type));
    return container_write(scope, output, &e);
}

static GrB_Info to_vectors(Scope *scope, GrB_Vector *const outputs[PARTS], Container *A) {
    Store *store;
    TRY(container_use(scope, A, "the matrix"));
    TRY(container_read(scope, A, &store));
    Entries e = store->entries;
    if (outputs[ROWS]) TRY(convert_layout(scope, &e, LAYOUT_COO));
    Buffer *const arrays[PARTS] = {e.values, e.cols, e.rows};
    for (size_t i = 0; i < PARTS; i++) {
        if (!outputs[i]) continue;
        Entries part = {i == VALUES ? e.type : index_type(e.wide),
                        LAYOUT_FULL,
                        1,
                        e.count,
                        e.count,
                        needs_wide(scope, e.count),
                        i == VALUES && e.iso,
                        .values = arrays[i]};
        TRY(convert_type(scope, &part, i == VALUES ? e.type : &type_UINT64));
        TRY(container_from(scope, &part, (Container **)outputs[i]));
    }
    return GrB_SUCCESS;
}

GrB_Info clgb_Vector_build_from(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup) {
    Container *const vectors[PARTS] = {CONTAINER(values), CONTAINER(indices)};
    RETURN_SCOPED(w, build_from(&scope, CONTAINER(w), vectors, OPERATOR(dup)));
}

GrB_Info clgb_Matrix_build_from(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_BinaryOp dup) {
    Container *const vectors[PARTS] = {CONTAINER(values), CONTAINER(cols), CONTAINER(rows)};
    RETURN_SCOPED(C, build_from(&scope, CONTAINER(C), vectors, OPERATOR(dup)));
}

GrB_Info clgb_Matrix_to_vectors(GrB_Vector *rows, GrB_Vector *cols, GrB_Vector *values, GrB_Matrix A) {
    GrB_Vector *const outputs[PARTS] = {values, cols, rows};
    for (size_t i = 0; i < PARTS; i++)
        if (outputs[i]) *outputs[i] = NULL;
    OPEN_SCOPE(__func__);
    const GrB_Info info = to_vectors(&scope, outputs, CONTAINER(A));
    for (size_t i = 0; i < PARTS && info != GrB_SUCCESS; i++) GrB_Vector_free(outputs[i]);
    return scope_close(&scope, info);
}
