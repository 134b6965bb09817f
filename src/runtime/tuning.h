/* The constants that differ by kind of device. tuning.c gives the reasons. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Entries for one work-group, and the runs that it cuts them into. group.cl has the same values. */
enum { TILE = 1024, LANES = 128 };

typedef struct {
    uint32_t work_group;      /* when no Context.txt gives one */
    uint32_t batch;           /* loads that a work-item starts before it uses the first */
    uint32_t sort_tile_bytes; /* of keys, in a pass of the radix sort on NVIDIA */

    /* Calls so small that launches are most of their cost */
    uint32_t small_merge_group; /* on NVIDIA */
    uint32_t small_sort;        /* keys */
    uint32_t small_sort_group;  /* on NVIDIA */
    uint32_t small_product;     /* rows and entries */

    /* The general product */
    uint32_t shortest_chunk, longest_chunk; /* entries for one team */
    uint32_t teams_per_unit;                /* chunks shrink until each compute unit has this many */

    /* The pushed product. Costs are in entries that the general product visits in the same time. */
    uint32_t push_overhead, push_cost; /* of a call, and of each term */
    uint32_t products_before_transposing;

    /* The search */
    uint32_t search_push_cost;   /* it pushes if at most one entry in this many is reached */
    uint32_t positions_per_term; /* a pass over this many positions costs as much as sorting a term */
    uint32_t piece_lanes;        /* the most work-items that push a piece of a row together; a power of two */

    /* The product of two matrices */
    uint32_t longest_merge;   /* terms for one work-item */
    uint32_t merge_stage;     /* entries that it makes before they are written */
    uint32_t shortest_gather; /* a scattered row with more terms than this is gathered by a team */
    uint32_t dot_piece;       /* entries of two very long rows that are intersected apart */
    uint32_t full_run_bytes;  /* of a full operand's row, for one work-item; a power of two from 8 to 128 */
    uint32_t full_part;       /* entries of a long row that are folded apart */

    /* The sliced product */
    uint32_t products_before_slicing;
    uint32_t slice_lanes, slice_width;    /* work-items for a slice, and pieces for each; both powers of two */
    uint32_t mesh_depth, scattered_depth; /* steps that a work-item loads at once, with windowed columns and others */
    uint32_t pieces_per_unit;             /* pieces shrink until each compute unit has this many */
    uint32_t hot_bytes;                   /* of x in local memory, for a matrix with hot columns */
    uint32_t warm_bytes;                  /* of x after those, that are left to the first-level cache */
    uint32_t entries_for_panels;          /* that each compute unit must have, for there to be several */
    uint32_t shortest_panel_run;          /* of a row, that is worth a partial sum of its own */
    uint32_t hot_group, hot_groups_per_unit;
} Tuning;

const Tuning *tuning_for(bool is_gpu);
