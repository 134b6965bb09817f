#include "runtime/tuning.h"

#include <stdlib.h>
static Tuning gpu = {
    .work_group = 128,
    .batch = 4,
    .spmv_lane_entries = 8,
    .spmv_min_chunk = 256,
    .spmv_max_chunk = 1024,
    .spmv_teams_per_unit = 128,
    .packing_after_uses = 3,
    .packing_min_entries = 1 << 18,
    .hot_bytes = 128 << 10,
};

static const Tuning cpu = {
    .work_group = 1, /* a core walks its tile in order, and barriers cost nothing */
    .batch = 1,      /* the core overlaps loads by itself */
    .spmv_lane_entries = 8,
    .spmv_min_chunk = 1024,
    .spmv_max_chunk = 8192,
    .spmv_teams_per_unit = 64,
    .packing_after_uses = 3,
    .packing_min_entries = 1 << 18,
    .hot_bytes = 128 << 10,
};

const Tuning *tuning_for(bool is_gpu) { return is_gpu ? &gpu : &cpu; }
