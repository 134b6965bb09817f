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
