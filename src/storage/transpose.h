#pragma once

#include "storage/store.h"

/* Replaces a matrix's store by that of its transpose, which is cached unless a method of transposing is asked for.
 * It takes a dense matrix too. */
GrB_Info store_transpose_by(Scope *scope, clgb_Method asked, Store **store);

static inline GrB_Info store_transpose(Scope *scope, Store **store) {
    return store_transpose_by(scope, CLGB_CHOSEN, store);
}

/* The same for a description, which it rewrites. */
GrB_Info transpose_entries(Scope *scope, Entries *matrix);

/* Caches the transpose of a sparse matrix, where that was found by other means. */
GrB_Info keep_transpose(Scope *scope, Store *store, Entries transpose);

/* For a call on a sparse matrix that its transpose would make much quicker: whether that is at hand, or enough calls
 * have gone without it. */
bool transposing_pays(Store *store);
