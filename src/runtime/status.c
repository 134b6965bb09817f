#include "runtime/status.h"

#include "runtime/deferred.h"
#include "runtime/opencl.h"

#include "kernel_sources.h"

#include <stdlib.h>
#include <string.h>

/* NVIDIA's kernels can write straight to host memory (cl_nv_create_buffer). That saves a read, which costs half as
 * much as a launch, but each write takes a microsecond. */
enum { MEM_LOCATION_HOST_NV = 1, MOST_WRITES_TO_HOST = 8 };

/* Making one waits for the queue. Beyond so many, answers are on the device. */
enum { MOST_ANSWERS_ON_HOST = 32 };

static void destroy_on_host(Buffer *buffer) {
    clEnqueueUnmapMemObject(buffer->device->queue, buffer->memory, buffer->on_host, 0, NULL, NULL);
    clReleaseMemObject(buffer->memory);
    free(buffer);
}

/* A kernel that is still queued may use it. */
static void retire(void *object) {
    Buffer *buffer = object;
    Device *device = buffer->device;
    pthread_mutex_lock(&device->pool.lock);
    buffer->queued_before = device->queued;
    TAILQ_INSERT_TAIL(&device->retired_statuses, buffer, by_age);
    pthread_mutex_unlock(&device->pool.lock);
}

/* The caller holds the pool's lock. */
static Buffer *take_retired(Device *device) {
    Buffer *buffer = TAILQ_FIRST(&device->retired_statuses);
    if (!buffer || buffer->queued_before > device->completed) return NULL;
    TAILQ_REMOVE(&device->retired_statuses, buffer, by_age);
    *(Status *)buffer->on_host = (Status){0};
    shared_init(&buffer->shared, retire);
    return buffer;
}

static GrB_Info create_on_host(Scope *scope, Buffer **result) {
    Device *device = scope->context->device;
    cl_int status;
    cl_mem memory = device->found.create_buffer_nv(device->context, CL_MEM_READ_WRITE, MEM_LOCATION_HOST_NV,
                                                   sizeof(Status), NULL, &status);
    TRY(opencl_check(status, "pinning host memory"));
    Status *on_host = clEnqueueMapBuffer(device->queue, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, sizeof(Status),
                                         0, NULL, NULL, &status);
    Buffer *buffer = status == CL_SUCCESS ? malloc(sizeof *buffer) : NULL;
    if (!buffer) {
        clReleaseMemObject(memory);
        TRY(check_wait(device, status, "pinning host memory"));
        return OUT_OF_HOST_MEMORY();
    }
    *on_host = (Status){0};
    *buffer = (Buffer){.device = device, .memory = memory, .on_host = on_host};
    shared_init(&buffer->shared, retire);
    device->statuses_on_host++;
    *result = buffer;
    return scope_hold(scope, buffer);
}

/* OpenCL leaves it undefined what a kernel makes of a buffer that is mapped, so each device must first show it. */
static GrB_Info try_host_statuses(Scope *scope) {
    enum { ROUNDS = 2 };
    Device *device = scope->context->device;
    Program *program;
    Buffer *buffer = NULL;
    TRY(program_for_width(scope, kernel_runtime_probe, false, &program));
    TRY(create_on_host(scope, &buffer));
    volatile Status *on_host = buffer->on_host;
    bool works = true;
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        on_host->total = 1000 * round;
        TRY(launch(scope, program, "probe", 1, ARGS(BUF(buffer))));
        TRY(device_finish(device));
        works &= on_host->total == 2000 * round + 1;
    }
    device->host_statuses = works ? WORKS : FAILS;
    return GrB_SUCCESS;
}

static GrB_Info reaches_host(Scope *scope, bool *does) {
    const Device *device = scope->context->device;
    if (device->found.create_buffer_nv && device->host_statuses == UNTRIED) TRY(try_host_statuses(scope));
    *does = device->host_statuses == WORKS;
    return GrB_SUCCESS;
}

/* Kernels seldom raise a flag, so the device keeps clean buffers and most calls are spared a fill. It may give NULL. */
static GrB_Info take_clean(Scope *scope, bool on_host, Buffer **buffer) {
    Device *device = scope->context->device;
    pthread_mutex_lock(&device->pool.lock);
    *buffer = LIST_FIRST(&device->clean_statuses[on_host]);
    if (*buffer) LIST_REMOVE(*buffer, of_class);
    if (!*buffer && on_host) *buffer = take_retired(device);
    pthread_mutex_unlock(&device->pool.lock);
    return *buffer ? scope_hold(scope, *buffer) : GrB_SUCCESS;
}

static void keep_clean(Buffer *buffer) {
    Device *device = buffer->device;
    if (buffer->on_host) *(Status *)buffer->on_host = (Status){0};
    pthread_mutex_lock(&device->pool.lock);
    retain(buffer);
    LIST_INSERT_HEAD(&device->clean_statuses[buffer->on_host != NULL], buffer, of_class);
    pthread_mutex_unlock(&device->pool.lock);
}

GrB_Info status_new(Scope *scope, uint64_t writes, Buffer **buffer) {
    bool on_host;
    TRY(reaches_host(scope, &on_host));
    on_host &= writes <= MOST_WRITES_TO_HOST;
    TRY(take_clean(scope, on_host, buffer));
    if (*buffer) return GrB_SUCCESS;
    return on_host ? create_on_host(scope, buffer) : buffer_new_zeroed(scope, 1, sizeof(Status), buffer);
}

GrB_Info status_read(Buffer *buffer, Status *status) {
    if (buffer->on_host) {
        TRY(device_finish(buffer->device));
        buffer->device->reads++;
        *status = *(const Status *)buffer->on_host;
    } else {
        TRY(buffer_read(buffer, 0, status, sizeof *status));
        if (status->failures[0] || status->failures[1] || status->flags) return GrB_SUCCESS;
    }
    keep_clean(buffer);
    return GrB_SUCCESS;
}

/* An answer that happens to be this is still right, after the usual wait. */
static const Total unanswered = 0xa5c3e1f7a5c3e1f7U;

GrB_Info answer_new(Scope *scope, Buffer **buffer) {
    bool on_host;
    TRY(reaches_host(scope, &on_host));
    *buffer = NULL;
    if (on_host) TRY(take_clean(scope, true, buffer));
    if (on_host && !*buffer && scope->context->device->statuses_on_host < MOST_ANSWERS_ON_HOST)
        TRY(create_on_host(scope, buffer));
    if (!*buffer) return buffer_new(scope, 1, sizeof(Total), buffer);
    ((volatile Status *)(*buffer)->on_host)->total = unanswered;
    (*buffer)->queued_before = scope->context->device->queued;
    return GrB_SUCCESS;
}

/* A failed kernel never answers, and after a long wait the driver's few microseconds do not matter. */
static GrB_Info await_answer(const Buffer *buffer) {
    enum { PATIENCE_NS = 500000 };
    Device *device = buffer->device;
    const volatile Status *watched = buffer->on_host;
    TRY(check_wait(device, clFlush(device->queue), "submitting work"));
    for (const uint64_t start = trace_clock(); watched->total == unanswered;)
        if (trace_clock() - start > PATIENCE_NS) return device_finish(device);
    if (device->completed < buffer->queued_before) device->completed = buffer->queued_before;
    return GrB_SUCCESS;
}

GrB_Info answer_peek(const Buffer *buffer, void *number, size_t size) {
    if (!buffer->on_host) return buffer_read(buffer, 0, number, size);
    TRY(await_answer(buffer));
    buffer->device->reads++;
    const Total answer = ((const volatile Status *)buffer->on_host)->total;
    memcpy(number, &answer, size);
    return GrB_SUCCESS;
}

GrB_Info answer_read(const Buffer *buffer, void *number, size_t size) {
    TRY(buffer_force(buffer));
    Buffer *made = buffer->backing ? buffer->backing : (Buffer *)buffer;
    TRY(answer_peek(made, number, size));
    if (made->on_host) keep_clean(made);
    return GrB_SUCCESS;
}

GrB_Info posts_get(Scope *scope, Posts *posts) {
    static atomic_uint_least64_t stamps;
    Device *device = scope->context->device;
    *posts = (Posts){++stamps, device->posts};
    if (posts->words) return GrB_SUCCESS;
    Buffer *made;
    Buffer *none = NULL;
    TRY(buffer_new_zeroed(scope, POSTS, sizeof(uint64_t), &made));
    TRY(device_finish(device)); /* so that no later loss can touch it */
    if (atomic_compare_exchange_strong(&device->posts, &none, made)) retain(made);
    posts->words = made;
    return GrB_SUCCESS;
}

void statuses_free(Device *device) {
    release(device->posts);
    for (size_t on_host = 0; on_host < 2; on_host++)
        for (Buffer *buffer; (buffer = LIST_FIRST(&device->clean_statuses[on_host]));) {
            LIST_REMOVE(buffer, of_class);
            release(buffer);
        }
    for (Buffer *buffer; (buffer = TAILQ_FIRST(&device->retired_statuses));) {
        TAILQ_REMOVE(&device->retired_statuses, buffer, by_age);
        destroy_on_host(buffer);
    }
}
