/* The merge for a CPU core, which walks a tile with two cursors. That is cheaper than reading a stored alignment, so it
 * walks twice: to count, and to fill. */
#include "primitives/combine_tile.cl"
#include "primitives/merge_path.cl"

typedef struct {
    List left, right;
    Cut at, end;
    Index left_end, right_end; /* of the current row, within the tile */
} Walk;

INLINE void enter_row(Walk *walk) {
    const bool ends_here = HAS_OFFSETS && walk->at.row < walk->end.row;
    walk->left_end = ends_here ? row_start(walk->left, walk->at.row + 1) : walk->end.left;
    walk->right_end = ends_here ? row_start(walk->right, walk->at.row + 1) : walk->end.right;
}

#define FOR_ROWS(walk)                                                                                                 \
    for (Walk walk = {FIRST_LIST, SECOND_LIST, cuts[GROUP], cuts[GROUP + 1]};                                          \
         walk.at.row <= walk.end.row && (enter_row(&walk), true); walk.at.row++)

/* Passes the row's next position, and describes it as slot 0 of a word. Returns false at the row's end. */
INLINE bool step_to(Walk *walk, Word *word) {
    bool has_left = walk->at.left < walk->left_end, has_right = walk->at.right < walk->right_end;
    if (has_left && has_right) {
        const Key left = key_at(walk->left, walk->at.left), right = key_at(walk->right, walk->at.right);
        has_left = not_after(left, right), has_right = not_after(right, left);
    } else if (!has_left && !has_right) {
        return false;
    }
    const Counted wanted = candidates_of((uint4)(has_left, has_right, 0, 0));
    *word = (Word){{has_left, walk->at.left}, {has_right, walk->at.right}, wanted, {0, walk->at.row}};
    walk->at.left += has_left, walk->at.right += has_right;
    return true;
}

/* Unless PATTERNS_DECIDE, `verdicts` gets a byte for each position passed, so that nothing is decided twice. */
#define WALK_PARAMETERS INPUT_PARAMETERS, Index walked_count, IN(Cut) cuts, global uchar *verdicts, global Index *bases

KERNEL count_tiles(WALK_PARAMETERS) {
    Index count = 0, passed = GROUP * TILE;
    int failure = 0;
    FOR_ROWS (walk)
        for (Word word; step_to(&walk, &word);) {
            bool kept = has(word.wanted, 0);
#if !PATTERNS_DECIDE
            kept = kept && gives_entry(THE_RULE, visit(INPUTS, word, 0, MASKED).operands, &failure);
            verdicts[passed++] = kept;
#endif
            count += kept;
        }
    bases[GROUP] = count;
    report_failure(status, 0, failure);
}

KERNEL fill(WALK_PARAMETERS, OUTPUT_PARAMETERS) {
    Index place = bases[GROUP], passed = GROUP * TILE;
    if (HAS_OFFSETS && GROUP == 0) rows[0] = 0;
    FOR_ROWS (walk) {
        for (Word word; step_to(&walk, &word);) {
            if (!(PATTERNS_DECIDE ? has(word.wanted, 0) : verdicts[passed++])) continue;
            word.wanted.bits = 1;
            write_entry(THE_RULE, visit(INPUTS, word, 0, MASKED && RULE == RULE_WRITE), place++, OUTPUT);
        }
        if (HAS_OFFSETS && walk.at.row < walk.end.row) rows[walk.at.row + 1] = place;
    }
}
