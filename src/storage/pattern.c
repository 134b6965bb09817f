#include "storage/pattern.h"

#include <pthread.h>
#include <stdlib.h>

enum { BUCKETS = 1 << 14 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(Bucket, Pattern) buckets[BUCKETS];

static void pattern_destroy(void *object) {
    Pattern *pattern = object;
    pthread_mutex_lock(&lock);
    LIST_REMOVE(pattern, link);
    pthread_mutex_unlock(&lock);
    caches_clear(&pattern->caches);
    release(pattern->context);
    free(pattern);
}

/* A pattern is still listed for a moment after its last release. */
static bool retain_if_alive(Pattern *pattern) {
    size_t references = references_to(pattern);
    while (references && !atomic_compare_exchange_weak(&pattern->shared.references, &references, references + 1)) {
    }
    return references > 0;
}

static Pattern *pattern_new(clgb_Context context, const Entries *matrix, struct Bucket *bucket) {
    Pattern *pattern = calloc(1, sizeof *pattern);
    if (!pattern) return NULL;
    shared_init(&pattern->shared, pattern_destroy);
    pattern->indices = *matrix;
    pattern->indices.type = &type_BOOL;
    pattern->indices.iso = true;
    pattern->indices.values = NULL;
    pattern->context = retain(context);
    LIST_INSERT_HEAD(bucket, pattern, link);
    return pattern;
}

GrB_Info pattern_of(const Scope *scope, const Entries *matrix, Pattern **result) {
    struct Bucket *bucket = &buckets[mix_bits((uintptr_t)matrix->cols) % BUCKETS];
    Pattern *pattern;
    pthread_mutex_lock(&lock);
    LIST_FOREACH (pattern, bucket, link)
        if (pattern->context == scope->context && share_indices(&pattern->indices, matrix) && retain_if_alive(pattern))
            break;
    *result = pattern ? pattern : pattern_new(scope->context, matrix, bucket);
    pthread_mutex_unlock(&lock);
    return *result ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

void pattern_start_afresh(Pattern *pattern) {
    caches_clear(&pattern->caches);
    pattern->products[false] = pattern->products[true] = 0;
    pattern->missed_transposes = pattern->longest_row = 0;
}
