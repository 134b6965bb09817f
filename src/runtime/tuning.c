#include "runtime/tuning.h"

static const Tuning gpu = {
    .work_group = 128,
    .batch = 4,
    .shortest_chunk = 256,
    .longest_chunk = 1024,
    .teams_per_unit = 128,
    .products_before_slicing = 16,
    .slice_height = 32,
    .slice_width = 2,
    .slice_depth = 4,
    .pieces_per_unit = 2048,
    .hot_bytes = 48 << 10,
    .hot_group = 1024,
    .hot_groups_per_unit = 1,
};

static const Tuning cpu = {
    .work_group = 1, /* a core walks its tile in order, and barriers cost nothing */
    .batch = 1,      /* the core overlaps loads by itself */
    .shortest_chunk = 1024,
    .longest_chunk = 8192,
    .teams_per_unit = 64,
    .products_before_slicing = 16,
    .slice_height = 1,
    .slice_width = 1,
    .slice_depth = 1,
    .pieces_per_unit = 64,
    .hot_bytes = 32 << 10,
    .hot_group = 1,
    .hot_groups_per_unit = 1,
};

const Tuning *tuning_for(bool is_gpu) { return is_gpu ? &gpu : &cpu; }
