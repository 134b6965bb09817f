/* Reference counting. A counted struct begins with a Shared. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

typedef struct {
    atomic_size_t references;
    void (*destroy)(void *object);
} Shared;

static inline void shared_init(Shared *shared, void (*destroy)(void *object)) {
    atomic_init(&shared->references, 1);
    shared->destroy = destroy;
}

/* A zeroed object of `size` bytes, with one reference; NULL, with the message set, on failure. */
void *shared_new(size_t size, void (*destroy)(void *object));

/* Both accept NULL, which is much of what they get. */
static inline void *retain(void *object) {
    if (object) atomic_fetch_add_explicit(&((Shared *)object)->references, 1, memory_order_relaxed);
    return object;
}

void drop_reference(Shared *shared);
static inline void release(void *object) {
    if (object) drop_reference(object);
}

static inline size_t references_to(const void *object) { return atomic_load(&((const Shared *)object)->references); }
