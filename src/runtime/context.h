/* A context is a device and a work-group size. */
#pragma once

#include "runtime/scope.h"
#include "runtime/tuning.h"

/* How many times something has happened in quick succession, and the ticket of the last. */
typedef struct {
    atomic_uint_least64_t length, ticket;
} Streak;

struct clgb_Context_opaque {
    Shared shared;
    struct Device *device;
    const clgb_DeviceInfo *info;
    const Tuning *tuning;
    size_t work_group;
    bool is_nvidia;
    bool is_portable;                       /* CLGB_PORTABLE */
    atomic_bool is_verified;                /* verification.h */
    bool always_wide;                       /* CLGB_INDEX_BITS=64 */
    bool always_large;                      /* CLGB_ALWAYS_LARGE */
    bool fuses;                             /* unless CLGB_FUSE=0 */
    void *fusion;                           /* a counted object of primitives/fusion.c, or NULL */
    atomic_uint_least64_t held_dense_bytes; /* storage/held_dense.h */
    atomic_uint_least64_t flagged_bytes;    /* storage/flagged.h, as are the next */
    Streak asked_counts, forced_counts;
};

/* What may go to making sparse objects dense, where that is only a guess. */
static inline uint64_t spare_bytes(clgb_Context context) { return context->info->memory_bytes / 64; }

/* Whether groups of this size split evenly into 32-wide warps that inline PTX can use. */
static inline bool has_warps(clgb_Context context, size_t work_group) {
    return context->is_nvidia && work_group % 32 == 0;
}

/* Whether a word that atomics change may be read with an ordinary load, which is then never torn. */
static inline bool has_plain_loads(clgb_Context context) {
    return context->is_nvidia || (!context->info->is_gpu && !context->is_portable);
}

/* Whether a group is one work-item that walks its work in order, as suits a CPU core. */
static inline bool is_serial(clgb_Context context) { return context->work_group == 1; }

/* Whether work that follows `small` entries, at several launches and reads, is cheaper than a pass over `large`. */
static inline bool dwarfs(clgb_Context context, uint64_t large, uint64_t small) {
    const Tuning *tuning = context->tuning;
    if (context->always_large) return large > small;
    return large > tuning->lead_overhead && (large - tuning->lead_overhead) / tuning->lead_cost > small;
}

/* Set in libgraphblas, which follows SuiteSparse where docs/conformance.md says so. */
extern bool passes_as_suitesparse;

bool library_is_running(void);
GrB_Mode library_mode(void);

/* What this thread has chosen, or NULL. */
clgb_Context thread_context(void);
GrB_Info set_thread_context(clgb_Context context);

/* Makes the scope work in this thread's context. */
GrB_Info scope_use_current(Scope *scope);
/* Makes the scope work in an operand's context, or fails if it already has another. */
GrB_Info scope_use(Scope *scope, clgb_Context context);
/* The same for a context that is an argument, where NULL means this thread's. */
GrB_Info scope_use_given(Scope *scope, clgb_Context context);

/* Waits for everything that is queued. */
GrB_Info context_finish(clgb_Context context);
/* Ends a call that queued work: waits in blocking mode, and otherwise only makes sure that the work starts. */
GrB_Info context_submit(clgb_Context context);
