/* w<mask> = accum(w, A * x) in one launch. The entries are cut into chunks of equal length, whatever the rows, and the
 * including file's multiply_chunks folds each. No offsets are read.
 *
 * Besides the switches of output.cl, the prelude defines A_IS_ISO, X_IS_ISO, BY_RANK and CAN_FAIL; and these:
 *   X_IS_DENSE  otherwise x is searched
 *   BUNDLED     the matrix and its plan are in one buffer
 *   HAS_HOLES   some entries have no term; in a complete product, that is the identity
 *   HAS_LAYERS  the entries are the pieces of a sliced COO form, whose terms are the sums of their layers. Those are in
 *               x, and `cols` has each block's first. */
#include "ops/spmv/output.cl"
#include "ops/spmv/pieces.cl"

#if CAN_FAIL
#define STATUS_PARAMETER , global Status *failures
#define STATUS failures
#else
#define STATUS_PARAMETER
#define STATUS 0
#endif

#if BUNDLED
#define MATRIX_PARAMETERS global uchar *bundle, ulong places
#define IN_BUNDLE(Type, array) (global Type *)(bundle + BUNDLED_AT(places, array))
#define OPEN_BUNDLE                                                                                                    \
    global const Index *const cols = (global const Index *)bundle;                                                     \
    global const AValue *const a_values = IN_BUNDLE(AValue, BUNDLED_VALUES);                                           \
    global const RowEnds *const row_ends = IN_BUNDLE(RowEnds, BUNDLED_ROW_ENDS);                                       \
    global const Index *const row_ids = BUNDLED_AT(places, BUNDLED_ROW_IDS) ? IN_BUNDLE(Index, BUNDLED_ROW_IDS) : 0;   \
    global Link *const links = BUNDLED_AT(places, BUNDLED_LINKS) ? IN_BUNDLE(Link, BUNDLED_LINKS) : 0
#else
#define MATRIX_PARAMETERS                                                                                              \
    IN(Index) cols, IN(AValue) a_values, IN(RowEnds) row_ends, IN(Index) row_ids, global Link *links
#define OPEN_BUNDLE
#endif

#define COMMON_PARAMETERS                                                                                              \
    Index count, Index stride, MATRIX_PARAMETERS, IN(XValue) x_values, OUTPUT_PARAMETERS STATUS_PARAMETER
#define COMMON_FIELDS cols, row_ids, a_values, x_values, OUTPUT, STATUS

#if HAS_HOLES
#define OWN_PARAMETERS COMMON_PARAMETERS, HOLES_PARAMETERS
#define OWN_FIELDS COMMON_FIELDS, .holes = HOLES
#elif HAS_LAYERS
#define OWN_PARAMETERS COMMON_PARAMETERS, uint block_pieces
#define OWN_FIELDS COMMON_FIELDS, .block_pieces = block_pieces
#else
#define OWN_PARAMETERS COMMON_PARAMETERS
#define OWN_FIELDS COMMON_FIELDS
#endif

#if COMPLETE
#define CHUNK_PARAMETERS OWN_PARAMETERS
#define PRODUCT ((Product){OWN_FIELDS})
#else
#define CHUNK_PARAMETERS                                                                                               \
    OWN_PARAMETERS, IN(Index) x_cols, IN(uchar) x_present, uint x_layout, Index x_count, MASK_PARAMETERS
#define PRODUCT ((Product){OWN_FIELDS, .x_pattern = {0, x_cols, x_present, x_layout, x_count}, .mask = MASK})
#endif

typedef struct {
    global const Index *cols, *row_ids;
    global const AValue *a;
    global const XValue *x;
    Output out;
    global Status *status;
    Pattern x_pattern;
    Mask mask;
    Holes holes;
    uint block_pieces;
} Product;

/* A piece's place in its first layer, and how many it has. */
INLINE global const XValue *find_layers(Product in, Index piece, uint *count) {
    const Index block = piece / in.block_pieces;
    *count = (uint)(in.cols[block + 1] - in.cols[block]);
    return in.x + (size_t)in.cols[block] * in.block_pieces + piece % in.block_pieces;
}

INLINE Index row_of(Product in, Index rank) { return in.row_ids ? in.row_ids[rank] : rank; }

/* Replaces a column by the place of its value in x, if it has one. */
INLINE bool find_in_x(Product in, Index *col) {
    return COMPLETE || (X_IS_DENSE ? has_dense_entry(in.x_pattern, *col) : locate(in.x_pattern, 0, *col, col));
}

INLINE void finish_row(Product in, Index rank, Sum sum) {
    write_row(in.out, in.mask, BY_RANK ? rank : row_of(in, rank), sum);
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
INLINE void share_row(Product in, global Link *links, Index count, Index stride, Chunk chunk, bool is_tail, Index rank,
                      Sum sum) {
    global uint *mailboxes = (global uint *)(links + CHUNKS(count, stride));
    const Link row = links[chunk.number + is_tail];
    if (row.first <= chunk.number && hand_in_piece(mailboxes, row, chunk.number, &sum, in.status))
        finish_row(in, rank, sum);
}
