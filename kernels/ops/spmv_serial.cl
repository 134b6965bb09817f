/* ops/spmv_carries.cl, with a CPU core for each chunk: it goes from one row's end to the next, in a plain loop. */
#include "ops/spmv_carries.cl"

typedef struct {
    global const Index *cols, *row_ids;
    global const AValue *a;
    Pattern x_pattern;
    global const XValue *x;
    Index x_step;
    Mask mask;
    global Status *status;
} Inputs;

INLINE bool find_term(Inputs in, Index row, Index p, TValue *found) {
    Index at = in.cols[p];
    if (!COMPLETE && !(X_IS_DENSE ? has_dense_entry(in.x_pattern, at) : locate(in.x_pattern, 0, at, &at))) return false;
    *found = term(in.a[A_IS_ISO ? 0 : p], in.x[at & in.x_step], row, in.cols[p], 0, in.status);
    return true;
}

/* Entries `p` to `end` of the row with this rank; there is at least one. The loop carries a bare value: with a Sum,
 * which LLVM packs into an integer register, FP32 is five times slower. */
INLINE Sum fold_row(Inputs in, Index rank, Index p, Index end) {
    const Index row = in.row_ids ? in.row_ids[rank] : rank;
    if (!COMPLETE && !admits(in.mask, 0, row)) return (Sum){0};
    TValue sum, next;
    while (!find_term(in, row, p++, &sum))
        if (p == end) return (Sum){0};
    for (; p < end; p++)
        if (find_term(in, row, p, &next)) sum = add(sum, next, (Site){in.status});
    return (Sum){sum, true};
}

KERNEL multiply_chunks(CHUNK_PARAMETERS) {
    const Inputs in = {cols, row_ids, a_values, PATTERN(x), x_values, x_step, MASK, status};
    const Output t = {t_values, t_present, targets};
    Index p = GROUP * chunk_entries, rank = rank_of(words, bases, p);
    const Index end = min(p + chunk_entries, count);
    for (Index first = p; first < end; first += 32)
        for (uint ends = words[first / 32].x; ends; ends &= ends - 1, rank++) {
            const Index row_end = first + lowest_bit(ends) + 1;
            store_row(t, position_of(t, rank), fold_row(in, rank, p, row_end));
            p = row_end;
        }
    const Sum carry = p < end ? fold_row(in, rank, p, end) : (Sum){0};
    carries[GROUP] = carry.value;
    if (!COMPLETE) carried[GROUP] = carry.found;
}
