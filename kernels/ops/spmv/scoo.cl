/* Makes the sliced COO form. The prelude defines ROUND, its slots. */
#include "ops/spmv/scoo_format.h"
#include "primitives/tile_ranks.cl"

KERNEL count_dealt_pieces(uint nrows, uint turn_bits, IN(uint) offsets, OUT(uint) counts) {
    FOR_TILE (row, nrows) counts[row] = (offsets[row + 1] - offsets[row] + bits_below(turn_bits)) >> turn_bits;
}

/* A key is the block and the stripe. The rest is what that leaves out: the column in the stripe, and the place. */
KERNEL key_entries(uint count, uint nrows, uint block_pieces, uint stripe_bits, uint stripes, IN(uint) offsets,
                   IN(uint) cols, IN(uint) spans, IN(uint) row_firsts, OUT(uint) keys, OUT(uint) rests) {
    local Index span[2];
    Ranker ranker = open_ranker(offsets, 1, nrows, spans, span);
    for (uint first = 0; first < TILE; first += BATCH * GROUP_SIZE) {
        uint rows[BATCH];
        rank_batch(&ranker, first, rows);
        FOR_BATCH (k) {
            const uint p = GROUP * TILE + BATCH_SLOT(first, k), row = rows[k];
            if (BATCH_SLOT(first, k) >= TILE || p >= count) continue;
            const uint piece = row_firsts[row] + (p - offsets[row]) % (row_firsts[row + 1] - row_firsts[row]);
            keys[p] = piece / block_pieces * stripes + (cols[p] >> stripe_bits);
            rests[p] = (cols[p] & bits_below(stripe_bits)) << 16 | piece % block_pieces;
        }
    }
}

KERNEL find_blocks(uint blocks, uint count, uint stripes, IN(uint) keys, OUT(BlockStart) starts) {
    const uint block = (uint)get_global_id(0);
    if (block <= blocks) starts[block] = (BlockStart){lower_bound(keys, 0, count, block * stripes)};
}

INLINE uint block_of_round(global const BlockStart *starts, uint blocks, uint round) {
    uint low = 0;
    for (uint high = blocks; high - low > 1;) {
        const uint middle = (low + high) / 2;
        *(starts[middle].round <= round ? &low : &high) = middle;
    }
    return low;
}

/* A group takes a round. An entry's turn is the number of earlier ones with its place, which it finds in a chain. The
 * padding repeats the last entry's column and source. */
KERNEL arrange_rounds(uint blocks, uint stripe_bits, uint stripes, uint turn_bits, IN(BlockStart) starts, IN(uint) keys,
                      IN(uint) rests, IN(uint) entries, OUT(uint) codes, OUT(ushort) places, OUT(uint) sources,
                      OUT(Round) rounds) {
    local uint heads[ROUND], turns, met_stripes;
    local ushort chained[ROUND], own_places[ROUND];
    const uint block = block_of_round(starts, blocks, GROUP);
    const uint begin = starts[block].entry + (GROUP - starts[block].round) * ROUND;
    const uint length = min(starts[block + 1].entry - begin, (uint)ROUND);
    FOR_SHARE (k, ROUND) heads[k] = ROUND;
    if (ITEM == 0) turns = met_stripes = 0;
    SYNC();
    FOR_SHARE (k, length) {
        own_places[k] = (ushort)rests[begin + k];
        chained[k] = (ushort)atomic_xchg(&heads[own_places[k] % ROUND], k);
    }
    SYNC();
    uint last_turn = 0, new_stripes = 0;
    FOR_SHARE (k, ROUND) {
        const uint p = begin + min(k, length - 1), place = k < length ? own_places[k] : NO_PLACE;
        uint turn = 0;
        for (uint other = k < length ? heads[place % ROUND] : ROUND; other < ROUND; other = chained[other])
            turn += other < k && own_places[other] == place;
        last_turn = max(last_turn, turn);
        new_stripes += k < length && (k % 32 == 0 || keys[p] != keys[p - 1]);
        const size_t slot = (size_t)GROUP * ROUND + SLOT_OF_ENTRY(k);
        codes[slot] = ((keys[p] - block * stripes) << stripe_bits | rests[p] >> 16) << turn_bits | turn;
        places[slot] = (ushort)place;
        sources[slot] = entries[p];
    }
    atomic_max(&turns, last_turn + 1);
    atomic_add(&met_stripes, new_stripes);
    SYNC();
    if (ITEM == 0) rounds[GROUP] = (Round){(ushort)turns, (ushort)met_stripes};
}
