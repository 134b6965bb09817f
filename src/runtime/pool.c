/* Creating a buffer costs as much as several launches, so released ones wait here, in lists by size. */
#include "runtime/opencl.h"

#include <stdlib.h>

enum { SMALLEST_BYTES = 256, STEPS_PER_DOUBLING = 8 };

/* A buffer goes once it has been idle for a period, which is long enough for a round of any likely loop. The idle ones
 * may always come to the second figure, so that a small program never allocates twice. */
enum { PERIOD_REQUESTS = 4096, FREE_IDLE_BYTES = 32 << 20 };

static _Atomic(DropCaches *) shortage_handler;

void buffer_on_shortage(DropCaches *drop) { atomic_store(&shortage_handler, drop); }

/* Sizes rise in eighths of a power of two, so rounding up wastes at most 12.5%. */
static uint64_t class_bytes(size_t size_class) {
    return (uint64_t)(STEPS_PER_DOUBLING + size_class % STEPS_PER_DOUBLING) << size_class / STEPS_PER_DOUBLING;
}

static size_t class_for(uint64_t bytes) {
    const uint64_t below = larger(bytes, SMALLEST_BYTES) - 1;
    const size_t shift = (size_t)(60 - __builtin_clzll(below));
    return shift * STEPS_PER_DOUBLING + (size_t)(below >> shift) - STEPS_PER_DOUBLING + 1;
}

static uint64_t allocated_bytes(const Device *device, size_t size_class) {
    return smaller(class_bytes(size_class), device->found.info.max_buffer_bytes);
}

/* The caller holds the pool's lock, for this and the next three. */
static void unlist(Buffer *buffer) {
    Pool *pool = &buffer->device->pool;
    LIST_REMOVE(buffer, of_class);
    TAILQ_REMOVE(&pool->oldest_first, buffer, by_age);
    pool->idle_bytes -= allocated_bytes(buffer->device, buffer->size_class);
}

/* Frees the stale buffers, and then the oldest until at most `kept` bytes are idle. */
static void free_idle(Device *device, uint64_t kept) {
    Pool *pool = &device->pool;
    Buffer *next = TAILQ_FIRST(&pool->oldest_first);
    while (next && (pool->idle_bytes > kept || pool->requests - next->idle_since > PERIOD_REQUESTS)) {
        Buffer *buffer = next;
        next = TAILQ_NEXT(buffer, by_age);
        unlist(buffer);
        pool->total_bytes -= allocated_bytes(device, buffer->size_class);
        pool->freed_bytes += allocated_bytes(device, buffer->size_class);
        clReleaseMemObject(buffer->memory);
        free(buffer);
    }
}

static uint64_t most_idle_bytes(const Pool *pool) {
    return larger(larger(pool->recent_peaks[0], pool->recent_peaks[1]), FREE_IDLE_BYTES);
}

static void note_request(Pool *pool) {
    const uint64_t in_use = pool->total_bytes - pool->idle_bytes;
    uint64_t *recent = &pool->recent_peaks[++pool->requests / PERIOD_REQUESTS % 2];
    *recent = pool->requests % PERIOD_REQUESTS ? larger(*recent, in_use) : in_use;
    pool->peak_bytes = larger(pool->peak_bytes, in_use);
}

void pool_forget(const Buffer *buffer) {
    Pool *pool = &buffer->device->pool;
    pthread_mutex_lock(&pool->lock);
    pool->total_bytes -= allocated_bytes(buffer->device, buffer->size_class);
    pthread_mutex_unlock(&pool->lock);
}

void pool_drain(Device *device) {
    pthread_mutex_lock(&device->pool.lock);
    free_idle(device, 0);
    pthread_mutex_unlock(&device->pool.lock);
}

static bool drop_caches(const Device *device, bool only_optional) {
    DropCaches *drop = atomic_load(&shortage_handler);
    return drop && drop(device, only_optional);
}

void give_back_memory(Device *device) {
    drop_caches(device, false);
    pool_drain(device);
}

static bool is_shortage(cl_int status) {
    return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES;
}

/* A released buffer lasts until the commands that use it have run. */
bool made_room(Device *device, cl_int status) {
    if (!is_shortage(status)) return false;
    give_back_memory(device);
    return device_finish(device) == GrB_SUCCESS;
}

GrB_Info device_check(Device *device, cl_int status, const char *action) {
    const GrB_Info info = opencl_check(status, action);
    if (!is_shortage(status)) return info;
    pthread_mutex_lock(&device->pool.lock);
    const uint64_t held = device->pool.total_bytes;
    pthread_mutex_unlock(&device->pool.lock);
    error_prefix("%s, where %" PRIu64 " bytes of %" PRIu64 " are needed", device->found.info.name, held,
                 device->found.info.memory_bytes);
    return info;
}

static void return_to_pool(void *object) {
    Buffer *buffer = object;
    Device *device = buffer->device;
    Pool *pool = &device->pool;
    pthread_mutex_lock(&pool->lock);
    LIST_INSERT_HEAD(&pool->idle[buffer->size_class], buffer, of_class);
    TAILQ_INSERT_TAIL(&pool->oldest_first, buffer, by_age);
    buffer->idle_since = pool->requests;
    pool->idle_bytes += allocated_bytes(device, buffer->size_class);
    free_idle(device, most_idle_bytes(pool));
    pthread_mutex_unlock(&pool->lock);
}

uint64_t pool_capacity(const Buffer *buffer) {
    if (!buffer->recipe && buffer->backing) buffer = buffer->backing;
    return buffer->shared.destroy == return_to_pool ? allocated_bytes(buffer->device, buffer->size_class) : 0;
}

/* The caller holds the pool's lock. Some drivers allocate only at first use, so the pool keeps its own account. */
static GrB_Info create(Device *device, size_t size_class, Buffer **result) {
    Pool *pool = &device->pool;
    const clgb_DeviceInfo *info = &device->found.info;
    const uint64_t bytes = allocated_bytes(device, size_class);
    const uint64_t usable = info->memory_bytes - info->memory_bytes / 16;
    const uint64_t budget = pool->limit_bytes ? smaller(pool->limit_bytes, usable) : usable;
    if (pool->idle_bytes > budget / 4 || pool->total_bytes + bytes > budget) free_idle(device, 0);
    if (pool->total_bytes + bytes > budget)
        return FAIL(GrB_OUT_OF_MEMORY,
                    "%" PRIu64 " more bytes are needed on %s, where %" PRIu64 " of %" PRIu64
                    " are in use; free objects, or %s",
                    bytes, info->name, pool->total_bytes, budget,
                    budget < usable ? "raise the memory cap" : "use a larger device");
    Buffer *buffer = malloc(sizeof *buffer);
    if (!buffer) return OUT_OF_HOST_MEMORY();
    /* Without the second flag, PoCL allocates at first use and aborts the process if that fails. */
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (info->is_gpu ? 0 : CL_MEM_ALLOC_HOST_PTR);
    cl_int status;
    cl_mem memory = clCreateBuffer(device->context, flags, bytes, NULL, &status);
    if (status != CL_SUCCESS) {
        free(buffer);
        opencl_check(status, "allocating a buffer");
        error_prefix("%" PRIu64 " more bytes are needed on %s, where %" PRIu64 " are in use", bytes, info->name,
                     pool->total_bytes);
        return GrB_OUT_OF_MEMORY; /* whatever name the driver gives it */
    }
    *buffer =
        (Buffer){.device = device, .memory = memory, .serial = ++device->buffers_created, .size_class = size_class};
    pool->total_bytes += bytes;
    *result = buffer;
    return GrB_SUCCESS;
}

static GrB_Info take(Device *device, size_t size_class, Buffer **buffer) {
    Pool *pool = &device->pool;
    pthread_mutex_lock(&pool->lock);
    *buffer = LIST_FIRST(&pool->idle[size_class]);
    if (*buffer) unlist(*buffer);
    const GrB_Info info = *buffer ? GrB_SUCCESS : create(device, size_class, buffer);
    note_request(pool);
    pthread_mutex_unlock(&pool->lock);
    return info;
}

GrB_Info check_buffer_size(const Device *device, uint64_t count, size_t item_size) {
    const clgb_DeviceInfo *info = &device->found.info;
    if (count > info->max_buffer_bytes / item_size)
        return FAIL(GrB_OUT_OF_MEMORY,
                    "an array of %" PRIu64 " items of %zu bytes is over the limit of %" PRIu64
                    " bytes for one buffer on %s",
                    count, item_size, info->max_buffer_bytes, info->name);
    return GrB_SUCCESS;
}

GrB_Info buffer_new(Scope *scope, uint64_t count, size_t item_size, Buffer **buffer) {
    Device *device = scope->context->device;
    TRY(check_buffer_size(device, count, item_size));
    const size_t size_class = class_for(count * item_size);
    GrB_Info taken = take(device, size_class, buffer);
    if (scope->optional) TRY(taken);
    if (taken != GrB_SUCCESS && drop_caches(device, true)) taken = take(device, size_class, buffer);
    if (taken != GrB_SUCCESS) {
        give_back_memory(device);
        TRY(context_finish(scope->context));
        TRY(take(device, size_class, buffer));
    }
    shared_init(&(*buffer)->shared, return_to_pool);
    return scope_hold(scope, *buffer);
}
