/* src/storage/lines.h */
#include "primitives/pattern.cl"
#include "primitives/sequence.cl"

KERNEL renumber(Index count, IN(Index) places, SEQUENCE_PARAMETERS(list), OUT(Index) indices) {
    FOR_TILE (p, count) indices[p] = (Index)item_at(SEQUENCE(list), places[p]);
}

KERNEL find_rows(Index count, IN(Index) rows, SEQUENCE_PARAMETERS(list), OPERAND_PARAMETERS(uchar, matrix),
                 OUT(ulong) begins, OUT(ulong) lengths) {
    FOR_TILE (p, count) {
        Index begin, end;
        find_row(PATTERN(matrix), rows ? rows[p] : (Index)item_at(SEQUENCE(list), p), &begin, &end);
        begins[p] = begin;
        lengths[p] = end - begin;
    }
}

KERNEL find_in_list(Index count, IN(Index) indices, SEQUENCE_PARAMETERS(sorted), ulong length, OUT(ulong) begins,
                    OUT(ulong) lengths) {
    FOR_TILE (p, count) {
        const ulong begin = items_below(SEQUENCE(sorted), length, indices[p]);
        begins[p] = begin;
        lengths[p] = items_below(SEQUENCE(sorted), length, indices[p] + 1UL) - begin;
    }
}

/* The sort is stable, so of the places that hold one index, the last is the last in sorted order too. */
KERNEL flag_last_repeats(Index count, IN(Index) entry_places, SEQUENCE_PARAMETERS(list), SEQUENCE_PARAMETERS(sorted),
                         SEQUENCE_PARAMETERS(places), ulong length, OUT(uchar) flags) {
    FOR_TILE (p, count) {
        const ulong end = items_below(SEQUENCE(sorted), length, item_at(SEQUENCE(list), entry_places[p]) + 1);
        flags[p] = item_at(SEQUENCE(places), end - 1) == entry_places[p];
    }
}

/* A vector has no `rows`, and a dense one no `cols`. */
KERNEL flag_region(Index count, IN(Index) rows, IN(Index) cols, IN(uchar) present, SEQUENCE_PARAMETERS(row_list),
                   ulong row_count, SEQUENCE_PARAMETERS(col_list), ulong col_count, uint outside, OUT(uchar) flags) {
    FOR_TILE (p, count) {
        const bool inside = has_item(SEQUENCE(row_list), row_count, rows ? rows[p] : 0) &&
                            has_item(SEQUENCE(col_list), col_count, cols ? cols[p] : p);
        flags[p] = (!present || present[p]) && inside != (outside != 0);
    }
}
