#include "runtime/shared.h"

#include "runtime/fork.h"

void *retain(void *object) {
    Shared *shared = object;
    if (shared) atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return object;
}

void release(void *object) {
    Shared *shared = object;
    if (shared && !is_forked && atomic_fetch_sub_explicit(&shared->references, 1, memory_order_acq_rel) == 1)
        shared->destroy(object);
}
