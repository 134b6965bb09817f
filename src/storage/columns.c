#include "storage/columns.h"

#include "storage/transpose.h"

void hold_columns(Container *matrix, Store *columns) {
    pthread_mutex_lock(&matrix->lock);
    matrix->columns = retain(columns);
    matrix->ticket = columns->ticket;
    pthread_mutex_unlock(&matrix->lock);
}

GrB_Info container_columns(Scope *scope, Container *matrix, Store **columns) {
    pthread_mutex_lock(&matrix->lock);
    *columns = matrix->pending.count ? NULL : retain(matrix->columns);
    pthread_mutex_unlock(&matrix->lock);
    return *columns ? scope_hold(scope, *columns) : GrB_SUCCESS;
}

/* The rows' store keeps a new one for the columns, since the old may have the rows in its own cache. */
GrB_Info settle_columns(Scope *scope, Container *matrix) {
    Store *rows = matrix->columns;
    Store *columns;
    TRY(store_new(scope, &rows->entries, &columns));
    TRY(store_transpose(scope, &rows));
    TRY(context_finish(scope->context)); /* so that it is not lost to a failure in a call that only reads it */
    TRY(install_under_pending(scope, matrix, rows->entries));
    if (matrix->store->pattern) (void)caches_keep(scope, &matrix->store->caches, CACHE_TRANSPOSE, columns);
    return GrB_SUCCESS;
}
