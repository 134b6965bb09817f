/* src/primitives/gather_step.h. The prelude defines Result. A fused kernel has GATHER in its place. */

KERNEL gather_slots(Index count, IN(Index) offsets, IN(Index) cols, Index nrows, Index ncols, IN(Result) values,
                    IN(uchar) present, OUT(Result) gathered, OUT(uchar) found) {
    FOR_SPREAD (p, count) {
        const Index position = lower_bound(offsets + 1, 0, nrows - 1, p + 1) * ncols + min(cols[p], ncols - 1);
        gathered[p] = values[position];
        if (found) found[p] = cols[p] < ncols && present[position];
    }
}
