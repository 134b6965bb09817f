/* Opens each device once, however many contexts use it, and once more for each queue that the program gives. */
#include "runtime/opencl.h"

#include "runtime/disk_cache.h"
#include "runtime/system.h"

#include <stdlib.h>

enum { USUAL_MOST_PROGRAMS = 1024 };

static pthread_mutex_t open_lock = PTHREAD_MUTEX_INITIALIZER;
static Device *open_devices;

static void device_destroy(Device *device) {
    if (device->queue) clFinish(device->queue);
    statuses_free(device);
    programs_free(device);
    staging_free(device);
    pool_drain(device);
    if (device->queue) clReleaseCommandQueue(device->queue);
    if (device->context) clReleaseContext(device->context);
    pthread_mutex_destroy(&device->pool.lock);
    pthread_mutex_destroy(&device->program_lock);
    pthread_mutex_destroy(&device->recipe_lock);
    pthread_mutex_destroy(&device->losses.lock);
    free(device->losses.earlier);
    free(device);
}

static cl_int create_queue(Device *device) {
    cl_int status;
    device->context = clCreateContext(NULL, 1, &device->found.id, NULL, NULL, &status);
    if (status != CL_SUCCESS) return status;
    device->queue =
        clCreateCommandQueue(device->context, device->found.id, tracing ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    return status;
}

static cl_int retain_queue(Device *device) {
    cl_int status = clRetainContext(device->found.given_context);
    if (status != CL_SUCCESS) return status;
    device->context = device->found.given_context;
    status = clRetainCommandQueue(device->found.given_queue);
    if (status == CL_SUCCESS) device->queue = device->found.given_queue;
    return status;
}

static GrB_Info device_create(const Candidate *candidate, Device **result) {
    uint64_t memory_limit = 0;
    uint64_t cache_limit = USUAL_DISK_CACHE_BYTES;
    uint64_t most_programs = USUAL_MOST_PROGRAMS;
    TRY(number_from("CLGB_PROGRAMS", "programs", 1, &most_programs));
    TRY(mebibytes_from("CLGB_MEMORY_MIB", &memory_limit));
    TRY(mebibytes_from("CLGB_CACHE_MIB", &cache_limit));
    TRY(trace_open());
    Device *device = calloc(1, sizeof *device);
    if (!device) return OUT_OF_HOST_MEMORY();
    device->found = *candidate;
    staging_init(&device->staging, &candidate->info);
    device->pool.limit_bytes = memory_limit;
    device->disk_cache_bytes = cache_limit;
    device->most_programs = most_programs;
    pthread_mutex_init(&device->losses.lock, NULL);
    pthread_mutex_init(&device->pool.lock, NULL);
    TAILQ_INIT(&device->pool.oldest_first);
    TAILQ_INIT(&device->retired_statuses);
    pthread_mutex_init(&device->program_lock, NULL);
    pthread_mutexattr_t recursive; /* releasing a recipe releases the deferred buffers that it reads */
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&device->recipe_lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    const cl_int status = (candidate->given_queue ? retain_queue : create_queue)(device);
    if (status != CL_SUCCESS) {
        device_destroy(device);
        const GrB_Info info = opencl_check(status, "opening it");
        error_prefix("%s", candidate->info.name);
        return info;
    }
    device->next_open = open_devices;
    *result = open_devices = device;
    return GrB_SUCCESS;
}

GrB_Info device_open(const Candidate *candidate, Device **result) {
    pthread_mutex_lock(&open_lock);
    Device *device = open_devices;
    while (device && (device->found.id != candidate->id || device->found.given_queue != candidate->given_queue))
        device = device->next_open;
    const GrB_Info info = device ? GrB_SUCCESS : device_create(candidate, &device);
    if (device) device->contexts++;
    pthread_mutex_unlock(&open_lock);
    *result = device;
    return info;
}

void device_close(Device *device) {
    pthread_mutex_lock(&open_lock);
    if (--device->contexts == 0) {
        Device **link = &open_devices;
        while (*link != device) link = &(*link)->next_open;
        *link = device->next_open;
        device_destroy(device);
    }
    pthread_mutex_unlock(&open_lock);
}

GrB_Info device_finish(Device *device) {
    const uint64_t queued = device->queued;
    if (queued == device->completed) return GrB_SUCCESS;
    TRY(check_wait(device, clFinish(device->queue), "finishing queued work"));
    device->completed = queued;
    return GrB_SUCCESS;
}
