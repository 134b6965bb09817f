/* w<mask> = accum(w, A * x) in one launch. The entries are cut into chunks of equal length, whatever the rows, and the
 * including file's multiply_chunks folds each. No offsets are read.
 *
 * Besides the switches of output.cl, the prelude defines A_IS_ISO, X_IS_ISO, and X_IS_DENSE; otherwise x is searched.
 */
#include "ops/spmv/output.cl"
#include "ops/spmv/pieces.cl"

#define MATRIX_PARAMETERS                                                                                              \
    Index count, Index stride, IN(Index) cols, IN(AValue) a_values, IN(RowEnds) row_ends, IN(Index) row_ids,           \
        uint by_rank, IN(Link) links, global uint *mailboxes, global Status *status

#if COMPLETE
#define CHUNK_PARAMETERS MATRIX_PARAMETERS, IN(XValue) x_values, OUTPUT_PARAMETERS
#define X_AND_MASK {0}, NO_MASK
#else
#define CHUNK_PARAMETERS                                                                                               \
    MATRIX_PARAMETERS, IN(XValue) x_values, OUTPUT_PARAMETERS, IN(Index) x_cols, IN(uchar) x_present, uint x_layout,   \
        Index x_count, MASK_PARAMETERS
#define X_AND_MASK {0, x_cols, x_present, x_layout, x_count}, MASK
#endif

#define PRODUCT ((Product){cols, row_ids, a_values, x_values, X_AND_MASK, OUTPUT, by_rank != 0, status})

typedef struct {
    global const Index *cols, *row_ids;
    global const AValue *a;
    global const XValue *x;
    Pattern x_pattern;
    Mask mask;
    Output out;
    bool by_rank;
    global Status *status;
} Product;

INLINE Index row_of(Product in, Index rank) { return in.row_ids ? in.row_ids[rank] : rank; }

/* Replaces a column by the place of its value in x, if it has one. */
INLINE bool find_in_x(Product in, Index *col) {
    return COMPLETE || (X_IS_DENSE ? has_dense_entry(in.x_pattern, *col) : locate(in.x_pattern, 0, *col, col));
}

INLINE void finish_row(Product in, Index rank, Sum sum) {
    write_row(in.out, in.mask, in.by_rank ? rank : row_of(in, rank), sum);
}

/* The entries that a chunk looks at. The next chunk begins at `cut`. */
typedef struct {
    Index number, begin, cut, end;
} Chunk;

/* A spare chunk is empty. */
INLINE Chunk chunk_at(Index number, Index stride, Index count) {
    const bool is_spare = number > 0 && (ulong)number * stride + OVERLAP >= count;
    const Index begin = is_spare ? count : number * stride;
    return (Chunk){number, begin, begin + stride, min(begin + stride + OVERLAP, count)};
}

/* Hands in a chunk's piece of the row that it shares with the chunk before, or with `is_tail` the one after. */
INLINE void share_row(Product in, global const Link *links, global uint *mailboxes, Chunk chunk, bool is_tail,
                      Index rank, Sum sum) {
    const Link row = links[chunk.number + is_tail];
    if (row.first <= chunk.number && hand_in_piece(mailboxes, row, chunk.number, &sum, in.status))
        finish_row(in, rank, sum);
}
