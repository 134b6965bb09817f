#include "runtime/foreign.h"

#include "runtime/opencl.h"

#include <stdlib.h>

enum { WIDEST_LOAD = 128 };

/* It has no place in the pool. */
static void destroy_foreign(void *object) {
    Buffer *buffer = object;
    if (buffer->memory) clReleaseMemObject(buffer->memory);
    free(buffer);
}

bool is_borrowed(const Buffer *buffer) { return buffer && buffer->shared.destroy == destroy_foreign; }

#define QUERY(name, field)                                                                                             \
    TRY(opencl_check(clGetMemObjectInfo(memory, name, sizeof(field), &(field), NULL), "examining a buffer"))

static GrB_Info check_memory(const Device *device, cl_mem memory, uint64_t count, size_t item_size, const char *what) {
    cl_mem_object_type kind;
    cl_context owner;
    cl_mem_flags flags;
    size_t bytes;
    void *on_host;
    QUERY(CL_MEM_TYPE, kind);
    QUERY(CL_MEM_CONTEXT, owner); /* NOLINT(bugprone-sizeof-expression): the handle is what is asked for */
    QUERY(CL_MEM_FLAGS, flags);
    QUERY(CL_MEM_SIZE, bytes);
    QUERY(CL_MEM_HOST_PTR, on_host);
    const char *problem =
        kind != CL_MEM_OBJECT_BUFFER ? "is an image"
        : owner != device->context
            ? "belongs to another cl_context; use a context from clgb_Context_from_queue, with a queue of that one"
        : flags & (CL_MEM_WRITE_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)
            ? "has flags that forbid the device or the host to read it"
        : flags & CL_MEM_USE_HOST_PTR && (uintptr_t)on_host % WIDEST_LOAD
            ? "uses host memory that is not aligned to 128 bytes"
            : NULL;
    if (problem) return FAIL(GrB_INVALID_VALUE, "%s %s", what, problem);
    if (count <= bytes / item_size) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "%s has %zu bytes, too few for %" PRIu64 " items of %zu bytes", what, bytes, count,
                item_size);
}

GrB_Info buffer_borrow(Scope *scope, cl_mem memory, uint64_t count, size_t item_size, const char *what,
                       Buffer **buffer) {
    *buffer = NULL;
    if (count == 0) return GrB_SUCCESS;
    REQUIRE(memory, what);
    TRY(check_memory(scope->context->device, memory, count, item_size, what));
    *buffer = scope_new(scope, sizeof **buffer, destroy_foreign);
    if (!*buffer) return GrB_OUT_OF_MEMORY;
    TRY(opencl_check(clRetainMemObject(memory), "retaining a buffer"));
    (*buffer)->device = scope->context->device;
    (*buffer)->memory = memory;
    return GrB_SUCCESS;
}

cl_mem buffer_hand_over(Buffer *buffer) {
    if (!buffer) return NULL;
    if (buffer->backing) return buffer_hand_over(buffer->backing);
    cl_mem memory = buffer->memory;
    if (!is_borrowed(buffer)) pool_forget(buffer);
    buffer->memory = NULL;
    buffer->shared.destroy = destroy_foreign;
    return memory;
}
