/* A second copy of a matrix that is multiplied again and again, in SELL-C-sigma (Kreutzer and others). Rows are cut
 * into pieces of bounded length, and pieces of like length are stored side by side, step by step, so that neighbouring
 * work-items read neighbouring memory and never need to talk to each other. */
#pragma once

#include "algebra/prelude.h"
#include "ops/spmv/form.h"
#include "ops/spmv/plan.h"

/* kernels/ops/spmv/sell_format.cl describes the buffers. */
enum {
    SLICE_STARTS,
    COLUMN_STARTS,
    PIECE_TARGETS,
    PIECE_LENGTHS,
    SLICED_COLS,
    TILE_WINDOWS,
    SHORT_SPLITS,
    LONG_SPLITS,
    PIECE_BEGINS, /* where the values come from */
    SLICE_BUFFERS
};

typedef struct {
    Shared shared;
    bool has_near, has_far; /* tiles, whose columns take 16 and 32 bits */
    unsigned run;           /* of consecutive columns, that take one index in the slices that allow it */
    uint64_t pieces;        /* with padding */
    uint64_t slots;         /* for values */
    uint64_t splits[2];     /* short ones, and long ones */
    Buffer *buffers[SLICE_BUFFERS];
} Sell;

/* Long pieces leave less to add up afterwards; short ones keep a large device busy on a small matrix. */
static inline uint32_t longest_piece(const Tuning *tuning, uint64_t units, uint64_t entries, unsigned run) {
    uint32_t longest = tuning->longest_piece;
    const uint64_t wanted = units * (run > 1 ? tuning->run_pieces_per_unit : tuning->pieces_per_unit);
    while (longest > tuning->shortest_piece && entries / longest < wanted) longest /= 2;
    return longest - longest % run;
}

/* The cached form of a matrix with 32-bit indices, whose layout is a Sell. It gives GrB_OUT_OF_MEMORY too if the
 * padding makes it too long. */
GrB_Info sell_of(Scope *scope, Store *matrix, const Form **form);

/* Adds what sell_format.cl needs. */
void sell_prelude(Prelude *prelude, const Tuning *tuning);
