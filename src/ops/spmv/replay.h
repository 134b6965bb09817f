/* A small product is mostly the host's work of choosing and describing its kernel. Where that is one launch, the matrix
 * keeps it, and the next product of its kind only puts in x and the result. */
#pragma once

#include "ops/spmv/choice.h"
#include "ops/write.h"
#include "primitives/product_step.h"

/* Products with one key take the same launch. */
typedef struct {
    uint64_t operators; /* with the types */
    clgb_Method asked;
    Reuse reuse;
} ReplayKey;

typedef struct Replay Replay;

/* Whether the key says all that bears on the launch. */
bool has_replay_key(const Target *target, Semiring semiring, const Entries *x);

typedef enum { REPLAYED, WORTH_RECORDING, KEPT_FOR_ANOTHER } ReplayOutcome;

/* Writes the product to the output, if the matrix has a launch for this key. */
GrB_Info replay_product(Scope *scope, Container *output, Store *matrix, bool transposed, const Entries *x,
                        ReplayKey key, ReplayOutcome *outcome);

/* One with no launch yet, held by the scope. */
GrB_Info replay_new(Scope *scope, ReplayKey key, Replay **replay);
/* Takes a launch that makes a whole product, from the values `x`. */
void replay_record(Replay *replay, const ProductEnd *end, const Buffer *x);
/* Gives it to the matrix, if it has a launch. That made `result`. */
void replay_keep(const Scope *scope, Replay *replay, Store *matrix, bool transposed, const Entries *result);
