/* An alignment is the merged order of two patterns: a slot for each left entry, each right entry and, in CSR, the end
 * of each row. Counting rows as slots keeps tiles equal in work, however many rows are empty. Two entries at one
 * position share the first of their two slots, and the second stays empty.
 *
 * A word describes 32 slots. x, y and z: those with a left entry, a right entry, and the end of a row.
 * w: how many of each come before the word in its tile, 10 bits apiece.
 *
 * The prelude defines HAS_OFFSETS (CSR) and HAS_ROWS (COO); with neither, the patterns are sparse vectors. */

/* What comes before a place in the merged order. */
typedef struct {
    Index row, left, right;
} Cut;

/* The slots where either pattern has an entry, or both do. */
INLINE uint entries_of(uint4 word, bool either) { return either ? word.x | word.y : word.x & word.y; }
