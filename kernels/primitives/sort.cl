/* One pass of a stable radix sort, but for its second kernel, `distribute`. `starts` holds a number for each digit and
 * tile. The prelude defines DIGIT_BITS and SORT_TILE; and UNSCANNED_TILES, up to which `distribute` gets the bare
 * counts. */
#include "primitives/sort_arrays.cl"

#define DIGITS (1U << DIGIT_BITS)
#define SCANNED (get_num_groups(0) > UNSCANNED_TILES)
#define START_OF(digit) (SCANNED ? (digit) * (Index)get_num_groups(0) + GROUP : GROUP * DIGITS + (digit))
#define PASS_PARAMETERS Index count, uint shift, uint mask, FROM_PARAMETERS, IN(Index) starts, TO_PARAMETERS

#define DIGIT_OF(key) ((uint)((key) >> shift) & mask)

INLINE uint tile_length(Index count) { return (uint)min((Index)SORT_TILE, count - GROUP * SORT_TILE); }

KERNEL count_digits(Index count, uint shift, uint mask, IN(Index) keys, OUT(Index) starts) {
    local uint counts[DIGITS];
    FOR_SHARE (digit, DIGITS) counts[digit] = 0;
    SYNC();
    const uint length = tile_length(count);
    for (uint first = 0; first < length; first += 2 * BATCH * GROUP_SIZE) {
        uint digits[2 * BATCH];
        UNROLL for (uint k = 0; k < 2 * BATCH; k++) digits[k] =
            DIGIT_OF(keys[GROUP * SORT_TILE + min(BATCH_SLOT(first, k), length - 1)]);
        UNROLL for (uint k = 0; k < 2 * BATCH; k++) {
            if (BATCH_SLOT(first, k) >= length) continue;
            if (GROUP_SIZE == 1)
                counts[digits[k]]++;
            else
                atomic_inc(&counts[digits[k]]);
        }
    }
    SYNC();
    FOR_SHARE (digit, DIGITS) starts[START_OF(digit)] = counts[digit];
}
