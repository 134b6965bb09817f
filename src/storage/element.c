#include "storage/element.h"

#include "storage/columns.h"
#include "storage/flagged.h"
#include "storage/scalar.h"

static GrB_Info check_position(Scope *scope, const Container *container, GrB_Index row, GrB_Index col) {
    TRY(container_use(scope, container, "the object"));
    const Entries *shape = &container->shape;
    if (row < shape->nrows && col < shape->ncols) return GrB_SUCCESS;
    if (is_vector(shape))
        return FAIL(GrB_INVALID_INDEX, "index %" PRIu64 " is outside a vector of size %" PRIu64, col, shape->ncols);
    return FAIL(GrB_INVALID_INDEX, "(%" PRIu64 ", %" PRIu64 ") is outside a %" PRIu64 " x %" PRIu64 " matrix", row, col,
                shape->nrows, shape->ncols);
}

/* A NULL value removes. No other thread may be using an object that this one writes, so there is no lock to take. */
static GrB_Info record(Container *container, GrB_Type type, const void *value, GrB_Index row, GrB_Index col) {
    Change *change;
    TRY(pending_append(&container->pending, row, col, &change));
    if (value)
        cast_value(container->shape.type, change->value, type, value);
    else
        change->row |= REMOVAL;
    return GrB_SUCCESS;
}

GrB_Info element_set(Scope *scope, Container *container, GrB_Type type, const void *value, GrB_Index row,
                     GrB_Index col) {
    REQUIRE(value, "the value");
    TRY(check_position(scope, container, row, col));
    TRY(resolve_value_type(&type, container->shape.type));
    return record(container, type, value, row, col);
}

GrB_Info element_remove(Scope *scope, Container *container, GrB_Index row, GrB_Index col) {
    TRY(check_position(scope, container, row, col));
    return record(container, NULL, NULL, row, col);
}

static GrB_Info find(Scope *scope, Container *container, GrB_Index row, GrB_Index col, const void **value) {
    const Change *change;
    if (container->columns) TRY(settle_columns(scope, container));
    if (container->flags.late) TRY(settle_flags(scope, container));
    TRY(pending_find(&container->pending, row, col, &change));
    if (!change) change = delta_find(container->delta, row, col);
    if (!change) {
        Entries e = container->store->entries;
        if (container->flags.bytes) e.present = container->flags.bytes;
        return mirror_find(&container->mirror, &e, row, col, value);
    }
    *value = change->value;
    return change->row & REMOVAL ? GrB_NO_VALUE : GrB_SUCCESS;
}

GrB_Info element_get(Scope *scope, Container *container, GrB_Type type, void *value, GrB_Index row, GrB_Index col) {
    REQUIRE(value, "the output");
    TRY(check_position(scope, container, row, col));
    TRY(resolve_value_type(&type, container->shape.type));
    const void *found;
    pthread_mutex_lock(&container->lock);
    const GrB_Info info = find(scope, container, row, col, &found);
    if (info == GrB_SUCCESS) cast_value(type, value, container->shape.type, found);
    pthread_mutex_unlock(&container->lock);
    return info;
}

GrB_Info element_exists(Scope *scope, Container *container, GrB_Index row, GrB_Index col) {
    TRY(check_position(scope, container, row, col));
    const void *unused;
    pthread_mutex_lock(&container->lock);
    const GrB_Info info = find(scope, container, row, col, &unused);
    pthread_mutex_unlock(&container->lock);
    return info;
}

GrB_Info element_set_scalar(Scope *scope, Container *container, GrB_Scalar scalar, GrB_Index row, GrB_Index col) {
    REQUIRE(scalar, "the scalar");
    TRY(scalar_fetch(scalar));
    if (scalar->has_value) return element_set(scope, container, scalar->type, scalar->value, row, col);
    return element_remove(scope, container, row, col);
}

GrB_Info element_get_scalar(Scope *scope, Container *container, GrB_Scalar scalar, GrB_Index row, GrB_Index col) {
    REQUIRE(scalar, "the scalar");
    const GrB_Info info = element_get(scope, container, scalar->type, scalar->value, row, col);
    if (info < GrB_SUCCESS) return info;
    scalar_store(scalar, info == GrB_SUCCESS ? scalar->value : NULL);
    return GrB_SUCCESS;
}
