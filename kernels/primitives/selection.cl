/* src/primitives/selection.h. A word is (32 bits, the selected slots before it in its tile). */

#define VOTE_WORDS (2 * TILE_WORDS) /* the votes, and room to count them */

INLINE void clear_votes(local uint *votes) {
    FOR_SHARE (word, TILE_WORDS) votes[word] = 0;
    SYNC();
}

/* Turns a tile's votes into its words and its count. The whole group must call it. */
INLINE void publish_votes(local uint *votes, global uint2 *words, global Index *counts) {
    local uint *tallies = votes + TILE_WORDS;
    SYNC();
    FOR_SHARE (word, TILE_WORDS) tallies[word] = popcount(votes[word]);
    SYNC();
    FOR_SHARE (word, TILE_WORDS) {
        const uint before = sum_before_word(tallies, word);
        words[GROUP * TILE_WORDS + word] = (uint2)(votes[word], before);
        if (word == TILE_WORDS - 1) counts[GROUP] = before + popcount(votes[word]);
    }
}

/* Selects each slot `p` of the tile that meets the condition. The whole group must reach it. */
#define SELECT_WHERE(p, condition, votes, words, counts)                                                               \
    clear_votes(votes);                                                                                                \
    FOR_BATCHES (first) {                                                                                              \
        bool batch[BATCH];                                                                                             \
        FOR_BATCH (k) {                                                                                                \
            const Index p = GROUP * TILE + BATCH_SLOT(first, k);                                                       \
            batch[k] = (condition);                                                                                    \
        }                                                                                                              \
        FOR_BATCH (k)                                                                                                  \
            if (BATCH_SLOT(first, k) < TILE) vote(votes, BATCH_SLOT(first, k), batch[k]);                              \
    }                                                                                                                  \
    publish_votes(votes, words, counts)

INLINE bool is_selected(uint2 word, uint slot) { return word.x >> slot % 32 & 1; }
INLINE uint rank_in_tile(uint2 word, uint slot) { return word.y + popcount(word.x & bits_below(slot % 32)); }

/* The number of selected slots before this one. */
INLINE Index rank_of(IN(uint2) words, IN(Index) bases, Index slot) {
    return bases[slot / TILE] + rank_in_tile(words[slot / 32], (uint)slot);
}

/* Each selected slot of the group's tile, with its rank, for a lone work-item. It takes no branch that depends on one
 * slot. */
#define FOR_SELECTED(slot, rank, words, bases)                                                                         \
    for (Index word_start = GROUP * TILE, rank = (bases)[GROUP], slot; word_start < GROUP * TILE + TILE;               \
         word_start += 32)                                                                                             \
        for (uint bits = (words)[word_start / 32].x; slot = word_start + lowest_bit(bits), bits;                       \
             bits &= bits - 1, rank++)
