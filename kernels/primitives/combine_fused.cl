/* The whole merge in one launch, for inputs so small that launches are most of the cost. */
#include "primitives/combine_tile.cl"
#include "primitives/merge_path.cl"
#include "primitives/posts.cl"

KERNEL merge(INPUT_PARAMETERS, Index nrows, Index walked_count, ulong stamp, global ulong *posts, OUTPUT_PARAMETERS) {
    local MergeRoom room;
    local Word unpacked[TILE_WORDS];
    local uint votes[VOTE_WORDS], count, base;
    local uint *tallies = votes + TILE_WORDS;
    const Inputs in = INPUTS;

    FOR_SHARE (side, 2) room.bounds[side] = cut_at(nrows, FIRST_LIST, SECOND_LIST, (GROUP + side) * TILE);
    merge_tile(&room, FIRST_LIST, SECOND_LIST);
    FOR_SHARE (w, TILE_WORDS) {
        const uint4 word = merged_word(&room, w);
        unpacked[w] = unpack(room.bounds[0], word, candidates_of(word));
    }
#if !PATTERNS_DECIDE
    clear_votes(votes);
    decide_tile(in, THE_RULE, unpacked, votes);
    SYNC();
    FOR_SHARE (w, TILE_WORDS) unpacked[w].wanted.bits = votes[w];
#endif
    FOR_SHARE (w, TILE_WORDS) tallies[w] = popcount(unpacked[w].wanted.bits);
    SYNC();
    FOR_SHARE (w, TILE_WORDS) {
        const uint before = sum_before_word(tallies, w);
        unpacked[w].wanted.before = before;
        if (w == TILE_WORDS - 1) count = before + tallies[w];
    }
    SYNC();
    const Index earlier = look_back(posts, stamp, count, &base);
    FOR_SHARE (w, TILE_WORDS) unpacked[w].wanted.before += earlier;
    if (ITEM == 0 && GROUP + 1 == get_num_groups(0)) status->total = earlier + count;
    SYNC();
    fill_tile(in, THE_RULE, unpacked, OUTPUT);
}
