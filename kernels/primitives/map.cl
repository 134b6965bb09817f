/* src/primitives/map.h */

#define MAP_OPERAND(Type, name) IN(Type) name, Index name##_step, IN(Index) name##_rows, IN(Index) name##_cols
#define POSITION(name, p) name##_rows ? name##_rows[p] : (p), name##_cols ? name##_cols[p] : 0
#define RIGHT_AT(p) (right ? right[p] : FROM_LITERAL(Right, literal))

KERNEL map(Index count, IN(uchar) present, MAP_OPERAND(Left, left), MAP_OPERAND(Right, right), ulong literal,
           global Status *status, OUT(Result) result) {
    const Index tile = GROUP_FROM_END * TILE;
    if (GROUP_SIZE == 1 && !POSITIONAL && !present && READS_LEFT && left_step &&
        !right_step) { /* a loop that can be vectorised */
        Right scalar = {0};
        if (READS_RIGHT) scalar = RIGHT_AT(0);
        for (size_t p = tile, end = min(tile + TILE, count); p < end; p++) {
            const Z z = operate(left_to_x(left[p]), right_to_y(scalar), (Site){status});
            result[p] = z_to_result(z);
        }
        return;
    }
    FOR_BATCHES (first) {
        Left lefts[BATCH];
        Right rights[BATCH];
        Site sites[BATCH];
        bool wanted[BATCH];
        FOR_BATCH (k) {
            const Index p = min(tile + BATCH_SLOT(first, k), count - 1);
            if (READS_LEFT) lefts[k] = left[p & left_step];
            if (READS_RIGHT) rights[k] = RIGHT_AT(p & right_step);
            sites[k] = (Site){status, POSITION(left, p), POSITION(right, p)};
            wanted[k] = !present || present[p];
        }
        FOR_BATCH (k) {
            const uint slot = BATCH_SLOT(first, k);
            if (slot >= TILE || tile + slot >= count) continue;
            Z z = {0};
            if (wanted[k]) z = operate(left_to_x(lefts[k]), right_to_y(rights[k]), sites[k]);
            result[tile + slot] = z_to_result(z);
        }
    }
}
