/* A Program from within, for program.c and launch.c. */
#pragma once

#include "runtime/opencl.h"
#include "runtime/program.h"

enum { MAX_KERNELS = 10 };

/* What tells one program of a device from another. */
typedef struct {
    const char *source, *user_code, *settings;
    size_t work_group; /* 0 where one program serves every size */
    bool wide;
} ProgramKey;

typedef struct {
    const char *name;
    cl_kernel handle;
    cl_uint parameters;
    bool knows_pointers; /* which not every driver tells */
    uint64_t pointers;   /* a bit for each parameter */
    uint64_t settled;    /* the same, for those that the driver has as in `numbers`, where no buffer is 0 */
    uint64_t numbers[MOST_ARGS];
} Kernel;

struct Program {
    Shared shared;
    Program *next;
    uint64_t serial, last_use;         /* the second is guarded by the device's lock */
    atomic_uint_least64_t last_launch; /* among the device's commands */
    ProgramKey key;
    cl_program built;
    size_t work_group;    /* the key's, or as much of that as its kernels allow */
    pthread_mutex_t lock; /* a kernel's arguments are shared state until it is queued */
    Kernel kernels[MAX_KERNELS];
    char strings[]; /* the key's user code and settings */
};
