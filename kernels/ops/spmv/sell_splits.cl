/* Adds up the partial sums of the rows that the SELL form has split, in order. The first groups take a long row each.
 */
#include "ops/spmv/output.cl"
#include "ops/spmv/sell_format.cl"

#define RUN 8
#define SHARES (sizeof(TValue) <= 64 ? 128 : 8)

/* `count` must not be 0. */
#define DEFINE_FOLD(name, space)                                                                                       \
    INLINE TValue name(space const TValue *values, uint count) {                                                       \
        TValue sum = values[0];                                                                                        \
        for (uint first = 1; first < count; first += RUN) {                                                            \
            TValue run[RUN];                                                                                           \
            UNROLL for (uint k = 0; k < RUN; k++) run[k] = values[min(first + k, count - 1)];                          \
            UNROLL for (uint k = 0; k < RUN; k++) if (first + k < count) sum = add(sum, run[k], (Site){0});            \
        }                                                                                                              \
        return sum;                                                                                                    \
    }
DEFINE_FOLD(fold_global, global)
DEFINE_FOLD(fold_local, local)

KERNEL add_splits(uint long_count, IN(Split) long_splits, uint short_count, IN(Split) short_splits, IN(TValue) partials,
                  OUTPUT_PARAMETERS) {
    local TValue shares[SHARES];
    const bool is_long = GROUP < long_count;
    const uint number = (GROUP - long_count) * GROUP_SIZE + ITEM;
    const Split split = is_long ? long_splits[GROUP] : number < short_count ? short_splits[number] : (Split){0};
    const uint share = max((uint)RUN, (split.count + SHARES - 1) / (uint)SHARES);
    const uint used = (split.count + share - 1) / share;
    if (is_long)
        FOR_SHARE (i, used)
            shares[i] = fold_global(partials + split.first + i * share, min(share, split.count - i * share));
    SYNC();
    if (is_long && ITEM == 0) write_row(OUTPUT, NO_MASK, split.target, (Sum){fold_local(shares, used), true});
    if (!is_long && split.count)
        write_row(OUTPUT, NO_MASK, split.target, (Sum){fold_global(partials + split.first, split.count), true});
}
