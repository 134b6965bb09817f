/* Adds up the pieces of a row where a warp folds each chunk. The tree is fixed, as in pieces.cl, but a node is always
 * folded by its last child, which waits for the others. That takes one trip to memory for each level in place of three,
 * and relies on NVIDIA's starting the groups in order. A whole warp calls each function. */

#define POSTED_NOTHING 1
#define POSTED_SUM 2
#define AWAITED (VALUE_WORDS > 2 ? 1U : 4U) /* pieces, by each lane; more would cost the kernel registers */
#define WARP_FAN (32 * AWAITED)
#define FOR_WORDS(k, w, count)                                                                                         \
    UNROLL for (int k = 0; k < AWAITED; k++) UNROLL for (uint w = 0; w < VALUE_WORDS; w++) if (k < (count))

/* A chunk posts at most one piece. Each of its words goes with a tag, so none needs a fence. */
INLINE volatile global ulong *post_of(global ulong *posts, Index chunk) { return posts + (size_t)chunk * VALUE_WORDS; }

INLINE void post_piece(global ulong *posts, Index chunk, Sum sum) {
    const ulong tag = (ulong)(sum.found ? POSTED_SUM : POSTED_NOTHING) << 32;
    Packed packed = {{0}};
    packed.value = sum.value;
    UNROLL for (uint k = 0; k < VALUE_WORDS; k++) if (ITEM % 32 == 0) post_of(posts, chunk)[k] = tag | packed.words[k];
}

/* One lane's part: up to AWAITED pieces, `span` chunks apart. It leaves zeros for the next launch. */
INLINE Sum await_pieces(global ulong *posts, Index first, Index span, int count, global Status *status) {
    ulong words[AWAITED][VALUE_WORDS];
    for (bool is_missing = count > 0; is_missing;) {
        FOR_WORDS (k, w, count) words[k][w] = post_of(posts, first + k * span)[w];
        is_missing = false;
        FOR_WORDS (k, w, count) is_missing |= !(words[k][w] >> 32);
    }
    FOR_WORDS (k, w, count) post_of(posts, first + k * span)[w] = 0;
    Sum sum = {0};
    UNROLL for (int k = 0; k < AWAITED; k++) {
        Packed packed;
        UNROLL for (uint w = 0; w < VALUE_WORDS; w++) packed.words[w] = (uint)words[k][w];
        if (k < count) sum = join(sum, (Sum){packed.value, words[k][0] >> 32 == POSTED_SUM}, status);
    }
    return sum;
}

DEFINE_WARP_READER(read_sum, Sum)
DEFINE_WARP_READER(read_index, Index)

/* Puts in front of a chunk's piece those of each node that it ends. Its row began in chunk `first`. */
INLINE Sum look_back(global ulong *posts, Index first, Index chunk, bool ends_row, Sum sum, global Status *status) {
    const uint lane = ITEM % 32;
    const Index piece = chunk - first;
    for (Index span = 1; span <= piece && (ends_row || (piece / span + 1) % WARP_FAN == 0); span *= WARP_FAN) {
        const uint earlier = (uint)(piece / span % WARP_FAN);
        const Index child = piece / span - earlier + lane * AWAITED;
        Sum before =
            await_pieces(posts, first + (child + 1) * span - 1, span, (int)earlier - (int)(lane * AWAITED), status);
        for (uint distance = 1; distance * AWAITED < earlier; distance *= 2) {
            const Sum later = read_sum(before, lane + distance);
            if (lane % (2 * distance) == 0) before = join(before, later, status);
        }
        sum = join(read_sum(before, 0), sum, status);
    }
    return sum;
}
