#include "runtime/shared.h"

#include "runtime/error.h"
#include "runtime/fork.h"

#include <stdlib.h>
#include <string.h>

/* glibc's calloc passes by each thread's cache, and takes several times as long. */
void *shared_new(size_t size, void (*destroy)(void *object)) {
    Shared *object = malloc(size);
    if (!object) {
        (void)OUT_OF_HOST_MEMORY();
        return NULL;
    }
    shared_init(object, destroy);
    memset(object + 1, 0, size - sizeof *object);
    return object;
}

void drop_reference(Shared *shared) {
    if (!is_forked && atomic_fetch_sub_explicit(&shared->references, 1, memory_order_acq_rel) == 1)
        shared->destroy(shared);
}
