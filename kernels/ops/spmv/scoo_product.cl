/* The sums of the pieces of A * x for a full x, from the sliced COO form. A group takes some jobs, each of which is a
 * run of rounds in one block, and leaves a layer: a partial sum for every piece of the block. While it folds a round,
 * it reads the values for the next, and the indices for the one after.
 *
 * The prelude defines ROUND, MOST_PIECES of a block, A_IS_ISO and X_IS_ISO; and these:
 *   BUILT_IN    the multiplication may see values that the product never asks for
 *   OVERWRITES  the addition is or or and, so a term that is not the identity is the sum, and takes no turn */
#include "ops/spmv/holes.cl"
#include "ops/spmv/scoo_format.h"
#define STREAMING 1
#include "runtime/memory.cl"

#define SHARE (ROUND / FIXED_GROUP_SIZE)
#define FOR_SLOTS(k) UNROLL for (uint k = 0; k < SHARE; k++)
#define NEVER UINT_MAX

DEFINE_RUN_LOADER(load_codes, uint, SCOO_RUN)
DEFINE_RUN_LOADER(load_places, ushort, SCOO_RUN)
DEFINE_RUN_LOADER(load_values, AValue, SCOO_RUN)

typedef struct {
    global const uint *codes;
    global const ushort *places;
    global const AValue *a;
    global const Round *rounds;
    global const XValue *x;
    uint turn_bits;
    Holes holes;
} Inputs;

/* A work-item's slots of a round. */
typedef struct {
    uint codes[SHARE];
    ushort places[SHARE];
    uint hole_words[SHARE / SCOO_RUN]; /* as they come, so that nothing waits for them yet */
} Indices;

/* Registers are few, so a key has the turn above the place. */
typedef struct {
    uint keys[SHARE], turns;
    AValue a[SHARE];
    XValue x[SHARE];
} Operands;

#define FOR_RUNS(k) UNROLL for (uint k = 0; k < SHARE; k += SCOO_RUN)

INLINE uint slot_of(uint round, uint k) { return round * ROUND + k * GROUP_SIZE + ITEM * SCOO_RUN; }

INLINE void load_indices(Inputs in, uint round, Indices *indices) {
    FOR_RUNS (k) {
        load_codes(indices->codes + k, in.codes + slot_of(round, k));
        load_places(indices->places + k, in.places + slot_of(round, k));
        indices->hole_words[k / SCOO_RUN] = word_of_holes(in.holes, slot_of(round, k));
    }
}

INLINE void load_operands(Inputs in, uint round, const Indices *indices, Operands *operands) {
    FOR_RUNS (k)
        if (!A_IS_ISO) load_values(operands->a + k, in.a + slot_of(round, k));
    FOR_SLOTS (k) {
        const uint bit = slot_of(0, k - k % SCOO_RUN) % 32 + k % SCOO_RUN;
        const bool has_term = indices->places[k] != NO_PLACE && !(indices->hole_words[k / SCOO_RUN] >> bit & 1);
        operands->x[k] = in.x[X_IS_ISO ? 0 : indices->codes[k] >> in.turn_bits];
        operands->keys[k] =
            has_term ? (indices->codes[k] & bits_below(in.turn_bits)) << 16 | indices->places[k] : NEVER;
    }
    operands->turns = in.rounds[round].turns;
}

INLINE void fold_rounds(Inputs in, uint first, uint end, local TValue *sums) {
    Indices indices;
    Operands next;
    load_indices(in, first, &indices);
    load_operands(in, first, &indices, &next);
    load_indices(in, min(first + 1, end - 1), &indices);
    SYNC();
    for (uint round = first; round < end; round++) {
        TValue terms[SHARE];
        uint keys[SHARE];
        const uint turns = next.turns;
        FOR_SLOTS (k) {
            keys[k] = next.keys[k];
            if (BUILT_IN || keys[k] != NEVER) terms[k] = term(A_IS_ISO ? in.a[0] : next.a[k], next.x[k], 0, 0, 0, 0);
        }
        load_operands(in, min(round + 1, end - 1), &indices, &next);
        load_indices(in, min(round + 2, end - 1), &indices);
#if OVERWRITES
        FOR_SLOTS (k)
            if (keys[k] != NEVER && !terms[k] == in.holes.identity) sums[(ushort)keys[k]] = !in.holes.identity;
#else
        _Pragma("unroll 1") for (uint turn = 0; turn < turns; turn++) {
            TValue before[SHARE];
            FOR_SLOTS (k)
                if (keys[k] >> 16 == turn) before[k] = sums[(ushort)keys[k]];
            FOR_SLOTS (k)
                if (keys[k] >> 16 == turn) sums[(ushort)keys[k]] = add(before[k], terms[k], (Site){0});
            SYNC();
        }
#endif
    }
    if (OVERWRITES) SYNC();
}

/* `schedule` has each group's first job and an end, and after those each job's first round and an end. */
KERNEL multiply_rounds(uint block_pieces, uint turn_bits, IN(uint) schedule, IN(Round) rounds, IN(uint) codes,
                       IN(ushort) places, IN(AValue) a_values, IN(XValue) x_values, OUT(TValue) layers,
                       HOLES_PARAMETERS) {
    local TValue sums[MOST_PIECES];
    const Inputs in = {codes, places, a_values, rounds, x_values, turn_bits, HOLES};
    global const uint *job_rounds = schedule + get_num_groups(0) + 1;
    for (uint job = schedule[GROUP]; job < schedule[GROUP + 1]; job++) {
        FOR_SHARE (piece, block_pieces) sums[piece] = in.holes.identity;
        fold_rounds(in, job_rounds[job], job_rounds[job + 1], sums);
        FOR_SHARE (piece, block_pieces) layers[(size_t)job * block_pieces + piece] = sums[piece];
    }
}
