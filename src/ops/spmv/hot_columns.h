/* The most used columns of a matrix with 32-bit indices, in panels that each fit in local memory. */
#pragma once

#include "storage/store.h"

enum { MOST_PANELS = 128 };

typedef struct {
    Shared shared;
    uint64_t width, panels;
    double share;        /* of the entries, that would find their value of x in a panel */
    Buffer *hottest;     /* width * panels columns */
    Buffer *uses_before; /* for each of those, and for their end: the entries in hotter columns */
    Buffer *codes;       /* for each column: its place among those, or else their number plus the column */
} HotColumns;

/* They are cached, and sized for the values of x that the pattern's x_size gives. The device must have a panel_group.
 */
GrB_Info hot_columns_of(Scope *scope, Store *matrix, const HotColumns **hot);

/* For a kernel's PANEL_PARAMETERS. */
#define PANEL_ARGS(scope, a, plan, hot, last_entries)                                                                  \
    U32((a)->count), U32((hot)->width), U32((hot)->panels), U32((scope)->context->tuning->shortest_panel_run),         \
        BUF((plan)->row_ends), BUF(last_entries), BUF((hot)->uses_before)

/* The bytes for a panel. Compilers keep a few for themselves. */
static inline uint64_t panel_room(clgb_Context context) {
    enum { RESERVED = 64 };
    return smaller(context->tuning->panel_bytes, context->info->local_memory_bytes - RESERVED);
}

/* Each work-group pays for its own copy of a panel, so the groups are few and large. */
static inline size_t panel_group(clgb_Context context) {
    const Tuning *tuning = context->tuning;
    return smaller(tuning->panel_group, context->info->max_work_group) / tuning->slice_lanes * tuning->slice_lanes;
}
