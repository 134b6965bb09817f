/* Which kernel makes each row of a product that goes by rows. */
#pragma once

#include "ops/spgemm/bin.h"
#include "ops/spgemm/product.h"

typedef struct {
    uint32_t counts[BINS];
    bool is_ranked[BINS]; /* a bin of merges that is too small for its long rows */
    Buffer *list;         /* the rows, bin by bin, in 32 bits; NULL if one bin has them all */
    uint64_t most_terms;  /* of the whole product */
} Bins;

GrB_Info sort_into_bins(Scope *scope, const MatrixProduct *p, Bins *bins);

static inline uint32_t first_listed(const Bins *bins, Bin bin) {
    uint32_t first = 0;
    for (Bin earlier = 0; earlier < bin; earlier++) first += bins->counts[earlier];
    return first;
}

/* For a kernel that takes the rows of one bin. */
#define BIN_ARGS(bins, bin) BUF((bins)->list), U32(first_listed(bins, bin))

/* A team has a lane for each way, and sorts up to eight terms a lane. */
enum { GATHERING_TEAM = 32, TERM_BITS = 8 };

/* Without warps, a team is a whole group. */
static inline size_t gathering_group(clgb_Context context) {
    return has_warps(context, context->work_group) ? context->work_group : GATHERING_TEAM;
}

typedef struct {
    uint32_t work_group, capacity; /* which is in terms, and 0 if the device has no room */
} BatchSize;

/* For one of the three bins that are ranked. */
BatchSize batch_size(clgb_Context context, Bin bin, GrB_Type sum);
