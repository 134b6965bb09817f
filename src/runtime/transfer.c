/* Transfers pass through pinned memory, which the device reaches several times faster than ordinary memory. */
#include "runtime/opencl.h"

#include "runtime/deferred.h"

#include <stdlib.h>

enum { MOST_HALF_BYTES = 16 << 20, ALIGNMENT = 64 };
enum { ALL_THREADS = MOST_COPIERS + 1, LONG_READ_THREADS = 8 }; /* more slow that */

/* NVIDIA's driver puts a short write from ordinary memory among the commands, which costs a microsecond. From pinned
 * memory, over a kilobyte goes to the copy engine, and holds up the next kernel for ten. */
enum { LONGEST_ORDINARY_WRITE = 32 << 10, ORDINARY_HALF_BYTES = 1 << 20 };

/* A device with under 8 GB pins less. That suits Oclgrind, whose race detector clears all memory at each launch. */
void staging_init(Staging *staging, const clgb_DeviceInfo *info) {
    staging->pinned.half_bytes = smaller(MOST_HALF_BYTES, (info->memory_bytes / 512 / ALIGNMENT + 1) * ALIGNMENT);
    staging->ordinary.half_bytes = ORDINARY_HALF_BYTES;
    pthread_mutex_init(&staging->lock, NULL);
    copiers_init(&staging->copiers, info->is_gpu);
}

static char *half_start(const Halves *halves, size_t half) { return halves->host + half * halves->half_bytes; }

static GrB_Info prepare_pinned(Device *device) {
    Staging *staging = &device->staging;
    const size_t bytes = 2 * staging->pinned.half_bytes;
    cl_int status = CL_SUCCESS;
    if (!staging->memory)
        staging->memory =
            clCreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status);
    TRY(opencl_check(status, "pinning host memory"));
    if (!staging->pinned.host)
        staging->pinned.host = clEnqueueMapBuffer(device->queue, staging->memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                                  0, bytes, 0, NULL, NULL, &status);
    return check_wait(device, status, "pinning host memory");
}

static GrB_Info prepare_ordinary(Halves *ordinary) {
    if (!ordinary->host) ordinary->host = malloc(2 * ordinary->half_bytes);
    return ordinary->host ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

static void forget_transfer(Halves *halves, size_t half) {
    if (halves->last_transfer[half]) clReleaseEvent(halves->last_transfer[half]);
    halves->last_transfer[half] = NULL;
}

static void note_transfer(Halves *halves, size_t half, const char *name, size_t bytes, cl_event event) {
    forget_transfer(halves, half);
    halves->last_transfer[half] = event;
    if (tracing && clRetainEvent(event) == CL_SUCCESS) trace_command("transfer", name, trace_clock(), bytes, event);
}

static GrB_Info await_half(Device *device, Halves *halves, size_t half) {
    const cl_int status = halves->last_transfer[half] ? clWaitForEvents(1, &halves->last_transfer[half]) : CL_SUCCESS;
    forget_transfer(halves, half);
    return check_wait(device, status, "waiting for a transfer");
}

void staging_free(Device *device) {
    Staging *staging = &device->staging;
    for (size_t half = 0; half < 2; half++) {
        forget_transfer(&staging->pinned, half);
        forget_transfer(&staging->ordinary, half);
    }
    if (staging->pinned.host) {
        clEnqueueUnmapMemObject(device->queue, staging->memory, staging->pinned.host, 0, NULL, NULL);
        clFinish(device->queue);
    }
    if (staging->memory) clReleaseMemObject(staging->memory);
    free(staging->ordinary.host);
    copiers_destroy(&staging->copiers);
    pthread_mutex_destroy(&staging->lock);
}

static bool crosses_bus(const Device *device) { return device->found.info.is_gpu; }

/* The host's bytes for so many of the device's. */
static size_t on_host(size_t bytes, Conversion conversion) { return conversion == AS_THEY_ARE ? bytes : 2 * bytes; }

/* Small writes share a half, so that they wait for nothing. It stops where an index does not fit. */
static GrB_Info staged_write(Buffer *buffer, size_t offset, const char *bytes, size_t length, Conversion conversion,
                             bool *fits) {
    Device *device = buffer->device;
    Staging *staging = &device->staging;
    const bool is_short = length <= LONGEST_ORDINARY_WRITE;
    Halves *halves = is_short ? &staging->ordinary : &staging->pinned;
    TRY(is_short ? prepare_ordinary(halves) : prepare_pinned(device));
    for (size_t done = 0; done < length; done += halves->half_bytes) {
        const size_t part = smaller(length - done, halves->half_bytes);
        if (halves->used + part > halves->half_bytes) {
            TRY(check_wait(device, clFlush(device->queue), "uploading"));
            TRY(await_half(device, halves, halves->half ^ 1));
            halves->half ^= 1;
            halves->used = 0;
        }
        char *staged = half_start(halves, halves->half) + halves->used;
        *fits = copy_on_host(&staging->copiers, (Copy){staged, bytes + on_host(done, conversion), part, conversion,
                                                       .passes_caches = crosses_bus(device), .threads = ALL_THREADS});
        if (!*fits) return GrB_SUCCESS;
        cl_event event;
        cl_int status;
        ENQUEUE_WITH_RETRY(device, status,
                           clEnqueueWriteBuffer(device->queue, buffer->memory, CL_FALSE, offset + done, part, staged, 0,
                                                NULL, &event));
        TRY(device_check(device, status, "uploading"));
        note_transfer(halves, halves->half, "upload", part, event);
        halves->used += (part + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    return GrB_SUCCESS;
}

/* The queue is in order, so earlier writes are done with the pinned memory before this read lands in it. What it brings
 * is left in the caches, for the program. */
static GrB_Info short_read(const Buffer *buffer, size_t offset, char *bytes, size_t length, Conversion conversion) {
    Device *device = buffer->device;
    TRY(prepare_pinned(device));
    const uint64_t queued = trace_start();
    cl_event event = NULL;
    TRY(check_wait(device,
                   clEnqueueReadBuffer(device->queue, buffer->memory, CL_TRUE, offset, length,
                                       device->staging.pinned.host, 0, NULL, queued ? &event : NULL),
                   "reading a result"));
    trace_command("transfer", "download", queued, length, event);
    copy_on_host(&device->staging.copiers, (Copy){bytes, device->staging.pinned.host, length, conversion,
                                                  .evicts_source = crosses_bus(device), .threads = ALL_THREADS});
    return GrB_SUCCESS;
}

/* Part n + 1 crosses the bus while part n is copied out. Only the last part in each half is evicted, for the sake of
 * the next upload. */
static GrB_Info long_read(const Buffer *buffer, size_t offset, char *bytes, size_t length, Conversion conversion) {
    Device *device = buffer->device;
    Staging *staging = &device->staging;
    Halves *pinned = &staging->pinned;
    TRY(prepare_pinned(device));
    pinned->used = pinned->half_bytes; /* should this fail midway, the next write waits before it reuses a half */
    for (size_t asked = 0, half = 0; asked < length + pinned->half_bytes; asked += pinned->half_bytes, half ^= 1) {
        if (asked < length) {
            cl_event event;
            TRY(check_wait(device,
                           clEnqueueReadBuffer(device->queue, buffer->memory, CL_FALSE, offset + asked,
                                               smaller(length - asked, pinned->half_bytes), half_start(pinned, half), 0,
                                               NULL, &event),
                           "downloading"));
            note_transfer(pinned, half, "download", smaller(length - asked, pinned->half_bytes), event);
            TRY(check_wait(device, clFlush(device->queue), "downloading"));
        }
        if (asked > 0) {
            const size_t done = asked - pinned->half_bytes;
            const bool is_last_in_half = asked + pinned->half_bytes >= length;
            TRY(await_half(device, pinned, half ^ 1));
            copy_on_host(&staging->copiers,
                         (Copy){bytes + on_host(done, conversion), half_start(pinned, half ^ 1),
                                smaller(length - done, pinned->half_bytes), conversion, crosses_bus(device),
                                crosses_bus(device) && is_last_in_half, LONG_READ_THREADS});
        }
    }
    return GrB_SUCCESS;
}

static GrB_Info write_converted(Buffer *buffer, size_t offset, const void *bytes, size_t length, Conversion conversion,
                                bool *fits) {
    *fits = true;
    if (length == 0) return GrB_SUCCESS;
    pthread_mutex_lock(&buffer->device->staging.lock);
    const GrB_Info info = staged_write(buffer, offset, bytes, length, conversion, fits);
    buffer->device->queued++;
    buffer->device->bytes_moved += length;
    pthread_mutex_unlock(&buffer->device->staging.lock);
    return info;
}

GrB_Info buffer_write(Buffer *buffer, size_t offset, const void *bytes, size_t length) {
    bool fits;
    return write_converted(buffer, offset, bytes, length, AS_THEY_ARE, &fits);
}

static GrB_Info read_converted(const Buffer *buffer, size_t offset, void *bytes, size_t length, Conversion conversion) {
    if (length == 0) return GrB_SUCCESS;
    TRY(buffer_force(buffer));
    Device *device = buffer->device;
    const uint64_t queued = device->queued;
    pthread_mutex_lock(&device->staging.lock);
    const GrB_Info info = (length <= device->staging.pinned.half_bytes ? short_read : long_read)(buffer, offset, bytes,
                                                                                                 length, conversion);
    pthread_mutex_unlock(&device->staging.lock);
    device->reads++;
    device->bytes_moved += length;
    if (info == GrB_SUCCESS) device->completed = queued;
    return info;
}

GrB_Info buffer_read(const Buffer *buffer, size_t offset, void *bytes, size_t length) {
    return read_converted(buffer, offset, bytes, length, AS_THEY_ARE);
}

GrB_Info buffer_read_widened(const Buffer *buffer, uint64_t count, uint64_t *indices) {
    return read_converted(buffer, 0, indices, count * sizeof(uint32_t), WIDENED);
}

GrB_Info buffer_write_narrowed(Buffer *buffer, uint64_t first, const uint64_t *indices, uint64_t count, bool *fits) {
    return write_converted(buffer, first * sizeof(uint32_t), indices, count * sizeof(uint32_t), NARROWED, fits);
}

GrB_Info indices_from_host(Scope *scope, const HostIndices *arrays, size_t count, bool *wide) {
    bool fits = !*wide;
    for (const HostIndices *array = arrays; array < arrays + count && fits; array++) {
        if (!array->buffer) continue;
        TRY(buffer_new(scope, array->count, sizeof(uint32_t), array->buffer));
        TRY(buffer_write_narrowed(*array->buffer, 0, array->items, array->count, &fits));
    }
    *wide = !fits;
    for (const HostIndices *array = arrays; array < arrays + count && !fits; array++)
        if (array->buffer) TRY(buffer_from_host(scope, array->items, array->count, sizeof(uint64_t), array->buffer));
    return GrB_SUCCESS;
}

bool indices_count_up(const Scope *scope, const uint64_t *indices, uint64_t count) {
    Staging *staging = &scope->context->device->staging;
    pthread_mutex_lock(&staging->lock);
    const bool does = copy_on_host(&staging->copiers, (Copy){NULL, (const char *)indices, count * sizeof(uint32_t),
                                                             COUNTED_UP, .threads = ALL_THREADS});
    pthread_mutex_unlock(&staging->lock);
    return does;
}

GrB_Info buffer_from_host(Scope *scope, const void *items, uint64_t count, size_t item_size, Buffer **buffer) {
    TRY(buffer_new(scope, count, item_size, buffer));
    return buffer_write(*buffer, 0, items, count * item_size);
}

GrB_Info buffer_fill(Buffer *buffer, size_t offset, uint8_t byte, size_t length) {
    static const char zeros[4096]; /* on NVIDIA, so short a write takes half the time of a fill */
    if (length == 0) return GrB_SUCCESS;
    const cl_uint word = byte * 0x01010101U;
    const size_t unit = (offset | length) % sizeof word ? 1 : sizeof word; /* OpenCL wants both to be multiples of it */
    Device *device = buffer->device;
    const uint64_t queued = trace_start();
    cl_event event = NULL;
    cl_int status;
    cl_event *const traced = queued ? &event : NULL;
    cl_mem memory = buffer->memory;
    ENQUEUE_WITH_RETRY(
        device, status,
        byte == 0 && length <= sizeof zeros
            ? clEnqueueWriteBuffer(device->queue, memory, CL_FALSE, offset, length, zeros, 0, NULL, traced)
            : clEnqueueFillBuffer(device->queue, memory, &word, unit, offset, length, 0, NULL, traced));
    trace_command("transfer", "clear", queued, length, event);
    device->queued++;
    device->bytes_moved += length;
    return device_check(device, status, "clearing a buffer");
}

GrB_Info buffer_new_filled(Scope *scope, uint64_t count, size_t item_size, uint8_t byte, Buffer **buffer) {
    TRY(buffer_new(scope, count, item_size, buffer));
    return buffer_fill(*buffer, 0, byte, divide_up(count * item_size, sizeof(cl_uint)) * sizeof(cl_uint));
}

GrB_Info buffer_copy_into(Buffer *buffer, size_t offset, const Buffer *original, size_t length) {
    if (length == 0) return GrB_SUCCESS;
    TRY(buffer_force(original));
    Device *device = buffer->device;
    const uint64_t queued = trace_start();
    cl_event event = NULL;
    cl_int status;
    ENQUEUE_WITH_RETRY(device, status,
                       clEnqueueCopyBuffer(device->queue, original->memory, buffer->memory, 0, offset, length, 0, NULL,
                                           queued ? &event : NULL));
    trace_command("transfer", "copy", queued, length, event);
    device->queued++;
    device->bytes_moved += length;
    return device_check(device, status, "copying a buffer");
}

GrB_Info buffer_copy_with_room(Scope *scope, const Buffer *original, uint64_t count, uint64_t room, size_t item_size,
                               Buffer **copy) {
    TRY(buffer_force(original));
    TRY(buffer_new(scope, room, item_size, copy));
    return buffer_copy_into(*copy, 0, original, count * item_size);
}

GrB_Info buffer_copy(Scope *scope, const Buffer *original, uint64_t count, size_t item_size, Buffer **copy) {
    return buffer_copy_with_room(scope, original, count, count, item_size, copy);
}

GrB_Info buffer_extend(Scope *scope, uint64_t count, uint64_t room, size_t item_size, Buffer **buffer) {
    if (room <= pool_capacity(*buffer) / item_size) return GrB_SUCCESS;
    return buffer_copy_with_room(scope, *buffer, count, room, item_size, buffer);
}
