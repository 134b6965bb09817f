#include "primitives/host.h"

#include "primitives/array.h"

typedef struct {
    char *items; /* NULL if there is no such array */
    size_t stride;
} HostArray;

void *operand_array(Scope *scope, size_t count, size_t size) {
    enum { OVERRUN = 128 };
    return scope_array(scope, count + divide_up(OVERRUN, size), size);
}

static void *item(HostArray array, uint64_t p) { return array.items + p * array.stride; }

static GrB_Info download(Scope *scope, const Buffer *buffer, GrB_Type from, GrB_Type to, uint64_t count, bool iso,
                         HostArray *array) {
    *array = (HostArray){NULL, iso ? 0 : to->size};
    if (!buffer || to == &type_IGNORED) return GrB_SUCCESS;
    if (iso) count = 1;
    Buffer *cast = (Buffer *)buffer;
    TRY(array_cast(scope, to, from, count, &cast));
    array->items = operand_array(scope, count, to->size);
    return array->items ? buffer_read(cast, 0, array->items, count * to->size) : GrB_OUT_OF_MEMORY;
}

static GrB_Info download_indices(Scope *scope, const Buffer *buffer, bool wide, uint64_t count, HostArray *array) {
    return download(scope, buffer, index_type(wide), &type_UINT64, count, false, array);
}

static uint64_t index_at(HostArray array, uint64_t p, uint64_t otherwise) {
    return array.items ? *(const uint64_t *)item(array, p) : otherwise;
}

static GrB_Info results_new(Scope *scope, const Operator *op, uint64_t count, HostArray *z) {
    *z = (HostArray){operand_array(scope, count, op->ztype->size), op->ztype->size};
    return z->items ? GrB_SUCCESS : GrB_OUT_OF_MEMORY;
}

GrB_Info map_on_host(Scope *scope, const Mapping *m, GrB_Type result_type, Buffer **result) {
    const Operator *op = m->op;
    HostArray x, y, z, rows, cols, y_rows, y_cols, present;
    TRY(download(scope, m->x.values, m->x.type, op->xtype, m->count, m->x.iso, &x));
    TRY(download(scope, m->y.values, m->y.type, op->ytype, m->count, m->y.iso, &y));
    TRY(download(scope, m->present, &type_BOOL, &type_BOOL, m->count, false, &present));
    TRY(download_indices(scope, m->x.rows, m->wide, m->count, &rows));
    TRY(download_indices(scope, m->x.cols, m->wide, m->count, &cols));
    TRY(download_indices(scope, op->theta ? m->y.rows : NULL, m->wide, m->count, &y_rows));
    TRY(download_indices(scope, op->theta ? m->y.cols : NULL, m->wide, m->count, &y_cols));
    TRY(results_new(scope, op, m->count, &z));
    const uint64_t start = trace_start();
    for (uint64_t p = 0; p < m->count; p++) {
        if (present.items && !present.items[p]) continue;
        if (op->kind == OPERATOR_UNARY)
            op->host.unary(item(z, p), item(x, p));
        else if (op->kind == OPERATOR_INDEX_UNARY)
            op->host.index_unary(item(z, p), item(x, p), index_at(rows, p, p), index_at(cols, p, 0), item(y, p));
        else if (op->theta)
            op->host.index_binary(item(z, p), item(x, p), index_at(rows, p, p), index_at(cols, p, 0), item(y, p),
                                  index_at(y_rows, p, p), index_at(y_cols, p, 0), op->theta);
        else
            op->host.binary(item(z, p), item(x, p), item(y, p));
    }
    trace_host(op, start, m->count);
    TRY(buffer_from_host(scope, z.items, m->count, z.stride, result));
    return array_cast(scope, result_type, op->ztype, m->count, result);
}

/* sum = op(sum, y). `spare` has room for an x. A function need not allow its result to be an operand. */
static void fold_in(const Operator *op, void *sum, const void *y, void *spare) {
    cast_value(op->xtype, spare, op->ztype, sum);
    op->host.binary(sum, spare, y == sum ? spare : y);
}

GrB_Info segmented_reduce_on_host(Scope *scope, const Operator *op, const Entries *e, const Buffer *starts,
                                  uint64_t runs, Buffer **result) {
    HostArray values, begins, sums;
    void *spare = operand_array(scope, 1, op->xtype->size);
    void *y = operand_array(scope, 1, op->ytype->size);
    if (!spare || !y) return GrB_OUT_OF_MEMORY;
    TRY(download(scope, e->values, e->type, e->type, e->count, e->iso, &values));
    TRY(download_indices(scope, starts, e->wide, runs, &begins));
    TRY(results_new(scope, op, runs, &sums));
    const uint64_t start = trace_start();
    for (uint64_t run = 0; run < runs; run++) {
        const uint64_t end = run + 1 < runs ? index_at(begins, run + 1, 0) : e->count;
        uint64_t p = index_at(begins, run, 0);
        for (cast_value(op->ztype, item(sums, run), e->type, item(values, p)); ++p < end;) {
            cast_value(op->ytype, y, e->type, item(values, p));
            fold_in(op, item(sums, run), y, spare);
        }
    }
    trace_host(op, start, e->count);
    return buffer_from_host(scope, sums.items, runs, sums.stride, result);
}

GrB_Info fold_all_on_host(Scope *scope, const Operator *op, const Entries *e, Buffer **result) {
    if (!e->iso) return segmented_reduce_on_host(scope, op, e, NULL, 1, result);
    HostArray value;
    HostArray work; /* the sum, and room for an operand */
    TRY(download(scope, e->values, e->type, op->ztype, 1, true, &value));
    TRY(results_new(scope, op, 2, &work));
    const uint64_t start = trace_start();
    cast_value(op->ztype, work.items, op->ztype, value.items);
    for (int bit = 62 - __builtin_clzll(e->count); bit >= 0; bit--) {
        fold_in(op, work.items, work.items, item(work, 1));
        if (e->count >> bit & 1) fold_in(op, work.items, value.items, item(work, 1));
    }
    trace_host(op, start, e->count);
    return buffer_from_host(scope, work.items, 1, work.stride, result);
}
