#include "ops/spmv/bundle.h"

#include "ops/spmv/chunk.h"
#include "ops/spmv/plan.h"

#include <stdlib.h>

static void bundle_destroy(void *object) {
    release(((Bundle *)object)->buffer);
    free(object);
}

static GrB_Info derive_bundle(Scope *scope, Store *matrix, void **derived) {
    const Entries *a = &matrix->entries;
    const SpmvPlan *plan;
    TRY(spmv_plan(scope, matrix, &plan));
    const struct {
        const Buffer *array;
        uint64_t bytes;
    } parts[BUNDLED_ARRAYS] = {
        [BUNDLED_VALUES] = {a->values, value_count(a) * a->type->size},
        [BUNDLED_ROW_ENDS] = {plan->row_ends, row_end_words(a->count) * 2 * sizeof(uint32_t)},
        [BUNDLED_ROW_IDS] = {plan->row_ids, plan->filled_rows * sizeof(uint32_t)},
        [BUNDLED_LINKS] = {plan->links, plan->chunks * link_bytes(false, LARGEST_MAILED_VALUE)},
    };
    uint64_t places = 0;
    uint64_t units = divide_up(a->count * sizeof(uint32_t), BUNDLE_UNIT);
    for (unsigned k = 0; k < BUNDLED_ARRAYS; k++) {
        if (!parts[k].array) continue;
        places |= units << k * PLACE_BITS;
        units += divide_up(parts[k].bytes, BUNDLE_UNIT);
    }
    Buffer *buffer;
    TRY(buffer_copy_with_room(scope, a->cols, a->count * sizeof(uint32_t), units * BUNDLE_UNIT, 1, &buffer));
    for (unsigned k = 0; k < BUNDLED_ARRAYS; k++)
        if (parts[k].array) TRY(buffer_copy_into(buffer, BUNDLED_AT(places, k), parts[k].array, parts[k].bytes));
    Bundle *bundle = scope_new(scope, sizeof *bundle, bundle_destroy);
    if (!bundle) return GrB_OUT_OF_MEMORY;
    bundle->buffer = retain(buffer);
    bundle->places = places;
    *derived = bundle;
    return GrB_SUCCESS;
}

GrB_Info bundle_of(Scope *scope, Store *matrix, const Bundle **bundle) {
    void *derived;
    TRY(store_derived(scope, matrix, CACHE_BUNDLE, derive_bundle, &derived));
    *bundle = derived;
    return GrB_SUCCESS;
}
