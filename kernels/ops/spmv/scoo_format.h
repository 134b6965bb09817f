/* The sliced COO form of a matrix with 32-bit indices (src/ops/spmv/scoo.h).
 *
 * Entry k of a row with n pieces belongs to its piece k % n. The pieces are numbered in the order of the rows, and a
 * block is `block_pieces` of them. A block's entries are sorted by their column's stripe, and then as in the matrix.
 * They are padded to whole rounds. A slot has a code, which is its column and below that `turn_bits` for its turn; and
 * a place, which is its piece's number in the block. No two slots of a round have the same place and turn. */
#ifndef CLGB_SCOO_FORMAT_H
#define CLGB_SCOO_FORMAT_H

#define SCOO_RUN 4      /* slots that a work-item loads as one vector */
#define NO_PLACE 0xffff /* in padding */

/* Where a round's entries lie among its slots. Neighbouring lanes get neighbouring entries, and so read x together. */
#define SLOT_OF_ENTRY(k) ((k) / (32 * SCOO_RUN) * (32 * SCOO_RUN) + (k) % 32 * SCOO_RUN + (k) / 32 % SCOO_RUN)

/* Where a block begins among the sorted entries, and among the rounds. */
typedef struct {
    unsigned entry, round;
} BlockStart;

typedef struct {
    unsigned short turns, stripes; /* that it has */
} Round;

#endif
