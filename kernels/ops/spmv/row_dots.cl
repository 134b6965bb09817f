/* src/ops/spmv/row_dots.h */
#include "ops/product.cl"
#include "primitives/pattern.cl"
#include "storage/changes.cl"

typedef struct {
    Pattern pattern;
    global const XValue *values;
    Index step;
} Vector;

INLINE Sum add_term(Sum sum, AValue a, Vector x, Index row, Index inner, global Status *status) {
    Index position;
    if (!locate(x.pattern, 0, inner, &position)) return sum;
    return join(sum, (Sum){term(a, x.values[position & x.step], row, inner, 0, status), true}, status);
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
            sum = add_term(sum, CHANGED_VALUE(AValue, CHANGES, k), x, row, changed_col(CHANGES, k), status);
    }
    SYNC();
    Index begin = 0, end = 0;
    if (is_wanted && is_stale) find_row(PATTERN(a), row, &begin, &end);
    for (Index p = begin + ITEM; p < end; p += GROUP_SIZE) {
        uint change;
        if (!find_change(CHANGES, first, last, row, a_cols[p], &change))
            sum = add_term(sum, a_values[p & a_step], x, row, a_cols[p], status);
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
