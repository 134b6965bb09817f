/* Applies a rule along an alignment. No slot depends on another, so both kernels stream through memory; what limits
 * them is integer arithmetic, which is why each word is unpacked once for its 32 slots.
 * With HAS_DRIVER the alignment walks one pattern, and the operands are looked up. */
#include "primitives/alignment.cl"
#include "primitives/rule.cl"
#include "primitives/selection.cl"

#define INPUT_PARAMETERS                                                                                               \
    IN(Cut) cuts, IN(uint4) words, IN(Index) walked_rows, IN(Index) walked_cols, OPERAND_PARAMETERS(Left, left),       \
        OPERAND_PARAMETERS(Right, right), MASK_PARAMETERS, RULE_PARAMETERS

typedef struct {
    global const Index *walked_rows, *walked_cols;
    Pattern left, right;
    global const Left *left_values;
    global const Right *right_values;
    Index left_step, right_step;
    Mask mask;
} Inputs;

#define INPUTS                                                                                                         \
    ((Inputs){walked_rows, walked_cols, PATTERN(left), PATTERN(right), left_values, right_values, left_step, right_step, MASK})

/* Some of a word's slots, and how many such slots come before the word. */
typedef struct {
    uint bits;
    Index before;
} Counted;

typedef struct __attribute__((aligned(16))) {
    Counted left, right, wanted, row_ends;
} Word;

INLINE bool has(Counted slots, uint slot) { return (slots.bits & 1U << slot % 32) != 0; }
INLINE Index count_before(Counted slots, uint slot) { return slots.before + popcount(slots.bits & bits_below(slot % 32)); }

INLINE Word unpack(Cut cut, uint4 word, Counted wanted) {
    return (Word){{word.x, cut.left + (word.w & 1023)}, {word.y, cut.right + (word.w >> 10 & 1023)}, wanted, {word.z, cut.row + (word.w >> 20)}};
}

INLINE Word word_of(local const Word *unpacked, uint slot) { return slot < TILE ? unpacked[slot / 32] : (Word){0}; }

typedef struct {
    Index row, col;
    Operands operands;
} Visit;

/* Loads what a slot refers to, if it is wanted. The compiler drops the loads that a kernel does not use. */
INLINE Visit visit(Inputs in, Word word, uint slot, bool consult_mask) {
    const bool wanted = has(word.wanted, slot);
    bool has_left = has(word.left, slot), has_right = has(word.right, slot);
    Index left = count_before(word.left, slot), right = count_before(word.right, slot);
    Visit at = {count_before(word.row_ends, slot)};
    if (wanted && has_left) at.col = in.walked_cols[left];
    if (wanted && !has_left) at.col = in.right.cols[right];
    if (HAS_ROWS && wanted) at.row = has_left ? in.walked_rows[left] : in.right.rows[right];
#if HAS_DRIVER
    right = left;
    has_left = wanted && (in.left.layout == LAYOUT_ALIGNED || locate(in.left, at.row, at.col, &left));
    has_right = wanted && (in.right.layout == LAYOUT_ALIGNED || locate(in.right, at.row, at.col, &right));
#endif
    at.operands.has_left = has_left;
    at.operands.has_right = has_right;
    if (wanted && has_left) at.operands.left = in.left_values[left & in.left_step];
    if (wanted && has_right) at.operands.right = in.right_values[right & in.right_step];
    at.operands.admitted = wanted && (!consult_mask || admits(in.mask, at.row, at.col));
    return at;
}

/* Selects the slots that give an entry, where the two patterns alone do not tell. */
KERNEL decide(INPUT_PARAMETERS, OUT(uint2) selection, OUT(Index) counts, global Status *status) {
    local Word unpacked[TILE_WORDS];
    local uint votes[VOTE_WORDS];
    FOR_SHARE (w, TILE_WORDS) {
        const uint4 word = words[GROUP * TILE_WORDS + w];
        unpacked[w] = unpack(cuts[GROUP], word, (Counted){REACH == WHERE_BOTH && !HAS_DRIVER ? word.x & word.y : word.x | word.y});
    }
    clear_votes(votes);
    int failure = 0;
    FOR_BATCHES (first) {
        Operands batch[BATCH];
        bool wanted[BATCH];
        FOR_BATCH (k) {
            const Word word = word_of(unpacked, BATCH_SLOT(first, k));
            wanted[k] = has(word.wanted, BATCH_SLOT(first, k));
            batch[k] = visit(INPUTS, word, BATCH_SLOT(first, k), MASKED).operands;
        }
        FOR_BATCH (k) {
            int code = wanted[k] && is_candidate(THE_RULE, batch[k].has_left, batch[k].has_right, batch[k].admitted);
#if RULE == RULE_MAP2
            Result unused;
            if (code) code = evaluate(THE_RULE, batch[k], 0, &unused);
            failure = min(failure, code);
#endif
            if (BATCH_SLOT(first, k) < TILE) vote(votes, BATCH_SLOT(first, k), code > 0);
        }
    }
    if (failure) atomic_min(&status->failure, failure);
    publish_votes(votes, selection, counts);
}

/* Writes the selected slots. Unless `scanned`, `bases` holds each tile's count, and the total is reported here. */
KERNEL fill(INPUT_PARAMETERS, IN(uint2) selection, IN(Index) bases, global Status *status, uint scanned,
            OUT(Index) rows, OUT(Index) cols, OUT(Result) values, Index last_value) {
    local Word unpacked[TILE_WORDS];
    FOR_SHARE (w, TILE_WORDS) {
        const uint2 chosen = selection[GROUP * TILE_WORDS + w];
        const uint4 word = words[GROUP * TILE_WORDS + w];
        const Cut cut = cuts[GROUP];
        Index base = scanned ? bases[GROUP] : 0;
        for (uint tile = 0; !scanned && tile < GROUP; tile++) base += bases[tile];
        if (!scanned && w == 0 && GROUP + 1 == get_num_groups(0)) status->total = base + bases[GROUP];
        if (HAS_OFFSETS && w == 0 && GROUP == 0) rows[0] = 0;
        unpacked[w] = unpack(cut, word, (Counted){chosen.x, base + chosen.y});
    }
    SYNC();
    FOR_BATCHES (first) {
        Visit batch[BATCH];
        Index place[BATCH];
        bool wanted[BATCH];
        FOR_BATCH (k) {
            const uint slot = BATCH_SLOT(first, k);
            const Word word = word_of(unpacked, slot);
            wanted[k] = has(word.wanted, slot);
            place[k] = count_before(word.wanted, slot);
            batch[k] = visit(INPUTS, word, slot, MASKED && RULE == RULE_WRITE);
            if (HAS_OFFSETS && has(word.row_ends, slot)) rows[batch[k].row + 1] = place[k];
        }
        FOR_BATCH (k) {
            if (!wanted[k]) continue;
            cols[place[k]] = batch[k].col;
            if (HAS_ROWS) rows[place[k]] = batch[k].row;
            Result result;
            if (place[k] <= last_value && evaluate(THE_RULE, batch[k].operands, place[k], &result) > 0) values[place[k]] = result;
        }
    }
}
