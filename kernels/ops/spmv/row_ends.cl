/* A bit for each entry of a matrix, set on the last of each row. An entry's rank, the number of ends before it, numbers
 * its row among the filled ones (src/ops/spmv/plan.h). */
typedef struct __attribute__((aligned(2 * sizeof(Index)))) {
    uint bits;
    Index before;
} RowEnds;

INLINE Index rank_in_word(RowEnds word, Index entry) {
    return word.before + popcount(word.bits & bits_below((uint)entry % 32));
}

INLINE Index rank_of_entry(global const RowEnds *row_ends, Index entry) {
    return rank_in_word(row_ends[entry / 32], entry);
}

/* The chunks that hold the first and the last piece of a row. */
typedef struct {
    Index first, last;
} Link;
