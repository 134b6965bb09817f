/* t = A * x. The entries are cut into chunks of equal length, whatever the rows, and the including file's
 * multiply_chunks folds each. A row that crosses chunks leaves carries, which add_carries folds in order, so a result
 * never depends on timing. One bit an entry marks the ends of rows (src/ops/spmv_plan.h); no offsets are read.
 *
 * The prelude defines these switches:
 *   COMPLETE    x is full and there is no mask, so every product exists
 *   X_IS_DENSE  otherwise x is searched
 *   CARRY_PART  where a row has an aligned stretch of this many carries, fold_carry_parts folds it first; or 0 */
#include "ops/product.cl"
#include "primitives/pattern.cl"
#include "primitives/selection.cl"

#define RUN 8

#define CHUNK_PARAMETERS                                                                                               \
    Index count, Index chunk_entries, IN(Index) cols, IN(AValue) a_values, IN(uint2) words, IN(Index) bases,           \
        IN(Index) row_ids, IN(Index) targets, OPERAND_PARAMETERS(XValue, x), MASK_PARAMETERS, global TValue *t_values, \
        global uchar *t_present, OUT(TValue) carries, OUT(uchar) carried, global Status *status

typedef struct {
    global TValue *values;
    global uchar *present;
    global const Index *targets;
#if STAGED
    local TValue *staged_values;
    local uchar *staged_present;
    Index first_staged;
#endif
} Output;

INLINE void store_row(Output t, Index position, Sum sum) {
    if (COMPLETE || sum.found) t.values[position] = sum.value;
    if (!COMPLETE) t.present[position] = sum.found;
}

INLINE Sum load_row(Output t, Index position) { return (Sum){t.values[position], COMPLETE || t.present[position]}; }

INLINE Index position_of(Output t, Index rank) { return t.targets ? t.targets[rank] : rank; }

/* Every `stride`th carry, from `begin` up to `end`. */
INLINE Sum fold_carries(Sum sum, global const TValue *carries, global const uchar *carried, Index begin, Index end,
                        Index stride, global Status *status) {
    for (Index first = begin; first < end; first += RUN * stride) {
        Sum batch[RUN];
        UNROLL for (uint k = 0; k < RUN; k++) {
            const Index from = min(first + k * stride, end - stride);
            batch[k] = (Sum){carries[from], first + k * stride < end && (COMPLETE || carried[from])};
        }
        UNROLL for (uint k = 0; k < RUN; k++) sum = join(sum, batch[k], status);
    }
    return sum;
}

#if CARRY_PART
/* The sum takes the place of the part's first carry. */
KERNEL fold_carry_parts(Index chunks, Index chunk_entries, IN(uint2) words, IN(Index) bases, global TValue *carries,
                        global uchar *carried, global Status *status) {
    const Index begin = (Index)get_global_id(0) * CARRY_PART, end = begin + CARRY_PART;
    if (end >= chunks) return;
    if (rank_of(words, bases, (begin + 1) * chunk_entries - 1) != rank_of(words, bases, end * chunk_entries)) return;
    const Sum sum = fold_carries((Sum){0}, carries, carried, begin, end, 1, status);
    carries[begin] = sum.value;
    if (!COMPLETE) carried[begin] = sum.found;
}
#endif

KERNEL add_carries(Index chunks, IN(Index) links, global TValue *t_values, global uchar *t_present, IN(TValue) carries,
                   IN(uchar) carried, global Status *status) {
    const Index chunk = (Index)get_global_id(0);
    if (chunk >= chunks || links[2 * chunk] == chunk) return;
    const Output t = {t_values, t_present};
    const Index position = links[2 * chunk + 1];
    const Sum last = load_row(t, position);
    Index next = links[2 * chunk];
    Sum sum = {0};
#if CARRY_PART
    const Index parts_begin = (next + CARRY_PART - 1) / CARRY_PART * CARRY_PART;
    const Index parts_end = chunk / CARRY_PART * CARRY_PART;
    if (parts_begin < parts_end) {
        sum = fold_carries(sum, carries, carried, next, parts_begin, 1, status);
        sum = fold_carries(sum, carries, carried, parts_begin, parts_end, CARRY_PART, status);
        next = parts_end;
    }
#endif
    store_row(t, position, join(fold_carries(sum, carries, carried, next, chunk, 1, status), last, status));
}
