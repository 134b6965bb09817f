/* src/storage/in_place.h */
#include "primitives/pattern.cl"
#include "primitives/rule_kinds.cl"
#define THIS_STEP write_entry
#include "primitives/fused_scatter.cl"

/* With no values, each change has the one whose bits are `literal`. */
KERNEL write_in_place(Index nrows, Index ncols, OPERAND_PARAMETERS(Right, changes), ulong literal, MASK_PARAMETERS,
                      global uchar *present, global Result *values) {
    FOR_SHARE (lane, (uint)min(changes_count - GROUP * LANES, (Index)LANES)) {
        const Index p = GROUP * LANES + lane, row = row_at(PATTERN(changes), nrows, p), col = changes_cols[p];
        if (MASKED && !(mask_layout == LAYOUT_ALIGNED ? mask_verdict(MASK, true, p) : admits(MASK, row, col))) continue;
        const Right change = changes_values ? changes_values[p & changes_step] : FROM_LITERAL(Right, literal);
        write_entry(row * ncols + col, change, values, present);
    }
}
