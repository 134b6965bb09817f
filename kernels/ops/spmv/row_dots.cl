/* src/ops/spmv/row_dots.h. The prelude defines HAS_HOLES; and FEW, the work-items for a row, or 0 for a group. */
#include "ops/product.cl"
#include "primitives/pattern.cl"
#include "storage/changes.cl"

#define TEAM (FEW ? FEW : GROUP_SIZE)
#define TEAMS (GROUP_SIZE / TEAM)
#define MEMBER (ITEM % TEAM)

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

typedef struct {
    Changes log;
    Pattern a;
    global const AValue *a_values;
    Index a_step;
    Vector x;
    global Status *status;
} Operands;

/* A row's changes are few, so their end is near. */
INLINE uint end_of_changes(Changes log, uint first, Index row) {
    uint length = 1;
    while (first + length < log.count && changed_row(log, first + length) == row) length *= 2;
    return first_change_from(log, first, min(first + length, log.count), row + 1, 0);
}

/* Each of the next two takes one in TEAM of the row's items. */

INLINE Sum fold_changes(Operands in, Index row, uint first, uint last, bool *meets_entry) {
    Sum sum = {0};
    for (uint k = first + MEMBER; k < last; k += TEAM) {
        const Index col = changed_col(in.log, k);
        Index position;
        if (!HAS_HOLES) *meets_entry |= removes(in.log, k) || locate(in.a, row, col, &position);
        if (!removes(in.log, k))
            sum = join(sum, term_at(CHANGED_VALUE(AValue, in.log, k), in.x, row, col, in.status), in.status);
    }
    return sum;
}

INLINE Sum fold_unchanged(Operands in, Index row, uint first, uint last) {
    Sum sum = {0};
    Index begin, end, next_changed = first < last ? changed_col(in.log, first) : ~(Index)0;
    find_row(in.a, row, &begin, &end);
    for (Index p = begin + MEMBER; p < end; p += BATCH * TEAM) {
        Index cols[BATCH];
        Sum terms[BATCH];
        FOR_BATCH (k) cols[k] = in.a.cols[min(p + k * TEAM, end - 1)];
        FOR_BATCH (k) {
            if (cols[k] > next_changed) {
                first = first_change_from(in.log, first + 1, last, row, cols[k]);
                next_changed = first < last ? changed_col(in.log, first) : ~(Index)0;
            }
            terms[k].found = p + k * TEAM < end && cols[k] != next_changed;
        }
        FOR_BATCH (k)
            if (terms[k].found)
                terms[k] = term_at(in.a_values[(p + k * TEAM) & in.a_step], in.x, row, cols[k], in.status);
        FOR_BATCH (k) sum = join(sum, terms[k], in.status);
    }
    return sum;
}

/* With no list, a team takes the row of a change, if that is the row's first, and mends its sum. A row that has only
 * gained entries, or has holes and some entry besides, adds the new terms to the sum that it had. A flag is raised if a
 * row is left with none. */
KERNEL multiply_listed_rows(Index count, IN(Index) listed, CHANGES_PARAMETERS, OPERAND_PARAMETERS(AValue, a),
                            OPERAND_PARAMETERS(XValue, x), MASK_PARAMETERS, global Status *status,
                            global const uchar *had, global uchar *present, global TValue *values) {
    const Operands in = {CHANGES, PATTERN(a), a_values, a_step, {PATTERN(x), x_values, x_step}, status};
    const Index number = (Index)(get_global_id(0) / TEAM), k = min(number, count - 1);
    const Index row = listed ? listed[k] : changed_row(CHANGES, k), place = listed ? k : row;
    const bool is_first = number < count && (listed || k == 0 || changed_row(CHANGES, k - 1) != row);
    const bool is_wanted = is_first && admits(MASK, 0, row);
    const uint first = listed ? first_change_from(CHANGES, 0, change_count, row, 0) : k;
    const uint last = is_wanted ? end_of_changes(CHANGES, first, row) : first;
    bool is_stale = listed != 0;
    if (HAS_HOLES) is_stale = last - first >= a_rows[row + 1] - a_rows[row];
    Sum sum = fold_changes(in, row, first, last, &is_stale);
    local TValue sums[GROUP_SIZE];
    local uchar found[GROUP_SIZE];
    local uint any_is_stale[TEAMS], members[TEAMS];
    const uint team = ITEM / TEAM;
    if (MEMBER == 0) any_is_stale[team] = members[team] = 0;
    SYNC();
    if (is_stale) atomic_or(&any_is_stale[team], 1);
    SYNC();
    is_stale = any_is_stale[team];
    if (is_wanted && is_stale) sum = join(sum, fold_unchanged(in, row, first, last), status);
    sums[ITEM] = sum.value;
    found[ITEM] = sum.found;
    if (sum.found) atomic_max(&members[team], MEMBER + 1);
    SYNC();
    for (uint member = 1; MEMBER == 0 && member < members[team]; member++)
        sum = join(sum, (Sum){sums[ITEM + member], found[ITEM + member]}, status);
    if (MEMBER == 0 && is_first && (is_wanted || listed)) {
        if (!is_stale && (!had || had[place])) sum = join((Sum){values[place], true}, sum, status);
        if (sum.found) values[place] = sum.value;
        if (present) present[place] = sum.found;
        if (!listed && status && !sum.found) atomic_or(&status->flags, 1);
    }
}
