/* src/storage/lines.h */
#include "primitives/pattern.cl"
#include "primitives/sequence.cl"

KERNEL renumber(Index count, IN(Index) places, SEQUENCE_PARAMETERS(list), OUT(Index) indices) {
    FOR_SPREAD (p, count) indices[p] = (Index)item_at(SEQUENCE(list), places[p]);
}

KERNEL find_rows(Index count, IN(Index) rows, SEQUENCE_PARAMETERS(list), OPERAND_PARAMETERS(uchar, matrix),
                 OUT(ulong) begins, OUT(ulong) lengths) {
    FOR_SPREAD (p, count) {
        Index begin, end;
        find_row(PATTERN(matrix), rows ? rows[p] : (Index)item_at(SEQUENCE(list), p), &begin, &end);
        begins[p] = begin;
        lengths[p] = end - begin;
    }
}

KERNEL find_in_list(Index count, IN(Index) indices, SORTED_PARAMETERS(sorted), uint only_last, OUT(ulong) begins,
                    OUT(ulong) lengths) {
    FOR_SPREAD (p, count) {
        const ulong first = items_below(SORTED(sorted), indices[p]);
        const ulong end = items_below(SORTED(sorted), indices[p] + 1UL);
        const ulong begin = only_last && end > first ? end - 1 : first;
        begins[p] = begin;
        lengths[p] = end - begin;
    }
}

KERNEL rank_in_list(Index count, IN(Index) indices, SORTED_PARAMETERS(sorted), OUT(Index) ranks) {
    FOR_SPREAD (p, count) ranks[p] = (Index)items_below(SORTED(sorted), indices[p]);
}

/* The sort is stable, so of the places that hold one index, the last is the last in sorted order too. */
KERNEL flag_last_repeats(Index count, IN(Index) entry_places, SEQUENCE_PARAMETERS(list), SORTED_PARAMETERS(sorted),
                         SEQUENCE_PARAMETERS(places), OUT(uchar) flags) {
    FOR_SPREAD (p, count) {
        const ulong end = items_below(SORTED(sorted), item_at(SEQUENCE(list), entry_places[p]) + 1);
        flags[p] = item_at(SEQUENCE(places), end - 1) == entry_places[p];
    }
}

/* Without `rows`, every row counts as listed. A dense vector has no `cols`. */
KERNEL flag_region(Index count, IN(Index) rows, IN(Index) cols, IN(uchar) present, SORTED_PARAMETERS(row_list),
                   SORTED_PARAMETERS(col_list), uint outside, OUT(uchar) flags) {
    FOR_SPREAD (p, count) {
        const bool inside =
            (!rows || has_item(SORTED(row_list), rows[p])) & has_item(SORTED(col_list), cols ? cols[p] : p);
        flags[p] = (!present || present[p]) && inside != (outside != 0);
    }
}
