#include "io/batch.h"

#include "storage/build.h"
#include "storage/container.h"

#include <stdlib.h>

Batch *batch_new(size_t capacity, size_t value_size) {
    Batch *batch = malloc(sizeof *batch + capacity * (2 * sizeof(GrB_Index) + value_size) + sizeof(FileValue));
    if (!batch) return NULL;
    GrB_Index *indices = (GrB_Index *)(batch + 1);
    *batch = (Batch){NULL, 0, value_size, indices, indices + capacity, (char *)(indices + 2 * capacity), 0};
    return batch;
}

void batch_free(Batch *batch) {
    while (batch) {
        Batch *next = batch->next;
        free(batch);
        batch = next;
    }
}

GrB_Info write_indices(Buffer *buffer, bool wide, uint64_t first, const GrB_Index *indices, uint64_t count) {
    if (wide) return buffer_write(buffer, first * sizeof *indices, indices, count * sizeof *indices);
    bool fits;
    TRY(buffer_write_narrowed(buffer, first, indices, count, &fits));
    return fits ? GrB_SUCCESS : FAIL(GrB_INDEX_OUT_OF_BOUNDS, "an index is outside the dimensions");
}

static GrB_Index count_tuples(const Batch *batches) {
    GrB_Index count = 0;
    for (const Batch *batch = batches; batch; batch = batch->next) count += batch->count;
    return count;
}

GrB_Info batches_upload(Scope *scope, const Batch *batches, GrB_Type type, uint64_t bound, Entries *tuples) {
    const size_t size = type->size;
    *tuples = (Entries){type, LAYOUT_COO, .count = count_tuples(batches)};
    const bool wide = tuples->wide = needs_wide(scope, larger(bound, tuples->count));
    tuples->iso = batches && batches->value_size == 0;
    TRY(buffer_new(scope, tuples->count, index_size(wide), &tuples->rows));
    TRY(buffer_new(scope, tuples->count, index_size(wide), &tuples->cols));
    TRY(buffer_new(scope, value_count(tuples), size, &tuples->values));
    size_t done = 0;
    for (const Batch *batch = batches; batch; done += batch->count, batch = batch->next) {
        TRY(write_indices(tuples->rows, wide, done, batch->rows, batch->count));
        TRY(write_indices(tuples->cols, wide, done, batch->cols, batch->count));
        TRY(buffer_write(tuples->values, done * size, batch->values, batch->count * batch->value_size));
    }
    if (!tuples->iso) return GrB_SUCCESS;
    const BuiltinValue one = one_of(type);
    return buffer_write(tuples->values, 0, &one, size);
}

/* The first that has tuples, from this one on; or NULL. */
static const Batch *next_filled(const Batch *batch) {
    while (batch && batch->count == 0) batch = batch->next;
    return batch;
}

static GrB_Info build_batches(Scope *scope, const Batch *batches, const Operator *dup, const Entries *like,
                              Entries *e) {
    const Batch *first = next_filled(batches);
    if (first && !next_filled(first->next)) {
        const bool iso = first->value_size == 0;
        const BuiltinValue one = iso ? one_of(like->type) : (BuiltinValue){0};
        const HostTuples tuples = {first->rows, first->cols,  iso ? (const void *)&one : first->values,
                                   like->type,  first->count, iso};
        return build_from_host(scope, &tuples, dup, like, e);
    }
    TRY(batches_upload(scope, batches, like->type, larger(like->nrows, like->ncols), e));
    e->nrows = like->nrows;
    e->ncols = like->ncols;
    return build_entries(scope, e, dup, like->type);
}

GrB_Info matrix_from_batches(Scope *scope, const Batch *batches, GrB_Type type, GrB_Index nrows, GrB_Index ncols,
                             const Operator *dup, GrB_Matrix *A, GrB_Index *repeats) {
    Entries entries;
    TRY(build_batches(scope, batches, dup, &(Entries){type, LAYOUT_COO, nrows, ncols, .count = 0}, &entries));
    *repeats = count_tuples(batches) - entries.count;
    return container_from(scope, &entries, (Container **)A);
}
