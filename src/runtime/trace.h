/* CLGB_TRACE=file.json: calls, compilations, kernels and transfers, in the Chrome trace format. Every name and category
 * must be a string that lasts, and that needs no escaping. */
#pragma once

#include "runtime/error.h"

#include <stdatomic.h>

extern atomic_bool tracing;

/* Starts the file if the variable is set, unless it is open already. */
GrB_Info trace_open(void);
/* Waits for the commands that are left, and ends the file. */
GrB_Info trace_close(void);

uint64_t trace_clock(void);
/* Nanoseconds, or 0 if nothing is traced. */
static inline uint64_t trace_start(void) {
    return atomic_load_explicit(&tracing, memory_order_relaxed) ? trace_clock() : 0;
}

/* Records what this thread has done since `start`. `amount` counts bytes, groups or values. */
void trace_record(const char *category, const char *name, uint64_t start, uint64_t amount);
/* The same, unless `start` is 0. */
static inline void trace_span(const char *category, const char *name, uint64_t start, uint64_t amount) {
    if (start) trace_record(category, name, start, amount);
}
