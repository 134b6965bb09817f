#include "runtime/opencl.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;
static clgb_Context default_context; /* set from GrB_init to GrB_finalize */
static atomic_bool blocking;

static pthread_once_t thread_key_once = PTHREAD_ONCE_INIT;
static pthread_key_t thread_key; /* a key, so that a thread's choice is released when the thread ends */

static void create_thread_key(void) { pthread_key_create(&thread_key, release); }

static clgb_Context thread_context(void) {
    pthread_once(&thread_key_once, create_thread_key);
    return pthread_getspecific(thread_key);
}

static void context_destroy(void *object) {
    clgb_Context context = object;
    device_close(context->device);
    free(context);
}

GrB_Info context_new(const Candidate *candidate, size_t work_group, clgb_Context *result) {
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
    context->work_group = work_group;
    context->is_nvidia = candidate->is_nvidia;
    context->always_wide = index_bits && strcmp(index_bits, "64") == 0;
    *result = context;
    return GrB_SUCCESS;
}

static GrB_Info open_default(Scope *scope, clgb_Context *context) {
    const char *path = getenv("CLGB_CONTEXT");
    size_t count;
    if (path && *path) {
        clgb_Context *contexts;
        TRY(clgb_Context_read(&contexts, &count, path));
        *context = retain(contexts[0]);
        return clgb_Context_free_all(&contexts, count);
    }
    Candidate *candidate;
    TRY(discover_devices(scope, &candidate, &count));
    while (!candidate->info.is_default) candidate++;
    const size_t tuned = tuning_for(candidate->info.is_gpu)->work_group;
    const size_t limit = candidate->info.max_work_group;
    return context_new(candidate, smaller(tuned, limit), context);
}

static GrB_Info initialise(Scope *scope, GrB_Mode mode) {
    if (mode != GrB_BLOCKING && mode != GrB_NONBLOCKING)
        return FAIL(GrB_INVALID_VALUE, "mode %d is neither GrB_BLOCKING nor GrB_NONBLOCKING", (int)mode);
    if (default_context) return FAIL(GrB_INVALID_VALUE, "the library is already initialised");
    atomic_store(&blocking, mode == GrB_BLOCKING);
    return open_default(scope, &default_context);
}

GrB_Info GrB_init(GrB_Mode mode) {
    OPEN_SCOPE(__func__);
    pthread_mutex_lock(&library_lock);
    const GrB_Info info = initialise(&scope, mode);
    pthread_mutex_unlock(&library_lock);
    return scope_close(&scope, info);
}

GrB_Info GrB_finalize(void) {
    pthread_mutex_lock(&library_lock);
    clgb_Context context = default_context;
    default_context = NULL;
    pthread_mutex_unlock(&library_lock);
    const GrB_Info info = context ? context_finish(context) : GrB_SUCCESS;
    release(context);
    clgb_Context_use(NULL);
    const GrB_Info traced = trace_close();
    return error_in(__func__, info != GrB_SUCCESS ? info : traced);
}

GrB_Mode library_mode(void) { return atomic_load(&blocking) ? GrB_BLOCKING : GrB_NONBLOCKING; }

GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion) {
    if (!version || !subversion) return FAIL(GrB_NULL_POINTER, "%s: an output is NULL", __func__);
    *version = GRB_VERSION;
    *subversion = GRB_SUBVERSION;
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_use(clgb_Context context) {
    clgb_Context previous = thread_context();
    if (pthread_setspecific(thread_key, context) != 0) return error_in(__func__, OUT_OF_HOST_MEMORY());
    retain(context);
    release(previous);
    return GrB_SUCCESS;
}

GrB_Info scope_use_current(Scope *scope) {
    clgb_Context chosen = thread_context();
    pthread_mutex_lock(&library_lock);
    clgb_Context context = default_context ? retain(chosen ? chosen : default_context) : NULL;
    pthread_mutex_unlock(&library_lock);
    if (!context) return FAIL(GrB_PANIC, "the library is not initialised; call GrB_init first");
    scope->context = context;
    return scope_hold(scope, context);
}

GrB_Info scope_use(Scope *scope, clgb_Context context) {
    if (scope->context && scope->context != context)
        return FAIL(GrB_INVALID_VALUE,
                    "the objects belong to two contexts (%s, work-group size %zu; and %s, work-group size %zu); "
                    "create them all after the same clgb_Context_use",
                    scope->context->info->name, scope->context->work_group, context->info->name, context->work_group);
    scope->context = context;
    return GrB_SUCCESS;
}

GrB_Info context_finish(clgb_Context context) { return device_finish(context->device); }

GrB_Info context_submit(clgb_Context context) {
    if (atomic_load(&blocking) || context->device->queued == context->device->completed) return context_finish(context);
    return check_wait(context->device, clFlush(context->device->queue), "submitting work");
}

static GrB_Info describe(Scope *scope, clgb_DeviceInfo *info, size_t *work_group, clgb_Counters *counters) {
    if (!scope->context) TRY(scope_use_current(scope));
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
    scope.context = context;
    return scope_close(&scope, describe(&scope, device, work_group, counters));
}

static GrB_Info reset_peak(Scope *scope) {
    if (!scope->context) TRY(scope_use_current(scope));
    Pool *pool = &scope->context->device->pool;
    pthread_mutex_lock(&pool->lock);
    pool->peak_bytes = pool->total_bytes - pool->idle_bytes;
    pthread_mutex_unlock(&pool->lock);
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_reset_peak(clgb_Context context) {
    OPEN_SCOPE(__func__);
    scope.context = context;
    return scope_close(&scope, reset_peak(&scope));
}

static GrB_Info limit_memory(Scope *scope, uint64_t bytes) {
    if (!scope->context) TRY(scope_use_current(scope));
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
    scope.context = context;
    return scope_close(&scope, limit_memory(&scope, bytes));
}
