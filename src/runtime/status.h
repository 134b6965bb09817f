/* The few bytes through which kernels answer the host. kernels/runtime/group.cl has the same struct. */
#pragma once

#include "runtime/buffer.h"

typedef struct {
    uint64_t total;
    int32_t failure; /* the lowest code that an operator returned, or 0 */
    uint32_t flags;  /* bits with a meaning agreed between a kernel and its caller */
} Status;

enum { STATUS_POSTS = 128 };

/* A buffer with one Status whose failure and flags are 0. After it come STATUS_POSTS 64-bit words through which
 * work-groups may talk; each is 0, or what an earlier kernel left there. */
GrB_Info status_new(Scope *scope, Buffer **buffer);
/* Reads it, which ends its use. */
GrB_Info status_read(Buffer *buffer, Status *status);
