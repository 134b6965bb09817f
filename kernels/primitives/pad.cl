/* src/primitives/late_count.h. The answer may be in host memory, so one work-item of a group fetches it. */

KERNEL pad_list(Index room, Index nrows, Index ncols, IN(Total) answer, IN(Index) offsets, OUT(Index) padded_offsets,
                OUT(Index) rows, OUT(Index) cols, OUT(uchar) flags) {
    local Index count;
    if (ITEM == 0) count = GROUP * TILE < room ? (Index)(*answer % COUNT_ALARM) : 0;
    SYNC();
    FOR_TILE (p, room) {
        flags[p] = p < count;
        if (p >= count) cols[p] = ncols + p;
        if (p >= count && rows) rows[p] = nrows - 1;
    }
    FOR_TILE (row, offsets ? nrows + 1 : 0) padded_offsets[row] = row < nrows ? offsets[row] : room;
}
