/* A second copy of a matrix that is multiplied again and again, laid out for that alone (sliced ELLPACK, after
 * Kreutzer and others). Rows are cut into pieces of bounded length, and pieces of like length are stored side by side,
 * step by step, so that neighbouring work-items read neighbouring memory and never need to talk to each other. */
#pragma once

#include "algebra/prelude.h"
#include "ops/spmv_plan.h"

typedef enum {
    COLUMNS_PLAIN,
    COLUMNS_WINDOWED, /* 16 bits each, counted from one of four nearby starts. Meshes and bands allow it */
    COLUMNS_HOT,      /* the most used ones are numbered apart, and their part of x is read from local memory */
} ColumnForm;

/* kernels/ops/slice_format.cl describes the buffers. */
enum {
    SLICE_STARTS,
    PIECE_TARGETS,
    PIECE_LENGTHS,
    SLICED_COLS,
    SLICED_VALUES,
    COLUMN_KEY,
    PANEL_JOBS,
    SHORT_SPLITS,
    LONG_SPLITS,
    SLICE_BUFFERS
};

typedef struct {
    Shared shared;
    ColumnForm form;
    uint64_t pieces;              /* with padding; 0 if the matrix does not suit this form */
    uint64_t panel_width, panels; /* of the columns that are numbered apart */
    uint64_t jobs;
    uint64_t splits[2]; /* short ones, and long ones */
    Buffer *buffers[SLICE_BUFFERS];
} Slices;

/* Each work-group pays for its own copy of the hot values, so the groups are few and large. */
enum { ENTRIES_PER_HOT_VALUE = 8, LOCAL_RESERVE = 64 /* bytes that compilers keep for themselves */ };

static inline uint64_t hot_room(clgb_Context context) {
    return smaller(context->tuning->hot_bytes, context->info->local_memory_bytes - LOCAL_RESERVE);
}

static inline size_t hot_group(clgb_Context context) {
    const Tuning *tuning = context->tuning;
    return smaller(tuning->hot_group, context->info->max_work_group) / tuning->slice_lanes * tuning->slice_lanes;
}

/* Counts one more product, and gives the slices if the matrix has earned them and there is room; otherwise NULL. */
const Slices *slices_if_reused(Scope *scope, Store *matrix, GrB_Type x_type, uint32_t products_ahead);

/* Adds what slice_format.cl needs. */
void slices_prelude(Prelude *prelude, const Tuning *tuning, ColumnForm form);
