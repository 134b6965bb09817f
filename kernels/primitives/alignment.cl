/* An alignment is the merged order of two patterns, as one slot for each left entry, each right entry and, in CSR,
 * the end of each row. Counting rows as slots keeps tiles equal in work, however many rows are empty.
 *
 * A word describes 32 slots. x: left entries. y: right entries. z: marks. w: the left entries before the word in its
 * tile, and, 16 bits up, the right ones. Two entries at one position take two slots, left first, and both are marked.
 * A mark alone is the end of a row. */

/* What comes before a tile. */
typedef struct {
    Index row, left, right;
} Cut;

typedef struct {
    Index row, left, right; /* the row is meaningful in CSR only */
    bool has_left, has_right, ends_row;
} Slot;

INLINE Slot slot_at(Cut cut, uint4 word, uint slot) {
    const uint bit = 1U << slot % 32;
    const uint lefts = (word.w & 0xffff) + popcount(word.x & (bit - 1));
    const uint rights = (word.w >> 16) + popcount(word.y & (bit - 1));
    return (Slot){cut.row + (slot - lefts - rights),
                  cut.left + lefts,
                  cut.right + rights,
                  (word.x & bit) != 0,
                  (((word.x & word.z) | (word.y & ~word.z)) & bit) != 0,
                  (word.z & ~(word.x | word.y) & bit) != 0};
}
