/* src/ops/spmv/row_lengths.h */

KERNEL row_lengths(Index nrows, IN(Index) offsets, OUT(uchar) present, OUT(Result) lengths) {
    FOR_TILE (row, nrows) {
        const Index length = offsets[row + 1] - offsets[row];
        present[row] = length > 0;
        lengths[row] = length_to_result(length);
    }
}
