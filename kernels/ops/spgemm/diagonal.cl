/* Raises a flag if a CSR matrix has an entry off its diagonal. */
KERNEL find_strays(Index nrows, IN(Index) offsets, IN(Index) cols, global Status *status) {
    local uint gathered;
    uint strays = 0;
    FOR_TILE (row, nrows) {
        const Index length = offsets[row + 1] - offsets[row];
        strays |= length > 1 || (length == 1 && cols[offsets[row]] != row);
    }
    raise_flags(status, &gathered, strays);
}
