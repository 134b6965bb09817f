/* The OpenCL side of the runtime. Nothing outside runtime/ includes this file. */
#pragma once

#ifdef __APPLE__
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include "runtime/buffer.h"
#include "runtime/context.h"
#include "runtime/copiers.h"
#include "runtime/fork.h"
#include "runtime/program.h"

#include <pthread.h>
#include <sys/queue.h>

/* Turns an OpenCL status into ours. `action` completes "... failed while". */
GrB_Info opencl_check(cl_int status, const char *action);

/* As trace_span, for a command that was queued at `queued`. It takes over the event, which may be NULL. */
void trace_command(const char *category, const char *name, uint64_t queued, uint64_t amount, cl_event event);

/* A device that discovery found. */
typedef struct {
    cl_device_id id;
    cl_device_type type;
    cl_bool shares_host_memory;
    bool is_platform_default, is_nvidia, has_exact_division;
    bool is_portable;         /* CLGB_PORTABLE */
    int subgroup_standard;    /* the major version of OpenCL C that gives it cl_khr_subgroups; or 0 */
    const char *why_unusable; /* or NULL */
    cl_mem (*create_buffer_nv)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *); /* or NULL */
    clgb_DeviceInfo info;
    cl_context given_context; /* with the next, the program's own to work on; or NULL */
    cl_command_queue given_queue;
} Candidate;

/* Lists every usable device, and fails if there is none. */
GrB_Info discover_devices(Scope *scope, Candidate **candidates, size_t *count);
GrB_Info describe_device(cl_device_id id, Candidate *candidate);

enum { POOL_CLASSES = 8 * 64, PROGRAM_BUCKETS = 256, PROGRAM_SHORTCUTS = 2048 };

struct Buffer {
    Shared shared;
    struct Device *device;
    cl_mem memory;
    uint64_t serial; /* of that memory among the pool's, from 1; or 0 */
    size_t size_class;
    LIST_ENTRY(Buffer) of_class; /* while it is idle, or a clean status */
    TAILQ_ENTRY(Buffer) by_age;
    uint64_t idle_since;    /* in the pool's requests */
    void *on_host;          /* for a status or an answer that lives in host memory, and not in the pool */
    uint64_t queued_before; /* the commands that have run once an answer comes, or must before it is reused */

    /* deferred.h */
    _Atomic(struct Recipe *) recipe;
    Buffer *backing; /* whose memory it took when it was made */
    uint64_t ticket; /* of that work */
    size_t recipe_holds;
};

typedef LIST_HEAD(, Buffer) BufferList;

typedef struct {
    pthread_mutex_t lock;
    BufferList idle[POOL_CLASSES];
    TAILQ_HEAD(, Buffer) oldest_first;
    uint64_t idle_bytes, total_bytes, peak_bytes;
    uint64_t requests, recent_peaks[2]; /* of the bytes in use, in this period of requests and the last */
    atomic_uint_least64_t freed_bytes;  /* lately; the driver keeps them until their commands have run */
    uint64_t limit_bytes;               /* the user's, or 0 */
} Pool;

/* Host memory in two halves: the host works on one while the device works on the other. */
typedef struct {
    char *host;
    cl_event last_transfer[2];
    size_t half_bytes, half, used;
} Halves;

typedef struct {
    pthread_mutex_t lock;
    cl_mem memory;
    Halves pinned, ordinary; /* the first is that memory, and the second is for short writes */
    Copiers copiers;
} Staging;

typedef struct {
    uint64_t after, last; /* tickets */
} LostRange;

typedef struct {
    pthread_mutex_t lock;
    atomic_uint_least64_t serial; /* of the latest, among those of all devices; 0 if there has been none */
    _Atomic(GrB_Info) cause;
    LostRange latest, *earlier;
    size_t count, capacity;
} Losses;

/* An open device, shared by all contexts on it. Its one queue is in order, which is what lets a buffer be reused
 * as soon as the last kernel that needs it has been queued. */
typedef struct Device {
    Candidate found;
    size_t contexts; /* guarded by the lock of the list of open devices */
    struct Device *next_open;
    cl_context context;
    cl_command_queue queue;
    Pool pool;
    Staging staging;
    Losses losses;
    uint64_t disk_cache_bytes;
    pthread_mutex_t program_lock;
    Program *programs[PROGRAM_BUCKETS];
    struct Shortcut {
        uint64_t fingerprint;
        Program *program; /* one of those, or NULL */
    } shortcuts[PROGRAM_SHORTCUTS];
    uint64_t program_count, most_programs, program_uses;
    pthread_mutex_t recipe_lock;           /* deferred.h */
    BufferList clean_statuses[2];          /* on the device, and on the host; guarded by the pool's lock */
    TAILQ_HEAD(, Buffer) retired_statuses; /* on the host, and released without being read; the same lock */
    atomic_uint statuses_on_host;
    _Atomic(Buffer *) posts;
    _Atomic(enum {UNTRIED, WORKS, FAILS}) host_statuses;
    atomic_uint_least64_t queued, completed; /* commands; asking the driver about an idle queue takes microseconds */
    atomic_uint_least64_t programs_compiled, programs_loaded, launches, reads, buffers_created;
    atomic_uint_least64_t work_groups, bytes_moved;
} Device;

GrB_Info device_open(const Candidate *candidate, Device **device);
void device_close(Device *device);
/* Waits for everything that is queued. */
GrB_Info device_finish(Device *device);
/* As opencl_check, but a lack of memory comes with the amount in use. */
GrB_Info device_check(Device *device, cl_int status, const char *action);
/* The same, for a call that can report the failure of work queued earlier, which is then lost. */
GrB_Info check_wait(Device *device, cl_int status, const char *action);

/* Frees the pool's idle buffers and every cache on the device. */
void give_back_memory(Device *device);
/* If the status is a lack of memory, gives back what it can and says that a second try is worth while. */
bool made_room(Device *device, cl_int status);
/* Some drivers allocate a buffer only when a command first uses it. */
#define ENQUEUE_WITH_RETRY(device, status, call)                                                                       \
    do {                                                                                                               \
        if (made_room(device, (status) = (call))) (status) = (call);                                                   \
    } while (0)

/* A work-group size of 0 takes the tuned one. */
GrB_Info context_new(const Candidate *candidate, size_t work_group, clgb_Context *context);

GrB_Info check_device_ticket(Device *device, uint64_t ticket, const char *what);
/* Fails if one buffer cannot be so large. */
GrB_Info check_buffer_size(const Device *device, uint64_t count, size_t item_size);

/* What the pool has allocated for a buffer, or 0 if it is not the pool's. */
uint64_t pool_capacity(const Buffer *buffer);
/* Takes a buffer that is in use off the pool's account. */
void pool_forget(const Buffer *buffer);
void pool_drain(Device *device);
void statuses_free(Device *device);
void staging_init(Staging *staging, const clgb_DeviceInfo *info);
void staging_free(Device *device);
void programs_free(Device *device);
