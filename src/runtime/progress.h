#pragma once

#include <clgraphblas.h>

typedef struct {
    clgb_ProgressFunction function; /* NULL if nobody listens */
    void *state;
} Listener;

/* This thread's, for a call that reports from other threads. */
Listener progress_listener(void);

static inline void progress_tell(Listener listener, uint64_t done, uint64_t total) {
    if (listener.function) listener.function(listener.state, done, total);
}
