#include "runtime/tuning.h"

/* The same on every kind of device. */
// clang-format off
#define COMMON_TUNING \
    .positions_per_entry = 16,        /* a pass over that many costs about as much as a search */ \
    .lead_cost = 32,                  /* the steps of a search, each a scattered read */ \
    .longest_delta = 1 << 14,         /* the host copies it for each product, while the device makes that */ \
    .calls_before_holding_dense = 8,  /* making a bitmap and listing it again are about three */ \
    .counts_in_a_loop = 8,            /* a program with fewer is no loop, and would only compile more */ \
    .commands_between_counts = 256,   /* with more, a count is too small a part to be worth a program */ \
    .dense_widenings = 4,             /* fewer may be a one-off, and its products are quicker dense */ \
    .repair_cost = 2,                 /* an entry's row is found by itself, and its column searched for */ \
    .products_before_refilling = 4,   /* that moves the bytes of two or three */ \
    .shortest_dense_run = 32,         /* its partial sums are then a small part of what is read */ \
    .longest_dense_run = 256,         /* the part of x that it reads stays in the cache for the next rows */ \
    .folding_groups_per_unit = 8,     /* enough to fill it, and few for the last to add up */ \
    .chains_before_deferring = 24,    /* by then it has its form, and a short loop is spared a long compilation */ \
    .most_entries_to_end = 1 << 22,   /* a product of more takes longer than a few launches */ \
    .longest_row_to_end = 8,          /* with longer rows, a pass over the result is too small a part */ \
    .most_ending_groups = 512,        /* each posts a sum; with 900, a kernel of its own is quicker */ \
    .lone_scan = 4,                   /* they take about as long as a launch */ \
    .few_tuples = 512,                /* sorting them takes as long as the launch and read that would inspect them */ \
    .small_filter = 1 << 16,          /* a work-item then counts the earlier flags in 32 loads */ \
    .scatters_before_transposing = 2, /* a matrix that meets more is likely to meet many */ \
    .longest_short_push = 1 << 15,    /* one group may have to list it all */ \
    .widest_chained_push = 1 << 26,   /* its bitmap then takes 8 MB */ \
    .positions_per_chained_term = 8,  /* a step loses at 15, and wins at 4 */ \
    .chained_padding = 4,             /* an empty slot costs about a quarter of a term */ \
    .longest_padded_row = 32,         /* the padding is then a small part of a launch */ \
    .smallest_step = 1 << 17,         /* a step is three launches */ \
    .step_terms_per_row = 2,          /* a pull that stops early reads about that many */ \
    .longest_searched_row = 32768,    /* one group searches it in the time of a few launches */ \
    .rows_searched_at_once = 512,     /* about the groups that a large device holds */ \
    .searched_per_folded = 4,         /* a search loads that many more at once, and no values */ \
    .longest_whole_row = 64,          /* up to here, a second launch costs more than the imbalance */ \
    .one_launch_entries = 1 << 21,    /* a second outweighs any gain */ \
    .smallest_survey = 1 << 20,       /* below it, every form takes the time of its launch */ \
    .surveyed_stretches = 256,        /* a share is then known to 3 in 100 */ \
    .shortest_piece = 16,             /* a piece's own bytes are then under 5% */ \
    .longest_piece = 128,             /* its length fits in a byte */ \
    .run_depth = 6,                   /* with 3, a large matrix is 7% slower; 9 gains nothing in FP32 */ \
    .least_saved_percent = 20,        /* less is not worth a second loop in the kernel */ \
    .banded_percent = 70,             /* crawls and circuits have 73% to 81%, and R-MAT under 50% */ \
    .wide_band_percent = 45,          /* its part of x is then over a third of the cache */ \
    .uniform_percent = 90,            /* there is then nothing for a group to share */ \
    .short_stage_row = 8,             /* a round then mostly ends no more rows than it has lanes */ \
    .entries_per_line = 4,            /* more save no time */ \
    .slots_per_stripe = 2,            /* 1 is up to 4% slower */ \
    .slots_per_piece = 1,             /* it is cleared, and written out */ \
    .longest_refolded_row = 256,      /* a long delta's rows are then under a tenth of a large matrix */ \
    .least_gain_percent = 3,          /* the model was fitted with this margin */ \
    .diagonal_depth = 5,              /* a five-point stencil in one round */ \
    .scattered_percent = 25,          /* meshes miss at most 15%, and graphs over 35% */ \
    .longest_unbinned_row = 32,       /* choosing bins would cost more than the product */ \
    .most_unbinned_rows = 1024,       /* a large GPU ranks them in one wave */ \
    .most_pushed_rows = 32,           /* by the costs of ranking and sorting, they break even at about 150 */ \
    .most_split_columns = 2048,       /* it is then still a quarter quicker than a sweep */ \
    .most_split_bytes = 16 << 10,     /* two teams then fit in a group */ \
    .free_split_sums = 1 << 20,       /* a pass over them takes about as long as a launch */ \
    .split_sums_per_entry = 4,        /* a third of what sorting the terms would take */ \
    .most_split_pieces = 1 << 15,     /* with far fewer, a wave of them wants more of B than the cache holds */ \
    .pieces_per_band = 2,             /* 4 is up to a quarter slower on wide results */ \
    .split_buckets = 256,             /* more take the local memory of other teams */ \
    .longest_split_way = 128,         /* four rounds of a team take as long as a group's way */ \
    .longest_merge = 1024,            /* takes in a 27-point stencil */ \
    .longest_scattered_merge = 24,    /* more keep a team of 32 busy */ \
    .longest_gather = 256,            /* a term's number fits in a byte */ \
    .ranking_groups = {32, 128, 256}, /* so that a row fills much of its group */ \
    .sweeping_group = 256,            /* its stage then fits in 32 KB beside the window */ \
    .merged_terms_per_wave = 50,      /* a merge takes 0.6 us a term, and a wave of ranked rows 30 */ \
    .ranked_per_item = 8,             /* the largest group's batch then fits in 48 KB */ \
    .serial_batch = 4096,             /* stays in a core's own caches */ \
    .fewest_sorted_terms = 1 << 22,   /* smaller batches are mostly launches */ \
    .most_sorted_terms = 1 << 28,     /* keeps the indices narrow */ \
    .entries_per_term = 8,            /* with the sort's two copies of keys and values */ \
    .free_dot_pieces = 32,            /* what a warp takes in one round */ \
    .pairs_per_free_entry = 256,      /* the other pairs then take longer than it does */ \
    .pairs_per_queued_entry = 2048,   /* at 16384 a power-law matrix is a fifth slower */ \
    .pairs_per_shared_entry = 8192,   /* from 2048 to 65536 it makes no difference */ \
    .spare_dot_pieces = 1 << 20       /* bounds the scratch at a few megabytes */
// clang-format on

/* Fitted on an NVIDIA H100 to the four methods over configs/tuning.txt, for the least time lost by wrong choices. */
#define GPU_PULL_COSTS                                                                                                 \
    {                                                                                                                  \
        .launch = 4.9e6, .streamed_byte = 0.286, .miss = 9.07, .recalled_bytes = 262e3, .segmented_recall = 3.88,      \
        .sell_recall = 3.37, .scanned_byte = 0.231, .diagonal_byte = 0.142, .diagonal_step = 172e3, .far_entry = 0.43, \
        .sell_row = 2.96, .split_launch = 2.57e6, .split_piece = 541, .read_line = 8.41, .layer_launch = 0.6e6,        \
        .layer_byte = 0.7, .turn_taken = 1.8, .skew_doubled = 0.9e6                                                    \
    }

/* Swept on an NVIDIA H100 and H200 over the benchmark suites. */
static const Tuning gpu = {
    COMMON_TUNING,
    .work_group = 128,                    /* at 256, half of a group idles while a tile is merged */
    .batch = 4,                           /* 2 is slower on full vectors, and 8 no faster */
    .small_merge_group = 1024,            /* a work-item for each slot of a tile */
    .most_spread_items = 1 << 20,         /* their tiles would fill half of it */
    .small_sort = 1 << 16,                /* still 0.6 of the radix sort's time, and slower at twice the keys */
    .small_sort_group = 512,              /* a work-item for each pair of a tile; a tenth quicker than 128 */
    .sorted_bytes_per_item = 128,         /* all that fits; half as much is up to 15% slower */
    .portable_sorted_bytes_per_item = 80, /* all that fits in 32 KB */
    .middling_sort = 1 << 22,             /* up to there, half a tile is quicker by as much as a quarter */
    .middling_bytes_per_item = 64,        /* the least that the kernel takes */
    .searching_tiles = 32,                /* with more, the searches' waits add up to more than a launch */
    .small_scan = 1024,                   /* eight loads for each work-item */
    .unscanned_tiles = 64,                /* each tile then reads 64 KB of counts, from the cache */
    .cache_kilobytes = 24 << 10,          /* half of the last level, which is in two parts */
    .cached_read_ps = 15,                 /* these four are fitted to both transposes over configs/tuning.txt */
    .uncached_read_ps = 24,
    .sort_pass_ps = 14,
    .sort_pass_overhead_us = 25,
    .pull = GPU_PULL_COSTS,
    .lead_overhead = 1 << 19,        /* a merge of that many takes as long as a few launches and a read */
    .most_uncounted_slots = 1 << 15, /* a merge of that many is still one launch, and a push two */
    .repair_overhead = 1 << 19,      /* the same */
    .shortest_spliced_log = 2048,    /* uploading it takes as long as a launch */
    .short_row_team = 8,             /* a stencil's row in one batch */
    .lone_items = 2048,              /* two rounds of its group take about as long as a launch */
    .closure_group = 1024,
    .closure_groups_per_unit = 2, /* which fill it */
    .closure_piece_bits = 3,      /* each is a wait for memory */
    .free_visits = 4096,
    .chunk_run = 8,
    .stage_per_lane = 2,
    .layer_stage = 8, /* nearly every piece ends a row */
    .large_value_run = 4,
    .scattered_group = 256,
    .banded_group = 512,     /* two then share a unit's cache */
    .wide_band_group = 1024, /* and this has it alone */
    .largest_team = 128,
    .shortest_chunk = 256,             /* one round of a warp */
    .longest_chunk = 1024,             /* longer ones gain nothing */
    .teams_per_unit = 48,              /* more than a unit holds */
    .chunks_per_unit = 40,             /* what its registers hold */
    .banded_chunks_per_unit = 32,      /* and those of larger groups */
    .longest_chunk_in_one_wave = 2048, /* with more entries, the last wave is a small part */
    .longest_chained_push = 1 << 21,   /* its tables then stay in the cache */
    .most_picked_bytes = 1 << 26,      /* clearing them takes about as long as the first push */
    .push_overhead = 1 << 22,          /* with the next, crosses over where the frontier suite does */
    .push_cost = 16,                   /* a term takes about 85 ps, and a pulled entry 5 to 8 */
    .products_before_transposing = 16, /* it costs about that many */
    .step_push_cost = 8,               /* the directions take the same time at 1 in 7 to 1 in 25 */
    .positions_per_term = 256,         /* a search of 16 M positions costs as much as sorting 64 K terms */
    .piece_lanes = 32,                 /* a warp */
    .most_pushed_terms = 1 << 22,      /* as in the smallest batch of expand-sort-compress */
    .shortest_split_piece = 64,        /* two rounds of a team; 32 is up to a fifth slower */
    .binned_rows = 128,                /* one for each work-item */
    .swept_term_ps = 15,               /* these eight are from traces of each kernel over configs/tuning.txt */
    .swept_way_ps = 700,
    .swept_window_ps = 5000,
    .staged_term_ps = 18,
    .staged_way_ps = 40,
    .staged_window_ps = 3000,
    .ranked_term_ps = 35,
    .sorted_term_ps = 200,
    .sort_overhead_us = 900,     /* at 300 small matrices with hubs take half as long again */
    .row_groups_per_unit = 8,    /* about as many as local memory allows */
    .merge_stage = 8,            /* a longer stage takes the local memory of other warps */
    .dot_piece = 256,            /* a warp takes 32 of them in turn */
    .shortest_worth_queue = 512, /* a warp takes it in about the time of the second launch */
    .queued_per_shared = 4,      /* at 16, a hub takes its group three times as long as its pieces take */
    .queue_groups_per_unit = 2,  /* which fill it */
    .full_run_bytes = 32,        /* two of the widest loads; a quarter faster than one on meshes */
    .full_part = 32,             /* at 64 a power-law matrix is a tenth slower; 16 is no faster */
    .products_before_forms = 16, /* slicing costs 9 to 13 products, and saves up to a third of each */
    .largest_bundle = 1 << 19,   /* with more, the device takes longer than the launch */
    .slice_lanes = 32,
    .slice_width = 2,     /* 4 is no faster on meshes, and leaves a small matrix too few work-items */
    .mesh_depth = 2,      /* rows are short, and x is in cache */
    .scattered_depth = 4, /* each read of x is a long wait */
    .pieces_per_unit = 2048,
    .run_pieces_per_unit = 1024,        /* each has more loads under way */
    .block_bytes = 48 << 10,            /* all that OpenCL offers on NVIDIA */
    .fewest_block_pieces = 4096,        /* in fewer, more entries meet, and take turns */
    .round_slots = 2048,                /* one vector load for each work-item of its group */
    .scoo_groups_per_unit = 2,          /* one loads while the other waits at a barrier */
    .entries_for_more_groups = 1 << 16, /* a layer is then a small part of what a group moves */
    .slots_per_turn = 100,              /* a turn is a barrier */
};

/* Chosen by reasoning, and checked on PoCL over configs/laptop. Only a context with larger groups makes slices. */
static const Tuning cpu = {
    COMMON_TUNING,
    .work_group = 1,           /* a core walks its tile in order, and barriers cost nothing */
    .batch = 1,                /* a core overlaps loads by itself */
    .small_sort = 1 << 15,     /* two tiles: more keys are worth sharing between cores */
    .most_spread_items = 2048, /* for a context that imitates a GPU */
    .searching_tiles = 32,
    .small_scan = 128,
    .cache_kilobytes = 2 << 10,
    .cached_read_ps = 2000,
    .uncached_read_ps = 8000,
    .sort_pass_ps = 4000,
    .sort_pass_overhead_us = 200,
    .lead_overhead = 1 << 16,
    .most_uncounted_slots = 1 << 13, /* merging them takes as long as a wait */
    .repair_overhead = 1 << 14,
    .shortest_spliced_log = UINT32_MAX, /* an upload is a copy */
    .short_row_team = 8,
    .lone_items = 1 << 14, /* alone, a core needs no atomics */
    .closure_groups_per_unit = 8,
    .closure_piece_bits = 10,
    .free_visits = 16,
    .pull = GPU_PULL_COSTS, /* only their ratios matter, and only to a context that imitates a GPU */
    .shortest_chunk = 1024,
    .longest_chunk = 8192,
    .teams_per_unit = 64,
    .chunks_per_unit = 64,
    .banded_chunks_per_unit = 64,
    .longest_chunk_in_one_wave = 8192,
    .longest_chained_push = 1 << 16, /* more are worth sharing between cores */
    .most_picked_bytes = 1 << 22,
    .push_overhead = 1 << 17, /* on PoCL, a call takes about 0.2 ms, a term 16 to 25 ns, and a pulled entry 2 ns */
    .push_cost = 12,
    .products_before_transposing = 16,
    .step_push_cost = 16,
    .positions_per_term = 32, /* a sorted term takes about 20 ns */
    .piece_lanes = 1,
    .most_pushed_terms = 1 << 15, /* one launch sorts them */
    .shortest_split_piece = 1024,
    .binned_rows = 1024,
    .swept_term_ps = 8000,
    .swept_way_ps = 20000,
    .swept_window_ps = 4000000,
    .staged_term_ps = 12000, /* for a context that imitates a GPU */
    .staged_way_ps = 1000,
    .staged_window_ps = 4000000,
    .ranked_term_ps = 20000,
    .sorted_term_ps = 100000,
    .sort_overhead_us = 10000,
    .row_groups_per_unit = 1,
    .dot_piece = 4096,     /* finding its ends takes two searches */
    .full_run_bytes = 128, /* two cache lines, which fit in vector registers */
    .full_part = 1024,     /* a core is not held up by its neighbours */
    .products_before_forms = 16,
    .slice_lanes = 1, /* each piece is then contiguous */
    .slice_width = 1,
    .mesh_depth = 1,
    .scattered_depth = 1,
    .pieces_per_unit = 64,
    .run_pieces_per_unit = 64,
    .block_bytes = 32 << 10,    /* a first-level cache */
    .fewest_block_pieces = 128, /* these four are for a context that imitates a GPU */
    .round_slots = 256,
    .scoo_groups_per_unit = 2,
    .slots_per_turn = 64,
};

const Tuning *tuning_for(bool is_gpu) { return is_gpu ? &gpu : &cpu; }
