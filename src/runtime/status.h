/* Buffers through which kernels answer the host. */
#pragma once

#include "runtime/buffer.h"
#include "runtime/constants.h"

/* A buffer with one Status whose failures and flags are 0. Kernels are expected to write to it `writes` times. */
GrB_Info status_new(Scope *scope, uint64_t writes, Buffer **buffer);
/* The writes to expect from this many calls of an operator that can fail: few, though each call could make one. */
static inline uint64_t expected_failures(uint64_t calls) { return calls / 4096; }

/* Waits for the queue and reads it, which ends its use. */
GrB_Info status_read(Buffer *buffer, Status *status);

enum { POSTS = 128 };

/* POSTS 64-bit words through which work-groups may talk. Each is 0, or what an earlier kernel left there. */
GrB_Info posts_get(Scope *scope, const Buffer **posts);
