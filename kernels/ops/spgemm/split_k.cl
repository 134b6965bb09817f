/* src/ops/spgemm/split_k.c. A's entries are cut into chunks of `length`, and the part of row r in chunk c is piece
 * c + r. The pieces' sums lie column by column, and `found` starts as zeros. */
#include "ops/product.cl"

#define SHARES (sizeof(TValue) <= 64 ? 128U : 8U)
#define SHORTEST_SHARE 8

/* A work-item takes a chunk. */
KERNEL fold_pieces(Index count, uint length, Index nrows, Index pieces, IN(Index) a_offsets, IN(Index) a_cols,
                   IN(AValue) a_values, Index a_step, IN(Index) b_offsets, IN(Index) b_cols, IN(XValue) b_values,
                   Index b_step, global Status *status, global uchar *found, global TValue *sums) {
    const Index chunk = (Index)get_global_id(0);
    if (chunk > (count - 1) / length) return;
    const Index begin = chunk * length, end = min(begin + length, count);
    Index row = lower_bound(a_offsets + 1, 0, nrows, begin + 1);
    for (Index first = begin; first < end; first += BATCH) {
        Index inners[BATCH], starts[BATCH], ends[BATCH];
        FOR_BATCH (k) inners[k] = a_cols[min(first + k, end - 1)];
        FOR_BATCH (k) starts[k] = b_offsets[inners[k]];
        FOR_BATCH (k) ends[k] = first + k < end ? b_offsets[inners[k] + 1] : 0;
        Index cols[BATCH]; /* most ways have one term, so the first of each is loaded ahead */
        AValue a[BATCH];
        XValue values[BATCH];
        FOR_BATCH (k) {
            if (starts[k] >= ends[k]) continue;
            a[k] = a_values[(first + k) & a_step];
            cols[k] = b_cols[starts[k]];
            values[k] = b_values[starts[k] & b_step];
        }
        FOR_BATCH (k)
            for (Index b = starts[k]; b < ends[k]; b++) {
                while (a_offsets[row + 1] <= first + k) row++;
                if (b > starts[k]) {
                    cols[k] = b_cols[b];
                    values[k] = b_values[b & b_step];
                }
                const size_t slot = (size_t)cols[k] * pieces + chunk + row;
                const TValue next = term(a[k], values[k], row, inners[k], cols[k], status);
                sums[slot] = found[slot] ? add(sums[slot], next, (Site){status}) : next;
                found[slot] = true;
            }
    }
}

/* A group takes a position of the result. */
KERNEL add_pieces(uint length, Index ncols, Index pieces, IN(Index) a_offsets, IN(uchar) found, IN(TValue) sums,
                  global Status *status, OUT(uchar) present, OUT(TValue) values) {
    local TValue share_sums[SHARES];
    local uchar share_found[SHARES];
    const Index row = GROUP / ncols, begin = a_offsets[row], end = a_offsets[row + 1];
    const size_t first = (size_t)(GROUP % ncols) * pieces + begin / length + row;
    const Index count = begin < end ? (end - 1) / length - begin / length + 1 : 0;
    const Index share = max((Index)SHORTEST_SHARE, (count + SHARES - 1) / SHARES);
    const uint used = (uint)((count + share - 1) / share);
    FOR_SHARE (i, used) {
        Sum sum = {0};
        for (size_t slot = first + i * share; slot < first + min(i * share + share, count); slot++)
            if (found[slot]) sum = join(sum, (Sum){sums[slot], true}, status);
        share_sums[i] = sum.value;
        share_found[i] = sum.found;
    }
    SYNC();
    if (ITEM == 0) {
        Sum sum = {0};
        for (uint i = 0; i < used; i++) sum = join(sum, (Sum){share_sums[i], share_found[i]}, status);
        if (sum.found) values[GROUP] = sum.value;
        present[GROUP] = sum.found;
    }
}
