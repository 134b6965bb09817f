#include "injection.h"

#include <CL/cl.h>

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

static atomic_bool armed, stalled, lost_work;
static FaultKind fault_kind;
static uint64_t fault_position;
static atomic_uint_least64_t calls;
static const char *failed_call;
static bool failed_call_is_retried;
static atomic_int_least64_t host_blocks, opencl_objects;

void fault_arm(FaultKind kind, uint64_t position) {
    fault_kind = kind;
    fault_position = position;
    failed_call = NULL;
    failed_call_is_retried = false;
    lost_work = false;
    calls = 0;
    armed = true;
}

FaultReport fault_disarm(void) {
    armed = false;
    return (FaultReport){failed_call, failed_call_is_retried, lost_work, calls};
}

int64_t live_host_blocks(void) { return host_blocks; }
int64_t live_opencl_objects(void) { return opencl_objects; }

static bool is_due(const char *call, bool is_retried) {
    const uint64_t position = calls++;
    if (position != fault_position) return position > fault_position && fault_kind == FAULT_LASTING;
    failed_call = call;
    failed_call_is_retried = is_retried && fault_kind == FAULT_ONCE;
    return true;
}

static bool fails(const char *call, bool is_retried) {
    return armed && fault_kind != FAULT_LATE && is_due(call, is_retried);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names */

/* CMakeLists.txt takes the names to wrap from the lines that begin with WRAP. */
#define WRAP(Result, name, parameters)                                                                                 \
    Result __real_##name parameters;                                                                                   \
    Result __wrap_##name parameters

#define WRAP_ALLOCATOR(Result, name, parameters, arguments, is_new)                                                    \
    WRAP(Result, name, parameters) {                                                                                   \
        errno = ENOMEM;                                                                                                \
        Result block = fails(#name, false) ? NULL : __real_##name arguments;                                           \
        host_blocks += block && (is_new);                                                                              \
        return block;                                                                                                  \
    }

WRAP_ALLOCATOR(void *, malloc, (size_t size), (size), true)
WRAP_ALLOCATOR(void *, calloc, (size_t count, size_t size), (count, size), true)
WRAP_ALLOCATOR(void *, realloc, (void *old, size_t size), (old, size), !old)
WRAP_ALLOCATOR(char *, strdup, (const char *text), (text), true)
WRAP_ALLOCATOR(char *, realpath, (const char *path, char *room), (path, room), !room)

WRAP(int, scandir, (const char *path, struct dirent ***list, void *filter, void *compare)) {
    const int count = fails("scandir", false) ? -1 : __real_scandir(path, list, filter, compare);
    if (count > 0) host_blocks += count + 1;
    return count;
}

WRAP(void, free, (void *block)) {
    host_blocks -= block != NULL;
    __real_free(block);
}

#define WRAP_CALL(cl_int, name, parameters, arguments)                                                                 \
    WRAP(cl_int, name, parameters) { return fails(#name, false) ? CL_OUT_OF_HOST_MEMORY : __real_##name arguments; }

#define INFO size_t room, void *value, size_t *size
WRAP_CALL(cl_int, clGetPlatformIDs, (cl_uint room, cl_platform_id *ids, cl_uint *count), (room, ids, count))
WRAP_CALL(cl_int, clGetPlatformInfo, (cl_platform_id id, cl_uint what, INFO), (id, what, room, value, size))
WRAP_CALL(cl_int, clGetDeviceIDs,
          (cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count),
          (id, type, room, ids, count))
WRAP_CALL(cl_int, clGetProgramInfo, (cl_program program, cl_uint what, INFO), (program, what, room, value, size))
WRAP_CALL(cl_int, clGetMemObjectInfo, (cl_mem memory, cl_uint what, INFO), (memory, what, room, value, size))
WRAP_CALL(cl_int, clGetCommandQueueInfo, (cl_command_queue queue, cl_uint what, INFO), (queue, what, room, value, size))
WRAP_CALL(cl_int, clBuildProgram,
          (cl_program program, cl_uint count, const cl_device_id *ids, const char *options, void *notify, void *data),
          (program, count, ids, options, notify, data))
WRAP_CALL(cl_int, clSetKernelArg, (cl_kernel kernel, cl_uint position, size_t size, const void *value),
          (kernel, position, size, value))

/* The last parameter is `status`. */
#define WRAP_CREATOR(Object, name, is_retried, parameters, arguments)                                                  \
    WRAP(Object, name, parameters) {                                                                                   \
        *status = CL_OUT_OF_HOST_MEMORY;                                                                               \
        Object object = fails(#name, is_retried) ? NULL : __real_##name arguments;                                     \
        opencl_objects += object != NULL;                                                                              \
        return object;                                                                                                 \
    }

WRAP_CREATOR(cl_context, clCreateContext, false,
             (const void *properties, cl_uint count, const cl_device_id *ids, void *notify, void *data, cl_int *status),
             (properties, count, ids, notify, data, status))
WRAP_CREATOR(cl_command_queue, clCreateCommandQueue, false,
             (cl_context context, cl_device_id id, cl_bitfield flags, cl_int *status), (context, id, flags, status))
WRAP_CREATOR(cl_mem, clCreateBuffer, !(flags & CL_MEM_ALLOC_HOST_PTR) || size < (1 << 20),
             (cl_context context, cl_bitfield flags, size_t size, void *host, cl_int *status),
             (context, flags, size, host, status))
WRAP_CREATOR(cl_program, clCreateProgramWithSource, false,
             (cl_context context, cl_uint count, const char **texts, const size_t *sizes, cl_int *status),
             (context, count, texts, sizes, status))
WRAP_CREATOR(cl_program, clCreateProgramWithBinary, true,
             (cl_context context, cl_uint count, const cl_device_id *ids, const size_t *sizes, const void *binaries,
              cl_int *each, cl_int *status),
             (context, count, ids, sizes, binaries, each, status))
WRAP_CREATOR(cl_kernel, clCreateKernel, false, (cl_program program, const char *name, cl_int *status),
             (program, name, status))

static bool imitates_host_memory;

void imitate_host_memory(bool does) { imitates_host_memory = does; }

WRAP(cl_int, clGetDeviceInfo, (cl_device_id id, cl_uint what, INFO)) {
    static const char imitated[] = "cl_khr_fp64 cl_nv_create_buffer";
    if (fails("clGetDeviceInfo", false)) return CL_OUT_OF_HOST_MEMORY;
    if (!imitates_host_memory || what != CL_DEVICE_EXTENSIONS)
        return __real_clGetDeviceInfo(id, what, room, value, size);
    if (value) snprintf(value, room, "%s", imitated);
    if (size) *size = sizeof imitated;
    return CL_SUCCESS;
}

/* A CPU's kernels see a mapped buffer as the host does. */
static cl_mem create_plain_buffer(cl_context context, cl_bitfield flags, cl_bitfield nv_flags, size_t size, void *host,
                                  cl_int *status) {
    (void)nv_flags;
    return __real_clCreateBuffer(context, flags | CL_MEM_ALLOC_HOST_PTR, size, host, status);
}

/* NVIDIA's way to make a buffer is reached through a pointer, which the linker cannot wrap. */
static cl_mem (*create_buffer_nv)(cl_context, cl_bitfield, cl_bitfield, size_t, void *, cl_int *);

static cl_mem counting_create_buffer_nv(cl_context context, cl_bitfield flags, cl_bitfield nv_flags, size_t size,
                                        void *host, cl_int *status) {
    *status = CL_OUT_OF_HOST_MEMORY;
    cl_mem memory =
        fails("clCreateBufferNV", false) ? NULL : create_buffer_nv(context, flags, nv_flags, size, host, status);
    opencl_objects += memory != NULL;
    return memory;
}

WRAP(void *, clGetExtensionFunctionAddressForPlatform, (cl_platform_id platform, const char *name)) {
    void *function = __real_clGetExtensionFunctionAddressForPlatform(platform, name);
    if (strcmp(name, "clCreateBufferNV") != 0) return function;
    *(void **)&create_buffer_nv = function;
    if (!function) create_buffer_nv = create_plain_buffer;
    return (void *)counting_create_buffer_nv;
}

#define WRAP_RETAIN(Object, name)                                                                                      \
    WRAP(cl_int, name, (Object object)) {                                                                              \
        if (fails(#name, false)) return CL_OUT_OF_HOST_MEMORY;                                                         \
        opencl_objects++;                                                                                              \
        return __real_##name(object);                                                                                  \
    }

WRAP_RETAIN(cl_context, clRetainContext)
WRAP_RETAIN(cl_command_queue, clRetainCommandQueue)
WRAP_RETAIN(cl_mem, clRetainMemObject)

#define WRAP_RELEASE(Object, name)                                                                                     \
    WRAP(cl_int, name, (Object object)) {                                                                              \
        opencl_objects--;                                                                                              \
        return __real_##name(object);                                                                                  \
    }

WRAP_RELEASE(cl_context, clReleaseContext)
WRAP_RELEASE(cl_command_queue, clReleaseCommandQueue)
WRAP_RELEASE(cl_mem, clReleaseMemObject)
WRAP_RELEASE(cl_program, clReleaseProgram)
WRAP_RELEASE(cl_event, clReleaseEvent)

/* Each kernel's latest launch, in a table that forgets some. */
enum { NOTED_KERNELS = 4093 };
static pthread_mutex_t launch_lock = PTHREAD_MUTEX_INITIALIZER;
static struct Launch {
    cl_kernel kernel;
    uint64_t number;
} latest_launches[NOTED_KERNELS];
static atomic_uint_least64_t launches, early_releases;
static uint64_t finished_launches;

uint64_t kernels_released_early(void) { return early_releases; }

static void note_launch(cl_kernel kernel) {
    pthread_mutex_lock(&launch_lock);
    latest_launches[(uintptr_t)kernel % NOTED_KERNELS] = (struct Launch){kernel, ++launches};
    pthread_mutex_unlock(&launch_lock);
}

static void note_finished(uint64_t launched_before) {
    pthread_mutex_lock(&launch_lock);
    if (launched_before > finished_launches) finished_launches = launched_before;
    pthread_mutex_unlock(&launch_lock);
}

WRAP(cl_int, clReleaseKernel, (cl_kernel kernel)) {
    pthread_mutex_lock(&launch_lock);
    const struct Launch latest = latest_launches[(uintptr_t)kernel % NOTED_KERNELS];
    early_releases += latest.kernel == kernel && latest.number > finished_launches;
    pthread_mutex_unlock(&launch_lock);
    opencl_objects--;
    return __real_clReleaseKernel(kernel);
}

#define EVENTS cl_uint waits, const cl_event *after, cl_event *event

static cl_int counting_event(cl_int status, const cl_event *event) {
    opencl_objects += status == CL_SUCCESS && event;
    return status;
}

#define WRAP_COMMAND(cl_int, name, parameters, arguments)                                                              \
    WRAP(cl_int, name, parameters) {                                                                                   \
        return fails(#name, true) ? CL_MEM_OBJECT_ALLOCATION_FAILURE : counting_event(__real_##name arguments, event); \
    }

WRAP_COMMAND(cl_int, clEnqueueFillBuffer,
             (cl_command_queue queue, cl_mem memory, const void *pattern, size_t step, size_t offset, size_t size,
              EVENTS),
             (queue, memory, pattern, step, offset, size, waits, after, event))
WRAP_COMMAND(cl_int, clEnqueueCopyBuffer,
             (cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size,
              EVENTS),
             (queue, from, to, from_offset, to_offset, size, waits, after, event))
WRAP_COMMAND(cl_int, clEnqueueWriteBuffer,
             (cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset, size_t size, const void *bytes,
              EVENTS),
             (queue, memory, blocks, offset, size, bytes, waits, after, event))

WRAP(cl_int, clEnqueueNDRangeKernel,
     (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *items,
      const size_t *group, EVENTS)) {
    if (fails("clEnqueueNDRangeKernel", true)) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (armed && fault_kind == FAULT_LATE && is_due("a launch, late", false)) stalled = true;
    if (stalled) return CL_SUCCESS;
    const cl_int status =
        __real_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits, after, event);
    note_launch(kernel);
    return counting_event(status, event);
}

static cl_int waited(const char *call, cl_int status, bool hears_of_stall) {
    if (!(hears_of_stall && atomic_exchange(&stalled, false)) && !fails(call, false)) return status;
    lost_work = true;
    return CL_OUT_OF_RESOURCES;
}

WRAP(cl_int, clFlush, (cl_command_queue queue)) { return waited("clFlush", __real_clFlush(queue), false); }

WRAP(cl_int, clFinish, (cl_command_queue queue)) {
    const uint64_t before = launches;
    const cl_int status = __real_clFinish(queue);
    note_finished(before);
    return waited("clFinish", status, true);
}

WRAP(cl_int, clWaitForEvents, (cl_uint count, const cl_event *events)) {
    return waited("clWaitForEvents", __real_clWaitForEvents(count, events), true);
}

WRAP(cl_int, clEnqueueReadBuffer,
     (cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset, size_t size, void *bytes, EVENTS)) {
    const cl_int status = waited("clEnqueueReadBuffer", CL_SUCCESS, blocks);
    if (status != CL_SUCCESS) return status;
    const uint64_t before = launches;
    const cl_int read = __real_clEnqueueReadBuffer(queue, memory, blocks, offset, size, bytes, waits, after, event);
    if (blocks) note_finished(before);
    return counting_event(read, event);
}

WRAP(void *, clEnqueueMapBuffer,
     (cl_command_queue queue, cl_mem memory, cl_bool blocks, cl_bitfield flags, size_t offset, size_t size, EVENTS,
      cl_int *status)) {
    *status = waited("clEnqueueMapBuffer", CL_SUCCESS, blocks);
    if (*status != CL_SUCCESS) return NULL;
    return __real_clEnqueueMapBuffer(queue, memory, blocks, flags, offset, size, waits, after, event, status);
}

/* NOLINTEND(bugprone-reserved-identifier) */
