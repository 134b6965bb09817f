/* Applies a rule at every position of a vector. Positions line up by themselves, so nothing is merged. */
#include "primitives/rule.cl"

#define FLAG_ABSENT 1

/* Returns as a map2 function does. */
INLINE int write_position(Rule rule, Operands in, Index p, global uchar *present, global Result *values) {
    Result result;
    const int code = is_candidate(rule, in.has_left, in.has_right, in.admitted) ? evaluate(rule, in, p, &result) : 0;
    if (code > 0) values[p] = result;
    if (present) present[p] = code > 0;
    return code;
}

KERNEL combine(Index count, OPERAND_PARAMETERS(Left, left), OPERAND_PARAMETERS(Right, right), MASK_PARAMETERS,
               RULE_PARAMETERS, OUT(uchar) present, OUT(Result) values) {
    const Index tile = GROUP_FROM_END * TILE;
    uint flags = 0;
    const bool both_full = left_layout == LAYOUT_FULL && left_step && right_layout == LAYOUT_FULL && right_step;
    if (GROUP_SIZE == 1 && !MASKED && both_full) { /* a loop that a CPU's compiler can vectorise */
        int failure = 0;
        for (size_t p = tile, end = min(tile + TILE, count); p < end; p++) {
            const Operands in = {left_values[p], right_values[p], true, true, true, (Index)p};
            const int code = write_position(THE_RULE, in, (Index)p, present, values);
            flags |= code == 0 ? FLAG_ABSENT : 0;
            failure = min(failure, code);
        }
        report_failure(status, 0, failure);
    } else {
        FOR_BATCHES (first) {
            Operands batch[BATCH] = {0};
            FOR_BATCH (k) {
                const Index p = min(tile + BATCH_SLOT(first, k), count - 1);
                if (left_layout >= LAYOUT_BITMAP) batch[k].left = left_values[p & left_step];
                if (right_layout >= LAYOUT_BITMAP) batch[k].right = right_values[p & right_step];
            }
            FOR_BATCH (k) {
                const Index p = min(tile + BATCH_SLOT(first, k), count - 1);
                batch[k].has_left = has_dense_entry(PATTERN(left), p);
                batch[k].has_right = has_dense_entry(PATTERN(right), p);
                batch[k].i = p;
                batch[k].admitted = !MASKED || admits_dense(MASK, p);
            }
            FOR_BATCH (k) {
                const uint slot = BATCH_SLOT(first, k);
                const Index p = tile + slot;
                if (slot >= TILE || p >= count) continue;
                const int code = write_position(THE_RULE, batch[k], p, present, values);
                if (code == 0) flags |= FLAG_ABSENT;
                report_failure(status, 0, code);
            }
        }
    }
#if RULE == RULE_MAP2
    local uint gathered;
    raise_flags(status, &gathered, status ? flags : 0);
#endif
}
