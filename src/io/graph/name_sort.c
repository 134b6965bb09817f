/* Sample sort. The buckets are small enough for their names to stay in the cache. */
#include "io/graph/name_sort.h"

#include "runtime/system.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKET_SIZE = 2048, OVERSAMPLING = 8 };

typedef struct {
    const CodedName *list;
    CodedName *sample, *sorted;
    size_t count, buckets;
    uint32_t *bucket_of;
    size_t *starts;
    atomic_size_t next;
} Sorting;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const CodedName *)a)->text, ((const CodedName *)b)->text);
}

static void find_buckets(void *job) {
    Sorting *s = job;
    for (size_t first; (first = atomic_fetch_add(&s->next, BUCKET_SIZE)) < s->count;)
        for (size_t i = first; i < first + BUCKET_SIZE && i < s->count; i++) {
            size_t low = 0;
            for (size_t high = s->buckets; high - low > 1;) {
                const size_t middle = (low + high) / 2;
                *(compare_names(&s->list[i], &s->sample[middle * OVERSAMPLING]) < 0 ? &high : &low) = middle;
            }
            s->bucket_of[i] = (uint32_t)low;
        }
}

static void sort_buckets(void *job) {
    Sorting *s = job;
    for (size_t bucket; (bucket = atomic_fetch_add(&s->next, 1)) < s->buckets;)
        qsort(s->sorted + s->starts[bucket], s->starts[bucket + 1] - s->starts[bucket], sizeof *s->sorted,
              compare_names);
}

GrB_Info sort_names(Scope *scope, CodedName **list, size_t count) {
    Sorting s = {.list = *list, .count = count, .buckets = count / BUCKET_SIZE + 1};
    const size_t samples = s.buckets * OVERSAMPLING;
    const size_t threads = s.buckets < system_threads() ? s.buckets : system_threads();
    s.sample = scope_array(scope, samples, sizeof *s.sample);
    s.sorted = scope_array(scope, count, sizeof *s.sorted);
    s.bucket_of = scope_array(scope, count, sizeof *s.bucket_of);
    s.starts = scope_array(scope, s.buckets + 2, sizeof *s.starts);
    if (!s.sample || !s.sorted || !s.bucket_of || !s.starts) return GrB_OUT_OF_MEMORY;
    for (size_t i = 0; i < samples; i++) s.sample[i] = s.list[mix_bits(i) % count];
    qsort(s.sample, samples, sizeof *s.sample, compare_names);

    TRY(run_on_threads(threads, find_buckets, &s));
    for (size_t i = 0; i < count; i++) s.starts[s.bucket_of[i] + 2]++;
    for (size_t i = 2; i <= s.buckets; i++) s.starts[i] += s.starts[i - 1];
    for (size_t i = 0; i < count; i++) s.sorted[s.starts[s.bucket_of[i] + 1]++] = s.list[i];
    s.next = 0;
    *list = s.sorted;
    return run_on_threads(threads, sort_buckets, &s);
}
