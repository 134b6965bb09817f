#include "runtime/status.h"

#include "runtime/opencl.h"

/* Kernels seldom raise a flag, so the device keeps a clean buffer and most calls are spared a fill. */
GrB_Info status_new(Scope *scope, Buffer **buffer) {
    *buffer = atomic_exchange(&scope->context->device->clean_status, NULL);
    return *buffer ? scope_hold(scope, *buffer)
                   : buffer_new_zeroed(scope, 1, sizeof(Status) + STATUS_POSTS * sizeof(uint64_t), buffer);
}

GrB_Info status_read(Buffer *buffer, Status *status) {
    TRY(buffer_read(buffer, 0, status, sizeof *status));
    if (!status->failure && !status->flags) release(atomic_exchange(&buffer->device->clean_status, retain(buffer)));
    return GrB_SUCCESS;
}
