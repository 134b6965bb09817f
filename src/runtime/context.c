#include "runtime/opencl.h"

#include <stdlib.h>
#include <string.h>

static void context_destroy(void *object) {
    clgb_Context context = object;
    release(context->fusion);
    device_close(context->device);
    free(context);
}

GrB_Info context_new(const Candidate *candidate, size_t work_group, clgb_Context *result) {
    if (work_group > candidate->info.max_work_group)
        return FAIL(GrB_INVALID_VALUE, "work-group size %zu is over the limit of %zu on %s", work_group,
                    candidate->info.max_work_group, candidate->info.name);
    Device *device;
    TRY(device_open(candidate, &device));
    clgb_Context context = calloc(1, sizeof *context);
    if (!context) {
        device_close(device);
        return OUT_OF_HOST_MEMORY();
    }
    const char *index_bits = getenv("CLGB_INDEX_BITS");
    shared_init(&context->shared, context_destroy);
    context->device = device;
    context->info = &device->found.info;
    context->tuning = tuning_for(candidate->info.is_gpu);
    context->work_group = work_group ? work_group : smaller(context->tuning->work_group, context->info->max_work_group);
    context->is_portable = candidate->is_portable;
    context->is_nvidia = candidate->is_nvidia;
    context->always_wide = index_bits && strcmp(index_bits, "64") == 0;
    context->always_large = getenv("CLGB_ALWAYS_LARGE") != NULL;
    const char *fuse = getenv("CLGB_FUSE");
    context->fuses = !fuse || strcmp(fuse, "0") != 0;
    *result = context;
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_free(clgb_Context *context) {
    if (context) release(*context);
    if (context) *context = NULL;
    return GrB_SUCCESS;
}

GrB_Info scope_use(Scope *scope, clgb_Context context) {
    TRY(check_not_forked());
    if (scope->context && scope->context != context)
        return FAIL(GrB_INVALID_VALUE,
                    "the objects belong to two contexts (%s, work-group size %zu; and %s, work-group size %zu); "
                    "create them all after the same clgb_Context_use",
                    scope->context->info->name, scope->context->work_group, context->info->name, context->work_group);
    scope->context = context;
    return GrB_SUCCESS;
}

GrB_Info scope_use_given(Scope *scope, clgb_Context context) {
    return context ? scope_use(scope, context) : scope_use_current(scope);
}

GrB_Info context_finish(clgb_Context context) { return device_finish(context->device); }

/* A loop that never waits would pile up commands without bound, and the freed buffers that they use. */
static bool is_far_ahead(Device *device) {
    enum { MOST_QUEUED = 4096, MOST_FREED_BYTES = 64 << 20 };
    const uint64_t completed = device->completed;
    if (device->queued - completed < MOST_QUEUED && device->pool.freed_bytes < MOST_FREED_BYTES) return false;
    device->pool.freed_bytes = 0;
    return true;
}

GrB_Info context_submit(clgb_Context context) {
    Device *device = context->device;
    if (library_mode() == GrB_BLOCKING || device->queued == device->completed || is_far_ahead(device))
        return context_finish(context);
#ifdef __linux__
    if (context->is_nvidia) return GrB_SUCCESS; /* it starts work at once, and a flush adds a tenth to a small call */
#endif
    return check_wait(device, clFlush(device->queue), "submitting work");
}
