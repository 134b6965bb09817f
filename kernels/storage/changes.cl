/* A log of changes to single entries (src/storage/pending.h). */
#include "storage/change.h"

typedef struct {
    global const ulong *words;
    uint count, stride;
} Changes;

#define CHANGES_PARAMETERS IN(ulong) change_words, uint change_count, uint change_stride
#define CHANGES ((Changes){change_words, change_count, change_stride})

INLINE global const ulong *change_at(Changes log, uint k) { return log.words + (size_t)k * log.stride; }
INLINE Index changed_row(Changes log, uint k) { return (Index)(change_at(log, k)[0] & ~REMOVAL); }
INLINE Index changed_col(Changes log, uint k) { return (Index)change_at(log, k)[1]; }
INLINE bool removes(Changes log, uint k) { return change_at(log, k)[0] >= REMOVAL; }
#define CHANGED_VALUE(Type, log, k) (*(global const Type *)(change_at(log, k) + 2))

/* The first change in [low, high) of a sorted log that is not before a position. */
INLINE uint first_change_from(Changes log, uint low, uint high, Index row, Index col) {
    while (low < high) {
        const uint middle = (low + high) / 2;
        if (changed_row(log, middle) < row || (changed_row(log, middle) == row && changed_col(log, middle) < col))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

INLINE bool find_change(Changes log, uint low, uint high, Index row, Index col, uint *k) {
    *k = first_change_from(log, low, high, row, col);
    return *k < high && changed_row(log, *k) == row && changed_col(log, *k) == col;
}
