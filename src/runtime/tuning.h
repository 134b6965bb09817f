/* Every constant that was chosen by measurement, by kind of device. tuning.c gives the reasons. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Entries that one work-group handles. kernels/runtime/group.cl relies on these values. */
enum { TILE = 1024, SORT_TILE = 2048 };

typedef struct {
    uint32_t work_group;       /* when no Context.txt gives one */
    uint32_t batch;            /* loads that a work-item starts before it uses the first */
    uint32_t spmv_lane_entries; /* consecutive entries that a work-item folds: 4 or 8 */
    uint32_t spmv_min_chunk, spmv_max_chunk; /* entries for one team */
    uint32_t spmv_teams_per_unit;            /* chunks shrink until each compute unit has this many */
    uint32_t packing_after_uses;             /* products with a matrix before its columns are packed */
    uint32_t packing_min_entries;
    uint32_t hot_bytes; /* how much of x the fastest cache keeps */
} Tuning;

const Tuning *tuning_for(bool is_gpu);
