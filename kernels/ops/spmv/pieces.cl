/* Adds up the pieces of a row within the launch that makes them. They meet in a fixed tree. Each is left in a mailbox,
 * and whoever brings a node's last child folds the node and goes on with it. So nobody waits, and the order of the sum
 * does not depend on timing. Mailboxes are all zeros between launches. */
#include "ops/spmv/chunk.h"
#include "ops/spmv/row_ends.cl"

#define FAN (sizeof(TValue) <= 4 ? 16U : 8U) /* more would need registers that the whole kernel then pays for */
#define VALUE_WORDS (PIECE_WORDS(sizeof(TValue)) - 1)

typedef union {
    uint words[VALUE_WORDS];
    TValue value;
} Packed;

INLINE global uint *mailbox_of(global uint *mailboxes, Index chunk) {
    return mailboxes + (size_t)chunk * MAILBOX_WORDS(sizeof(TValue));
}

/* A chunk has a place for the first piece of one row, and for a later piece of another. */
INLINE global uint *place_of(global uint *mailboxes, Link row, Index piece) {
    return mailbox_of(mailboxes, row.first + piece) + 1 + (piece ? 0 : PIECE_WORDS(sizeof(TValue)));
}

/* Returns 0, but only once the piece is where every work-group sees it. */
INLINE uint leave_piece(global uint *place, Sum sum) {
    Packed packed = {{0}};
    packed.value = sum.value;
    uint was = COMPLETE ? 0 : atomic_xchg(place + VALUE_WORDS, sum.found);
    UNROLL for (uint k = 0; k < VALUE_WORDS; k++) was |= atomic_xchg(place + k, packed.words[k]);
    return was;
}

INLINE Sum take_piece(global uint *place) {
    Packed packed;
    UNROLL for (uint k = 0; k < VALUE_WORDS; k++) packed.words[k] = atomic_xchg(place + k, 0);
    return (Sum){packed.value, COMPLETE || atomic_xchg(place + VALUE_WORDS, 0)};
}

/* NVIDIA's fence would empty the first-level cache, which holds x. There the order follows from the data: a counter's
 * step depends on what leave_piece returns. */
INLINE void order_mail(void) {
    if (!HAS_WARPS) mem_fence(CLK_GLOBAL_MEM_FENCE);
}

/* Hands in the chunk's piece of a row. True for one of the row's chunks, whose `sum` is then the whole row's. */
INLINE bool hand_in_piece(global uint *mailboxes, Link row, Index chunk, Sum *sum, global Status *status) {
    const Index pieces = row.last - row.first + 1;
    Index piece = chunk - row.first;
    for (Index span = 1; span < pieces; span *= FAN) {
        const Index node = piece & ~(span * FAN - 1);
        if (node + span >= pieces) continue; /* an only child */
        const uint children = (uint)min((pieces - node - 1) / span + 1, (Index)FAN);
        /* No other node has the same second child. */
        global uint *arrivals = mailbox_of(mailboxes, row.first + node + span);
        const uint step = 1 + leave_piece(place_of(mailboxes, row, piece), *sum);
        order_mail();
        if (atomic_add(arrivals, step) + 1 < children) return false;
        order_mail();
        atomic_xchg(arrivals, 0);
        Sum taken[FAN];
        UNROLL for (uint k = 0; k < FAN; k++) taken[k] =
            k < children ? take_piece(place_of(mailboxes, row, node + k * span)) : (Sum){0};
        *sum = taken[0];
        UNROLL for (uint k = 1; k < FAN; k++) *sum = join(*sum, taken[k], status);
        piece = node;
    }
    return true;
}
