/* A second copy of a matrix whose reads of x are scattered, in sliced COO (Dang and Schmidt). The sums of a block of
 * rows stay in local memory, and its entries are sorted by column, so that neighbouring work-items read the same cache
 * lines of x. Entries that meet in one sum take turns, in place of atomics, so the result repeats bit for bit. A long
 * row is dealt out to several sums, its pieces, which bounds the turns and changes the order of its terms. */
#pragma once

#include "ops/spmv/form.h"
#include "ops/spmv/plan.h"

/* kernels/ops/spmv/scoo_format.h describes the first five, and scoo_product.cl the schedule. */
enum {
    ROW_FIRSTS, /* each row's first piece, and an end */
    BLOCK_STARTS,
    ROUNDS,
    CODES,
    PLACES,
    SOURCES, /* each slot's entry */
    SCHEDULE,
    BLOCK_JOBS, /* each block's first job, and an end */
    SCOO_BUFFERS
};

typedef struct {
    Shared shared;
    uint64_t pieces, block_pieces, slots;
    uint64_t groups, jobs;
    unsigned stripe_bits, turn_bits;
    SpmvPlan *plan; /* of a matrix whose entries are the pieces */
    Buffer *buffers[SCOO_BUFFERS];
} Scoo;

enum { CACHE_LINE = 128, MOST_TURN_BITS = 7 };
/* A code has room for this many columns beside the turns of a piece that is long enough to pay. */
enum { MOST_SCOO_COLUMNS = 1 << 28 };

/* A layout serves sums of up to 4, 8 or 16 bytes. */
static inline unsigned sum_class(size_t sum_size) { return (unsigned)((sum_size > 4) + (sum_size > 8)); }

/* The most pieces of a block, in whole words of row ends. Compilers keep a few bytes of local memory for themselves. */
static inline uint64_t most_block_pieces(clgb_Context context, size_t sum_size) {
    enum { RESERVED = 64 };
    const uint64_t room = smaller(context->tuning->block_bytes, context->info->local_memory_bytes - RESERVED);
    return room / (4U << sum_class(sum_size)) / 32 * 32;
}

/* Each group leaves a layer, so a small matrix takes just one for each compute unit. */
static inline uint64_t scoo_groups(const Tuning *tuning, uint64_t units, uint64_t entries) {
    return units * (entries / units < tuning->entries_for_more_groups ? 1 : tuning->scoo_groups_per_unit);
}

/* The pieces that a block should have. More of them share more lines of x, and leave more partial sums. */
uint64_t block_pieces_for(const Tuning *tuning, uint64_t most, uint64_t pieces, uint64_t entries, uint64_t x_bytes);

/* The cached form of a matrix with 32-bit indices, whose layout is a Scoo. It gives GrB_OUT_OF_MEMORY too if the
 * padding makes it too long. */
GrB_Info scoo_of(Scope *scope, Store *matrix, size_t sum_size, const Form **form);
