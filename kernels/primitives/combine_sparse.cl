/* Applies a rule along an alignment. No slot depends on another, so both kernels stream through memory.
 * With HAS_DRIVER the alignment walks one pattern, and the operands are looked up. */
#include "primitives/alignment.cl"
#include "primitives/rule.cl"
#include "primitives/selection.cl"

#define INPUT_PARAMETERS                                                                                               \
    uint layout, IN(Cut) cuts, IN(uint4) words, IN(Index) walked_rows, IN(Index) walked_cols,                          \
        OPERAND_PARAMETERS(Left, left), OPERAND_PARAMETERS(Right, right), MASK_PARAMETERS, RULE_PARAMETERS

typedef struct {
    uint layout;
    global const Index *walked_rows, *walked_cols;
    Pattern left, right;
    global const Left *left_values;
    global const Right *right_values;
    Index left_step, right_step;
    Mask mask;
} Inputs;

#define INPUTS                                                                                                         \
    ((Inputs){layout, walked_rows, walked_cols, PATTERN(left), PATTERN(right), left_values, right_values, left_step,   \
              right_step, MASK})

typedef struct {
    Index row, col;
    Operands operands;
} Visit;

/* Loads what a slot with an entry refers to. The compiler drops the loads that a kernel does not use. */
INLINE Visit visit(Inputs in, Slot slot, bool consult_mask) {
    Visit at = {0};
    const Index p = slot.has_left ? slot.left : slot.right;
    at.col = (slot.has_left ? in.walked_cols : in.right.cols)[p];
    at.row = in.layout == LAYOUT_COO ? (slot.has_left ? in.walked_rows : in.right.rows)[p] : slot.row;
#if HAS_DRIVER
    slot.right = p;
    slot.has_left = in.left.layout == LAYOUT_ALIGNED || locate(in.left, at.row, at.col, &slot.left);
    slot.has_right = in.right.layout == LAYOUT_ALIGNED || locate(in.right, at.row, at.col, &slot.right);
#endif
    at.operands.has_left = slot.has_left;
    at.operands.has_right = slot.has_right;
    if (slot.has_left) at.operands.left = in.left_values[slot.left & in.left_step];
    if (slot.has_right) at.operands.right = in.right_values[slot.right & in.right_step];
    at.operands.admitted = !consult_mask || admits(in.mask, at.row, at.col);
    return at;
}

/* Selects the slots that give an entry, where the two patterns alone do not tell. */
KERNEL decide(INPUT_PARAMETERS, OUT(uint2) selection, OUT(Index) counts, global Status *status) {
    local uint votes[TILE_WORDS];
    clear_votes(votes);
    const Cut cut = cuts[GROUP];
    for (uint first = ITEM; first < TILE; first += BATCH * GROUP_SIZE) {
        Operands batch[BATCH];
        bool wanted[BATCH];
        UNROLL for (uint k = 0; k < BATCH; k++) {
            const uint number = min(first + k * GROUP_SIZE, (uint)TILE - 1);
            const Slot slot = slot_at(cut, words[GROUP * TILE_WORDS + number / 32], number);
            wanted[k] = HAS_DRIVER || REACH != WHERE_BOTH ? slot.has_left || slot.has_right : slot.has_left && slot.has_right;
            if (wanted[k]) batch[k] = visit(INPUTS, slot, MASKED).operands;
        }
        UNROLL for (uint k = 0; k < BATCH; k++) {
            if (first + k * GROUP_SIZE >= TILE) continue;
            int code = wanted[k] && is_candidate(THE_RULE, batch[k].has_left, batch[k].has_right, batch[k].admitted);
#if RULE == RULE_MAP2
            Result unused;
            if (code) code = evaluate(THE_RULE, batch[k], 0, &unused);
            if (code < 0) atomic_min(&status->failure, code);
#endif
            vote(votes, first + k * GROUP_SIZE, code > 0);
        }
    }
    publish_votes(votes, selection, counts);
}

/* Writes the selected slots. Unless `scanned`, `bases` holds each tile's count, and the total is reported here. */
KERNEL fill(INPUT_PARAMETERS, IN(uint2) selection, IN(Index) bases, global Status *status, uint scanned,
            OUT(Index) rows, OUT(Index) cols, OUT(Result) values, Index last_value) {
    const Cut cut = cuts[GROUP];
    Index base = scanned ? bases[GROUP] : 0;
    if (!scanned) {
        for (uint tile = 0; tile < GROUP; tile++) base += bases[tile];
        if (ITEM == 0 && GROUP + 1 == get_num_groups(0)) status->total = base + bases[GROUP];
    }
    if (layout == LAYOUT_CSR && ITEM == 0 && GROUP == 0) rows[0] = 0;

    for (uint first = ITEM; first < TILE; first += BATCH * GROUP_SIZE) {
        uint4 aligned[BATCH];
        uint2 chosen[BATCH];
        UNROLL for (uint k = 0; k < BATCH; k++) {
            const uint number = first + k * GROUP_SIZE;
            aligned[k] = number < TILE ? words[GROUP * TILE_WORDS + number / 32] : (uint4)0;
            chosen[k] = number < TILE ? selection[GROUP * TILE_WORDS + number / 32] : (uint2)0;
        }
        Visit batch[BATCH];
        UNROLL for (uint k = 0; k < BATCH; k++) {
            const uint number = first + k * GROUP_SIZE;
            const Slot slot = slot_at(cut, aligned[k], number);
            if (is_selected(chosen[k], number)) batch[k] = visit(INPUTS, slot, MASKED && RULE == RULE_WRITE);
            if (slot.ends_row) rows[slot.row + 1] = base + rank_in_tile(chosen[k], number);
        }
        UNROLL for (uint k = 0; k < BATCH; k++) {
            const uint number = first + k * GROUP_SIZE;
            if (!is_selected(chosen[k], number)) continue;
            const Index p = base + rank_in_tile(chosen[k], number);
            cols[p] = batch[k].col;
            if (layout == LAYOUT_COO) rows[p] = batch[k].row;
            Result result;
            if (p <= last_value && evaluate(THE_RULE, batch[k].operands, p, &result) > 0) values[p] = result;
        }
    }
}
