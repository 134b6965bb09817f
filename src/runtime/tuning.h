/* The constants that differ by kind of device. tuning.c gives the reasons. */
#pragma once

#include "runtime/constants.h"

#include <stdbool.h>

/* A vector turns dense at one entry in 8, where the two forms cost about the same, and sparse again below one in 64, so
 * that it does not flip back and forth. A matrix has offsets unless they would dwarf its entries. Users can see an
 * object's format, so these are the same on every device. */
enum { DENSE_FROM = 8, SPARSE_BELOW = 64, CSR_ROWS_PER_ENTRY = 8, CSR_FREE_ROWS = 4096 };
/* Below that share, a vector is not even held dense for a while (src/storage/held_dense.h). */
enum { HELD_DENSE_FROM = 4096 };
/* A matrix turns dense later, where the two take about the same memory, since its products visit every position. A
 * small one would gain nothing. */
enum { DENSE_MATRIX_FROM = 2, SMALLEST_DENSE_MATRIX = 4096 };

/* The constants of src/ops/spmv/cost.c, in picoseconds with the whole device at work. A miss is as in survey.h. */
typedef struct {
    double launch, streamed_byte;
    double miss, recalled_bytes;          /* the second of x, that the first-level cache holds */
    double segmented_recall, sell_recall; /* a miss that it serves */
    double scanned_byte;                  /* of a term */
    double diagonal_byte, diagonal_step;  /* of a slot, filled or not; and for each entry of the longest row */
    double far_entry, sell_row;           /* in SELL; the first with a column of 32 bits */
    double split_launch, split_piece;     /* where its sums are folded afterwards; the second for the longest row's */
    double read_line;                     /* in sliced COO */
    double layer_launch, layer_byte;      /* both for each byte of a sum */
    double turn_taken;                    /* by an entry that does not miss */
    double skew_doubled;                  /* for each doubling of the longest row over the mean */
} PullCosts;

typedef struct {
    uint32_t work_group; /* when no Context.txt gives one */
    uint32_t batch;      /* loads that a work-item starts before it uses the first */
    uint32_t sorted_bytes_per_item, portable_sorted_bytes_per_item; /* of keys in a tile; multiples of 8, from 64 */
    uint32_t middling_sort, middling_bytes_per_item;                /* up to so many keys, the tiles are smaller */
    uint32_t searching_tiles; /* for each compute unit, up to which a tile finds its own span of a sorted array */

    /* What the models of cost know of the device. Times are in picoseconds, with the whole device at work. */
    uint32_t cache_kilobytes;                  /* that scattered reads find in the last level */
    uint32_t cached_read_ps, uncached_read_ps; /* of a scattered sector */
    uint32_t sort_pass_ps;                     /* for a key, and what goes with it */
    uint32_t sort_pass_overhead_us;
    PullCosts pull;

    /* Calls so small that launches are most of their cost */
    uint32_t small_merge_group; /* on NVIDIA; for a small filter too */
    uint32_t most_spread_items; /* that get a work-item each */
    uint32_t few_tuples;        /* that the host puts in order */
    uint32_t small_filter;      /* entries */
    uint32_t small_sort;        /* keys */
    uint32_t small_sort_group;  /* on NVIDIA */
    uint32_t small_scan;        /* tiles, up to which each adds up the totals of those before it by itself */
    uint32_t lone_scan;         /* tiles that one group scans */
    uint32_t unscanned_tiles;   /* the same for the digits' counts, in a pass of the radix sort on NVIDIA */

    uint32_t folding_groups_per_unit;                 /* in a fused kernel with a reduction */
    uint32_t chains_before_deferring;                 /* in a row, that a product has fed */
    uint32_t most_entries_to_end, longest_row_to_end; /* a product within either may take on a chain; a mean row */
    uint32_t most_ending_groups;                      /* the most of a product that takes on a reduction */

    /* Calls in which a small operand leads. Costs are in entries that a merge visits in the same time. */
    uint32_t lead_overhead, lead_cost; /* of a call, and of each entry that is looked up */
    uint32_t longest_refolded_row;     /* with a longer one, a product leaves out what a delta removes */
    uint32_t short_row_team;           /* work-items that fold one again; a power of two up to 32 */
    uint32_t shortest_spliced_log;     /* changes; a shorter one is uploaded whole */
    uint32_t longest_delta;            /* changes */
    uint32_t most_uncounted_slots;     /* of a merge or a push that takes flags */
    uint32_t counts_in_a_loop, commands_between_counts; /* of flagged objects, in a context */
    uint32_t calls_before_holding_dense;                /* however short the vector is */
    uint32_t dense_widenings;                           /* in a row, from which a matrix is held sparse */
    uint32_t repair_overhead, repair_cost; /* of a product with a delta, and of each entry that it visits again */

    /* The general product */
    uint32_t positions_per_entry; /* a vector is dense unless it has more than this for each of the matrix's entries */
    uint32_t chunk_run, large_value_run;  /* consecutive entries for one work-item; 4 or 8 */
    uint32_t stage_per_lane, layer_stage; /* results that gather in local memory before they are written */
    uint32_t largest_team;                /* without warps: a larger group leaves each chunk to one work-item */
    uint32_t short_stage_row; /* from this mean length, a lane stages one, which leaves more of the cache to x */
    uint32_t scattered_percent, wide_band_percent, uniform_percent; /* of the entries, that miss the cache */
    uint32_t banded_percent;                                        /* of the entries, that are close to the diagonal */
    uint32_t scattered_group, banded_group, wide_band_group;        /* for such matrices, on NVIDIA */
    uint32_t shortest_chunk, longest_chunk;                         /* entries for one team */
    uint32_t longest_chunk_in_one_wave;
    uint32_t chunks_per_unit, banded_chunks_per_unit; /* they shrink until each compute unit has this many */
    uint32_t teams_per_unit;                          /* that keep it busy in other products */

    uint32_t shortest_dense_run, longest_dense_run; /* terms of a dense matrix, for one work-item */

    /* SpMSpV. Costs are in entries that the general product visits in the same time. */
    uint32_t push_overhead, push_cost; /* of a call, and of each term */
    uint32_t products_before_transposing;
    uint32_t longest_padded_row;
    uint32_t chained_padding; /* a row may be padded to so many times the mean */
    uint32_t positions_per_chained_term;
    uint32_t scatters_before_transposing;
    uint32_t longest_short_push, longest_chained_push; /* slots */
    uint32_t most_picked_bytes;                        /* of sums, one for each position of the result */
    uint32_t widest_chained_push;                      /* positions of the result */

    /* The direction-optimising step */
    uint32_t smallest_step;        /* rows and entries; less takes the general product's one launch */
    uint32_t step_terms_per_row;   /* a pull that stops early costs by the rows, however long they are */
    uint32_t longest_searched_row; /* with a share of the entries, by the next */
    uint32_t rows_searched_at_once;
    uint32_t searched_per_folded; /* entries of a row, in the same time */
    uint32_t step_push_cost;      /* it pushes if at most one entry in this many is reached */
    uint32_t positions_per_term;  /* a pass over this many positions costs as much as sorting a term */
    uint32_t piece_lanes;         /* the most work-items that push a piece of a row together; a power of two */

    /* The closure */
    uint32_t lone_items; /* the most work in a step that one group takes alone, going on to the next at once */
    uint32_t closure_group, closure_groups_per_unit; /* the first on NVIDIA */
    uint32_t closure_piece_bits;                     /* a work-item takes up to 2 to this power of a row's edges */
    uint32_t free_visits;                            /* in a step, that cost no time since the device is not full */

    /* The product of two matrices */
    uint32_t most_pushed_rows, most_pushed_terms;     /* of an A whose rows are pushed together, as vectors are */
    uint32_t most_split_columns, most_split_bytes;    /* of a row of the result by split-K */
    uint32_t free_split_sums, split_sums_per_entry;   /* its positions: so many, or so many for each entry of A */
    uint32_t shortest_split_piece, most_split_pieces; /* in entries of A; beyond the most, they grow longer */
    uint32_t pieces_per_band;                         /* of a mean row */
    uint32_t split_buckets;                           /* through which a team finds the terms that share a column */
    uint32_t longest_split_way;                       /* the mean row of B, for each piece of a mean row of A */
    uint32_t longest_unbinned_row;                    /* terms; if no row can have more, all are merged */
    uint32_t most_unbinned_rows;                      /* of a short product, which are all ranked */
    uint32_t binned_rows;                             /* for one group */
    uint32_t longest_merge, longest_scattered_merge;  /* terms for one work-item */
    uint32_t merge_stage;                             /* entries that it makes before they are written */
    uint32_t longest_gather;                          /* terms for one team; at most 256 */
    uint32_t ranking_groups[3], ranked_per_item;      /* multiples of 32, and of 4 */
    uint32_t serial_batch;                            /* terms that a group of one ranks at once; below 2^16 */
    uint32_t swept_term_ps, swept_window_ps;          /* the second for a window of columns that holds any terms */
    uint32_t swept_way_ps;                            /* for each row of B, in each window */
    uint32_t staged_term_ps, staged_way_ps;           /* the same for a sweep that goes by terms */
    uint32_t staged_window_ps, sweeping_group; /* that it takes more for any window; and a power of two from 32 */
    uint32_t merged_terms_per_wave;            /* in the time that the device takes to rank a row in each group */
    uint32_t ranked_term_ps, sorted_term_ps;
    uint32_t sort_overhead_us;                       /* of sorting any rows at all */
    uint32_t row_groups_per_unit;                    /* that work side by side */
    uint32_t fewest_sorted_terms, most_sorted_terms; /* in a batch of expand-sort-compress */
    uint32_t entries_per_term;                       /* that take the room of one term there */
    uint32_t dot_piece;                              /* entries of two very long rows that are intersected apart */
    uint32_t free_dot_pieces, pairs_per_free_entry;  /* a pair of rows that is no longer than this allows is not cut */
    uint32_t shortest_worth_queue;                   /* of the longest pair that there may be */
    uint32_t queued_per_shared;                      /* how many times longer a pair may then be, and not be cut */
    uint32_t pairs_per_queued_entry;                 /* the more pairs there are, the longer one must be to be queued */
    uint32_t pairs_per_shared_entry; /* a longer pair than this allows, beyond a piece, gets a whole group */
    uint32_t queue_groups_per_unit;
    uint32_t spare_dot_pieces;  /* beyond one for each pair */
    uint32_t full_run_bytes;    /* of a full operand's row, for one work-item; a power of two from 8 to 128 */
    uint32_t longest_whole_row; /* of A, for which no part is folded apart */
    uint32_t full_part;         /* entries of a long row that are folded apart */

    /* The forms of a reused matrix */
    uint32_t smallest_survey, surveyed_stretches; /* entries, and how many stretches of them are looked at */
    uint32_t largest_bundle;                      /* entries */
    uint32_t products_before_forms;
    uint32_t products_before_refilling;      /* a form's layout with new values */
    uint32_t least_gain_percent;             /* that the model must expect of a form */
    uint32_t diagonal_depth;                 /* the most diagonals that a work-item loads at once */
    uint32_t one_launch_entries;             /* up to here, no form is taken that may need a second */
    uint32_t slice_lanes, slice_width;       /* work-items for a slice, and pieces for each; both powers of two */
    uint32_t mesh_depth, scattered_depth;    /* steps that a work-item loads at once */
    uint32_t shortest_piece, longest_piece;  /* bounds on the entries of a full piece */
    uint32_t pieces_per_unit;                /* pieces shrink until each compute unit has this many */
    uint32_t run_depth, run_pieces_per_unit; /* the same where runs of columns share an index; the first at least */
    uint32_t least_saved_percent;            /* of the indices, for which they do */

    /* Sliced COO */
    uint32_t block_bytes;                                       /* of sums in local memory */
    uint32_t entries_per_line;                                  /* of x, that a block should have */
    uint32_t fewest_block_pieces;                               /* unless local memory holds fewer */
    uint32_t round_slots;                                       /* a power of two from 128 */
    uint32_t scoo_groups_per_unit, entries_for_more_groups;     /* the second for each unit */
    uint32_t slots_per_stripe, slots_per_turn, slots_per_piece; /* that take as long, for sharing out the rounds */
} Tuning;

const Tuning *tuning_for(bool is_gpu);
