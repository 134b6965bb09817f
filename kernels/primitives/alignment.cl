/* An alignment is the merged order of two patterns: a slot for each left entry, each right entry and, in CSR, the end
 * of each row. Counting rows as slots keeps tiles equal in work, however many rows are empty. Two entries at one
 * position share the first of their two slots, and the second stays empty.
 *
 * A word describes 32 slots. x, y and z: those with a left entry, a right entry, and the end of a row.
 * w: how many of each come before the word in its tile, packed by pack_tallies.
 *
 * The prelude defines HAS_OFFSETS (CSR) and HAS_ROWS (COO); with neither, the patterns are sparse vectors. */

/* What comes before a place in the merged order. */
typedef struct {
    Index row, left, right;
} Cut;

#define TALLY_BITS 10 /* enough for the slots before a word in its tile */

INLINE uint pack_tallies(Cut slots) {
    return (uint)slots.left | (uint)slots.right << TALLY_BITS | (uint)slots.row << 2 * TALLY_BITS;
}

INLINE Cut unpack_tallies(uint packed) {
    return (Cut){.row = packed >> 2 * TALLY_BITS,
                 .left = packed & bits_below(TALLY_BITS),
                 .right = packed >> TALLY_BITS & bits_below(TALLY_BITS)};
}

/* The slots where either pattern has an entry, or both do. */
INLINE uint entries_of(uint4 word, bool either) { return either ? word.x | word.y : word.x & word.y; }
