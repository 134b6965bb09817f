/* src/storage/look_up.h. The prelude defines Given, an integer type, and Item. */
#include "primitives/pattern.cl"
#include "primitives/sequence.cl"
#include "storage/changes.cl"

KERNEL look_up(Index count, IN(Given) given, Index given_step, IN(uchar) wanted, ulong first, ulong step, Index size,
               OPERAND_PARAMETERS(Item, u), global Status *status, OUT(uchar) found, OUT(Item) values) {
    bool strays = false;
    FOR_SPREAD (p, count) {
        bool has_entry = !wanted || wanted[p];
        const ulong index = given ? (ulong)given[p & given_step] : first + p * step;
        Index position;
        strays |= has_entry && index >= size;
        has_entry = has_entry && index < size && locate(PATTERN(u), 0, (Index)index, &position);
        if (found) found[p] = has_entry;
        if (values && has_entry) values[p] = u_values[position];
    }
    if (strays) atomic_or(&status->flags, 1);
}

/* Pair p is a position of the result: the one that is listed, or else the p-th, row by row. */
KERNEL look_up_pairs(Index count, IN(Index) listed_rows, IN(Index) listed_cols, uint listed_layout, Index result_rows,
                     Index result_cols, SEQUENCE_PARAMETERS(rows), SEQUENCE_PARAMETERS(cols), uint transposed,
                     OPERAND_PARAMETERS(Item, u), CHANGES_PARAMETERS, OUT(uchar) found, OUT(Item) values) {
    const Pattern listed = {listed_rows, listed_cols, 0, listed_layout, count};
    FOR_SPREAD (p, count) {
        const Index i = (Index)item_at(SEQUENCE(rows), listed_cols ? row_at(listed, result_rows, p) : p / result_cols);
        const Index j = (Index)item_at(SEQUENCE(cols), listed_cols ? listed_cols[p] : p % result_cols);
        const Index row = transposed ? j : i, col = transposed ? i : j;
        const bool is_spare = listed_cols && listed_cols[p] >= result_cols; /* src/primitives/late_count.h */
        uint change;
        Index position;
        const bool is_changed = find_change(CHANGES, 0, change_count, row, col, &change);
        const bool has_entry =
            is_changed ? !removes(CHANGES, change) : !is_spare && locate(PATTERN(u), row, col, &position);
        if (found) found[p] = has_entry;
        if (values && has_entry)
            values[p] = is_changed ? CHANGED_VALUE(Item, CHANGES, change) : u_values[position & u_step];
    }
}
