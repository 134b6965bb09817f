/* Folds an array to one value for each work-group. The prelude defines Value, Z, value_to_z and operate;
 * and HAS_GAPS, for a bitmap. */
typedef Z Summand;
#define add operate
#include "primitives/sum.cl"
#define STREAMING 1
#include "runtime/memory.cl"

/* On a GPU, one load. On a CPU, a chain of additions that need not wait for the one before it. */
#define RUN (sizeof(Value) > 8 ? 1 : BATCH == 1 ? 16 : sizeof(Value) < 4 ? 8 : 16 / (uint)sizeof(Value))
#define SEATS (sizeof(Z) <= 64 ? 128U : sizeof(Z) <= 1024 ? 8U : 1U) /* sums that local memory holds */

DEFINE_RUN_LOADER(load_values, Value, RUN)
DEFINE_RUN_LOADER(load_flags, uchar, RUN)

INLINE Sum take(Sum sum, Value value, bool present, global Status *status) {
    return join(sum, (Sum){value_to_z(value), present}, status);
}

/* Kept apart, since Oclgrind cannot copy the padding of a Sum. */
typedef struct {
    Z values[SEATS];
    uchar found[SEATS];
} Seats;

INLINE Sum seated(local const Seats *seats, uint at) { return (Sum){seats->values[at], seats->found[at]}; }

INLINE void seat(local Seats *seats, uint at, Sum sum) {
    seats->values[at] = sum.value;
    seats->found[at] = sum.found;
}

KERNEL fold_shares(Index count, Index share, IN(Value) values, IN(uchar) present, global Status *status, OUT(Z) sums,
                   OUT(uchar) found) {
    local Seats seats;
    const Index end = min(GROUP * share + share, count), round = BATCH * GROUP_SIZE * RUN;
    Index first = GROUP * share;
    Sum sum = {0};
    for (; first + round <= end; first += round) {
        Value runs[BATCH][RUN];
        uchar flags[BATCH][RUN];
        FOR_BATCH (k) load_values(runs[k], values + first + (k * GROUP_SIZE + ITEM) * RUN);
        FOR_BATCH (k)
            if (HAS_GAPS) load_flags(flags[k], present + first + (k * GROUP_SIZE + ITEM) * RUN);
        keep_loads_together();
        Sum part = {0};
        FOR_BATCH (k)
            UNROLL for (uint j = 0; j < RUN; j++) part = take(part, runs[k][j], !HAS_GAPS || flags[k][j], status);
        sum = join(sum, part, status);
    }
    _Pragma("unroll 4") FOR_SHARE (k, (uint)(end - first)) sum =
        take(sum, values[first + k], !HAS_GAPS || present[first + k], status);

    if (ITEM < SEATS) seat(&seats, ITEM, sum);
    SYNC();
    for (uint first = SEATS; first < GROUP_SIZE; first += SEATS) {
        if (ITEM - first < SEATS) seat(&seats, ITEM - first, join(seated(&seats, ITEM - first), sum, status));
        SYNC();
    }
    for (uint distance = SEATS / 2; distance > 0; distance /= 2) {
        if (ITEM < distance && ITEM + distance < GROUP_SIZE)
            seat(&seats, ITEM, join(seated(&seats, ITEM), seated(&seats, ITEM + distance), status));
        SYNC();
    }
    if (ITEM == 0) sums[GROUP] = seats.values[0];
    if (ITEM == 0 && found) found[GROUP] = seats.found[0];
}
