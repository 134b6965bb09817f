/* src/storage/in_place.h */
#include "primitives/rule.cl"

KERNEL write_in_place(OPERAND_PARAMETERS(Right, changes), MASK_PARAMETERS, global uchar *present,
                      global Result *values) {
    FOR_SHARE (lane, (uint)min(changes_count - GROUP * LANES, (Index)LANES)) {
        const Index p = GROUP * LANES + lane, col = changes_cols[p];
        if (MASKED && !admits(MASK, 0, col)) continue;
        const Operands in = {values[col], changes_values[p & changes_step], !present || present[col], true, true, col};
        Result result;
        evaluate((Rule){0}, in, p, &result);
        values[col] = result;
        if (present) present[col] = 1;
    }
}
