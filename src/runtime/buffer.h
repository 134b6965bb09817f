/* Device memory: counted buffers from a pool, and transfers to and from them. */
#pragma once

#include "runtime/scope.h"

typedef struct Buffer Buffer;

/* Room for `count` items, held by the scope, with undefined contents. The count may be 0. */
GrB_Info buffer_new(Scope *scope, uint64_t count, size_t item_size, Buffer **buffer);
GrB_Info buffer_new_filled(Scope *scope, uint64_t count, size_t item_size, uint8_t byte, Buffer **buffer);
static inline GrB_Info buffer_new_zeroed(Scope *scope, uint64_t count, size_t item_size, Buffer **buffer) {
    return buffer_new_filled(scope, count, item_size, 0, buffer);
}
GrB_Info buffer_copy(Scope *scope, const Buffer *original, uint64_t count, size_t item_size, Buffer **copy);
/* The same, into a buffer for `room` items. */
GrB_Info buffer_copy_with_room(Scope *scope, const Buffer *original, uint64_t count, uint64_t room, size_t item_size,
                               Buffer **copy);
/* Gives a buffer of `count` items room for `room`. It is copied only if the pool's rounding has not left that much. */
GrB_Info buffer_extend(Scope *scope, uint64_t count, uint64_t room, size_t item_size, Buffer **buffer);
GrB_Info buffer_from_host(Scope *scope, const void *items, uint64_t count, size_t item_size, Buffer **buffer);

typedef struct {
    const uint64_t *items;
    uint64_t count;
    Buffer **buffer; /* NULL where there is no array */
} HostIndices;

/* Uploads some arrays in 32 bits, unless `wide` is set. An index of 2^31 or more sets it. */
GrB_Info indices_from_host(Scope *scope, const HostIndices *arrays, size_t count, bool *wide);

/* Whether they are 0, 1, 2 and so on, which the device can make sooner than the bus could bring. */
bool indices_count_up(const Scope *scope, const uint64_t *indices, uint64_t count);

/* Queues a write. The host memory is free again on return. */
GrB_Info buffer_write(Buffer *buffer, size_t offset, const void *bytes, size_t length);
/* The same, for indices that the device wants in 32 bits. They fit if they are below 2^31. */
GrB_Info buffer_write_narrowed(Buffer *buffer, uint64_t first, const uint64_t *indices, uint64_t count, bool *fits);
GrB_Info buffer_fill(Buffer *buffer, size_t offset, uint8_t byte, size_t length);
GrB_Info buffer_copy_into(Buffer *buffer, size_t offset, const Buffer *original, size_t length);
/* Waits for the queue and reads. */
GrB_Info buffer_read(const Buffer *buffer, size_t offset, void *bytes, size_t length);
/* The same, for 32-bit indices that the host wants in 64. */
GrB_Info buffer_read_widened(const Buffer *buffer, uint64_t count, uint64_t *indices);

/* Registers what the pool calls when memory runs short, to make the layers above drop their caches on a device. It
 * first asks for the optional ones alone, and learns whether there were any. */
struct Device;
typedef bool DropCaches(const struct Device *device, bool only_optional);
void buffer_on_shortage(DropCaches *drop_caches);
