#include "storage/tuples.h"

#include "primitives/array.h"
#include "storage/convert.h"
#include "storage/scalar.h"
#include "storage/transpose.h"

#include <string.h>

static GrB_Info check_dup(const Operator *dup, GrB_Type values, GrB_Type output) {
    if (dup->positional) return FAIL(GrB_DOMAIN_MISMATCH, "a positional operator cannot be the dup operator");
    TRY(check_cast(dup->xtype, dup->ztype, "the dup operator's result"));
    TRY(check_cast(dup->ytype, values, "the array of values"));
    TRY(check_cast(dup->ztype, values, "the array of values"));
    return check_cast(output, dup->ztype, "the dup operator's result");
}

static GrB_Info keep_last(Scope *scope, GrB_Type type, const Operator **dup) {
    Operator *second = scope_array(scope, 1, sizeof *second);
    if (!second) return GrB_OUT_OF_MEMORY;
    *second = (Operator){.kind = OPERATOR_BINARY, type, type, type, &formula_SECOND};
    *dup = second;
    return GrB_SUCCESS;
}

GrB_Info settle_dup(Scope *scope, GrB_Type values, GrB_Type output, const Operator **dup) {
    if (*dup == OPERATOR(GxB_IGNORE_DUP)) TRY(keep_last(scope, values, dup));
    return *dup ? check_dup(*dup, values, output) : GrB_SUCCESS;
}

GrB_Info check_build(Scope *scope, Container *container, GrB_Type values, const Operator **dup) {
    GrB_Index existing;
    TRY(check_cast(container->shape.type, values, "the array of values"));
    TRY(settle_dup(scope, values, container->shape.type, dup));
    TRY(container_nvals(scope, container, &existing));
    if (existing == 0) return GrB_SUCCESS;
    return FAIL(GrB_OUTPUT_NOT_EMPTY, "the output already has %" PRIu64 " entries; clear it first", existing);
}

GrB_Info tuples_build(Scope *scope, Container *container, HostTuples tuples, const Operator *dup) {
    TRY(container_use(scope, container, "the output"));
    const Entries *shape = &container->shape;
    REQUIRE(tuples.cols && (tuples.rows || is_vector(shape)), "an array of indices");
    REQUIRE(tuples.values, "the array of values");
    TRY(resolve_value_type(&tuples.type, shape->type));
    TRY(check_build(scope, container, tuples.type, &dup));
    Entries entries;
    TRY(build_from_host(scope, &tuples, dup, shape, &entries));
    TRY(container_write(scope, container, &entries));
    note_given_values(container);
    return GrB_SUCCESS;
}

GrB_Info tuples_build_scalar(Scope *scope, Container *container, const GrB_Index *rows, const GrB_Index *cols,
                             GrB_Scalar scalar, GrB_Index count) {
    REQUIRE(scalar, "the scalar");
    TRY(scalar_fetch(scalar));
    if (!scalar->has_value) return FAIL(GrB_EMPTY_OBJECT, "the scalar holds no value");
    return tuples_build(scope, container, (HostTuples){rows, cols, scalar->value, scalar->type, count, true}, NULL);
}

GrB_Info download_in_width(Scope *scope, const Entries *e, Buffer *indices, uint64_t count, bool wide, void *result) {
    if (wide && !e->wide) return buffer_read_widened(indices, count, result);
    TRY(array_cast(scope, index_type(wide), index_type(e->wide), count, &indices));
    return buffer_read(indices, 0, result, count * index_size(wide));
}

GrB_Info download_indices(Scope *scope, const Entries *e, Buffer *indices, uint64_t count, GrB_Index *result) {
    return download_in_width(scope, e, indices, count, true, result);
}

GrB_Info download_stretch(const Entries *e, GrB_Index first, GrB_Index count, void *result) {
    const size_t size = e->type->size;
    if (!e->iso) return buffer_read(e->values, first * size, result, count * size);
    TRY(buffer_read(e->values, 0, result, size));
    for (GrB_Index k = 1; k < count; k++) memcpy((char *)result + k * size, result, size);
    return GrB_SUCCESS;
}

GrB_Info download_values(Scope *scope, Entries *e, GrB_Type type, void *result) {
    if (e->count == 0) return GrB_SUCCESS;
    if (e->type == &type_UINT32 && (type == &type_UINT64 || type == &type_INT64) && !e->iso)
        return buffer_read_widened(e->values, e->count, result);
    TRY(convert_type(scope, e, type));
    return download_stretch(e, 0, e->count, result);
}

GrB_Info tuples_extract(Scope *scope, Container *container, bool as_hinted, GrB_Index *rows, GrB_Index *cols,
                        GrB_Type type, void *values, GrB_Index *count) {
    REQUIRE(count, "the count");
    GrB_Index needed;
    TRY(container_nvals(scope, container, &needed));
    if (values) TRY(resolve_value_type(&type, container->shape.type));
    if (needed > *count && (rows || cols || values))
        return FAIL(GrB_INSUFFICIENT_SPACE, "there are %" PRIu64 " entries, and room for %" PRIu64, needed, *count);
    Store *store;
    TRY(container_read(scope, container, &store));
    if (as_hinted && container->hints.by_col) {
        GrB_Index *const lines = cols;
        cols = rows;
        rows = lines;
        TRY(store_transpose(scope, &store));
    }
    Entries e = store->entries;
    if (needed > 0) {
        if (rows) TRY(convert_layout(scope, &e, LAYOUT_COO));
        if (e.layout == LAYOUT_BITMAP || (e.layout == LAYOUT_FULL && cols))
            TRY(convert_layout(scope, &e, LAYOUT_SPARSE));
        if (rows) TRY(download_indices(scope, &e, e.rows, e.count, rows));
        if (cols) TRY(download_indices(scope, &e, e.cols, e.count, cols));
        if (values) TRY(download_values(scope, &e, type, values));
    }
    *count = needed;
    return GrB_SUCCESS;
}
