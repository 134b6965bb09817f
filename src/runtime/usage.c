/* What a program can learn of a device's use, and the cap on its memory. */
#include "runtime/opencl.h"

static GrB_Info describe(Scope *scope, clgb_Context context, clgb_DeviceInfo *info, size_t *work_group,
                         clgb_Counters *counters) {
    TRY(scope_use_given(scope, context));
    Device *device = scope->context->device;
    Pool *pool = &device->pool;
    if (info) *info = device->found.info;
    if (work_group) *work_group = scope->context->work_group;
    if (!counters) return GrB_SUCCESS;
    pthread_mutex_lock(&pool->lock);
    *counters = (clgb_Counters){device->programs_compiled, device->programs_loaded,
                                device->launches,          device->reads,
                                device->buffers_created,   pool->total_bytes - pool->idle_bytes,
                                pool->peak_bytes};
    pthread_mutex_unlock(&pool->lock);
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_describe(clgb_Context context, clgb_DeviceInfo *device, size_t *work_group,
                               clgb_Counters *counters) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, describe(&scope, context, device, work_group, counters));
}

static GrB_Info read_usage(Scope *scope, clgb_Context context, clgb_Usage *usage) {
    REQUIRE(usage, "the output");
    TRY(scope_use_given(scope, context));
    Device *device = scope->context->device;
    pthread_mutex_lock(&device->pool.lock);
    const uint64_t completed = device->completed;
    *usage =
        (clgb_Usage){device->pool.idle_bytes, device->queued - completed, device->work_groups, device->bytes_moved};
    pthread_mutex_unlock(&device->pool.lock);
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_usage(clgb_Context context, clgb_Usage *usage) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, read_usage(&scope, context, usage));
}

static GrB_Info trim(Scope *scope, clgb_Context context) {
    TRY(scope_use_given(scope, context));
    give_back_memory(scope->context->device);
    return context_finish(scope->context);
}

GrB_Info clgb_Context_trim(clgb_Context context) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, trim(&scope, context));
}

static GrB_Info reset_peak(Scope *scope, clgb_Context context) {
    TRY(scope_use_given(scope, context));
    Pool *pool = &scope->context->device->pool;
    pthread_mutex_lock(&pool->lock);
    pool->peak_bytes = pool->total_bytes - pool->idle_bytes;
    pthread_mutex_unlock(&pool->lock);
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_reset_peak(clgb_Context context) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, reset_peak(&scope, context));
}

static GrB_Info limit_memory(Scope *scope, clgb_Context context, uint64_t bytes) {
    TRY(scope_use_given(scope, context));
    Device *device = scope->context->device;
    pthread_mutex_lock(&device->pool.lock);
    device->pool.limit_bytes = bytes;
    const bool is_over = bytes && device->pool.total_bytes > bytes;
    pthread_mutex_unlock(&device->pool.lock);
    if (is_over) give_back_memory(device);
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_limit_memory(clgb_Context context, uint64_t bytes) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, limit_memory(&scope, context, bytes));
}
