/* src/storage/overwrite.h. The prelude defines Item, a value. */
#include "primitives/pattern.cl"
#include "storage/changes.cl"

/* Adds the entries gained, less those lost, to the flags. */
KERNEL count_gain(CHANGES_PARAMETERS, OPERAND_PARAMETERS(Item, old), global Status *status) {
    local uint gain;
    if (ITEM == 0) gain = 0;
    SYNC();
    FOR_SHARE (lane, min(change_count - (uint)GROUP * LANES, (uint)LANES)) {
        const uint k = (uint)GROUP * LANES + lane;
        Index position;
        const bool had = locate(PATTERN(old), changed_row(CHANGES, k), changed_col(CHANGES, k), &position);
        if (had == removes(CHANGES, k)) atomic_add(&gain, had ? ~0U : 1U);
    }
    SYNC();
    if (ITEM == 0 && gain) atomic_add(&status->flags, gain);
}

/* A dense pattern is given as a full one. */
KERNEL overwrite(CHANGES_PARAMETERS, OPERAND_PARAMETERS(Item, old), global uchar *present, global Item *values) {
    FOR_SHARE (lane, min(change_count - (uint)GROUP * LANES, (uint)LANES)) {
        const uint k = (uint)GROUP * LANES + lane;
        Index position;
        locate(PATTERN(old), changed_row(CHANGES, k), changed_col(CHANGES, k), &position);
        if (present) present[position] = !removes(CHANGES, k);
        if (!removes(CHANGES, k)) values[position] = CHANGED_VALUE(Item, CHANGES, k);
    }
}

/* The line is dense or empty. */
KERNEL overwrite_line(Index length, Index first, Index step, OPERAND_PARAMETERS(Item, line), global uchar *present,
                      global Item *values) {
    FOR_TILE (p, length) {
        const bool has_entry = has_dense_entry(PATTERN(line), p);
        if (present) present[first + p * step] = has_entry;
        if (has_entry) values[first + p * step] = line_values[p & line_step];
    }
}
