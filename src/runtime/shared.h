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

/* Both accept NULL. */
void *retain(void *object);
void release(void *object);

static inline size_t references_to(const void *object) { return atomic_load(&((const Shared *)object)->references); }
