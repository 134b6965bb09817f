/* The data lines of a Matrix Market file, one block at a time. Blocks are independent of each other. */
#pragma once

#include "io/batch.h"
#include "io/market_header.h"

typedef struct {
    Batch *batch;     /* with the mirrored entries. An array's tuples have no positions yet */
    uint64_t entries; /* lines of data */
    uint64_t lines;   /* all lines; after a failure, those before the bad one */
    /* For a symmetric file: 1 + the line of the first entry below and above the diagonal, or 0. */
    uint64_t first_lower, first_upper;
} ParsedBlock;

/* Parses at most `limit` entries; one more is an error. The message does not yet name the file or the line.
 * The caller frees the batch, on failure too. */
GrB_Info market_parse_block(const MarketHeader *header, GrB_Type type, const Text *block, uint64_t limit,
                            ParsedBlock *parsed);
