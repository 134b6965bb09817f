/* src/ops/spmv/row_dots.h */
#include "ops/product.cl"
#include "primitives/pattern.cl"
#include "storage/changes.cl"

typedef struct {
    Pattern pattern;
    global const XValue *values;
    Index step;
} Vector;

INLINE Sum term_at(AValue a, Vector x, Index row, Index inner, global Status *status) {
    Index position;
    if (!locate(x.pattern, 0, inner, &position)) return (Sum){0};
    return (Sum){term(a, x.values[position & x.step], row, inner, 0, status), true};
}

/* With no list, a group takes the row of a change, if that is the row's first, and mends its sum. A row that has only
 * gained entries adds their terms to the sum that it had. A flag is raised if a row is left with none. */
KERNEL multiply_listed_rows(IN(Index) listed, CHANGES_PARAMETERS, OPERAND_PARAMETERS(AValue, a),
                            OPERAND_PARAMETERS(XValue, x), MASK_PARAMETERS, global Status *status,
                            global uchar *present, global TValue *values) {
    local TValue sums[GROUP_SIZE];
    local uchar found[GROUP_SIZE];
    local uint is_stale;
    const Vector x = {PATTERN(x), x_values, x_step};
    const Index row = listed ? listed[GROUP] : changed_row(CHANGES, GROUP), place = listed ? GROUP : row;
    const bool is_first = listed || GROUP == 0 || changed_row(CHANGES, GROUP - 1) != row;
    const bool is_wanted = is_first && admits(MASK, 0, row);
    const uint first = listed ? first_change_from(CHANGES, 0, change_count, row, 0) : GROUP;
    const uint last = is_wanted ? first_change_from(CHANGES, first, change_count, row + 1, 0) : first;
    if (ITEM == 0) is_stale = listed != 0;
    SYNC();
    Sum sum = {0};
    for (uint k = first + ITEM; k < last; k += GROUP_SIZE) {
        Index position;
        if (locate(PATTERN(a), row, changed_col(CHANGES, k), &position)) atomic_or(&is_stale, 1);
        if (!removes(CHANGES, k))
            sum =
                join(sum, term_at(CHANGED_VALUE(AValue, CHANGES, k), x, row, changed_col(CHANGES, k), status), status);
    }
    SYNC();
    Index begin = 0, end = 0;
    if (is_wanted && is_stale) find_row(PATTERN(a), row, &begin, &end);
    uint change = first;
    Index next_changed = first < last ? changed_col(CHANGES, first) : ~(Index)0;
    for (Index p = begin + ITEM; p < end; p += BATCH * GROUP_SIZE) {
        Index cols[BATCH];
        Sum terms[BATCH];
        FOR_BATCH (k) cols[k] = a_cols[min(p + k * GROUP_SIZE, end - 1)];
        FOR_BATCH (k) {
            if (cols[k] > next_changed) {
                change = first_change_from(CHANGES, change + 1, last, row, cols[k]);
                next_changed = change < last ? changed_col(CHANGES, change) : ~(Index)0;
            }
            terms[k].found = p + k * GROUP_SIZE < end && cols[k] != next_changed;
        }
        FOR_BATCH (k)
            if (terms[k].found) terms[k] = term_at(a_values[(p + k * GROUP_SIZE) & a_step], x, row, cols[k], status);
        FOR_BATCH (k) sum = join(sum, terms[k], status);
    }
    sums[ITEM] = sum.value;
    found[ITEM] = sum.found;
    SYNC();
    if (ITEM == 0 && (is_wanted || listed)) {
        Sum total = {0};
        if (!is_stale && (!present || present[place])) total = (Sum){values[place], true};
        const uint used = (uint)min(max(end - begin, (Index)(last - first)), (Index)GROUP_SIZE);
        for (uint item = 0; item < used; item++) total = join(total, (Sum){sums[item], found[item]}, status);
        if (total.found) values[place] = total.value;
        if (present) present[place] = total.found;
        if (!listed && status && !total.found) atomic_or(&status->flags, 1);
    }
}
