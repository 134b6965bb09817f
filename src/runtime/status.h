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

/* A buffer for one number of up to 8 bytes, which one work-item stores. Where it can, the host watches for that store,
 * and need not wait for the queue. */
GrB_Info answer_new(Scope *scope, Buffer **buffer);
/* Ends its use. Any other buffer is simply read. */
GrB_Info answer_read(const Buffer *buffer, void *number, size_t size);
/* The same, for an answer that is not deferred, and that queued kernels may read too. */
GrB_Info answer_peek(const Buffer *buffer, void *number, size_t size);

enum { POSTS = 1024 };

/* POSTS 64-bit words through which the work-groups of one launch may talk. None has its stamp yet. */
typedef struct {
    uint64_t stamp;
    const Buffer *words;
} Posts;

#define POSTS_ARGS(posts) U64((posts).stamp), BUF((posts).words)

GrB_Info posts_get(Scope *scope, Posts *posts);
