/* Multiplies each entry by the diagonal's entry at its line. The lines are listed, or else are the rows of a plan.
 * Only a diagonal with gaps has offsets, or as a vector a bitmap. */
#include "ops/product.cl"
#include "ops/spmv/row_ends.cl"

KERNEL scale(Index count, IN(Index) lines, IN(RowEnds) row_ends, IN(Index) row_ids, IN(AValue) a_values, Index a_step,
             IN(Index) offsets, IN(uchar) present, IN(XValue) d_values, Index d_step, global Status *status,
             OUT(uchar) found, OUT(TValue) values) {
    if (GROUP_SIZE == 1 && !found) { /* a core follows the rows as it goes */
        Index rank = lines ? 0 : row_ends[GROUP * TILE_WORDS].before;
        FOR_TILE (p, count) {
            const Index line = lines ? lines[p] : row_ids ? row_ids[rank] : rank;
            values[p] = term(a_values[p & a_step], d_values[line & d_step], 0, 0, 0, status);
            if (!lines) rank += row_ends[p / 32].bits >> p % 32 & 1;
        }
        return;
    }
    FOR_BATCHES (first) {
        AValue a[BATCH];
        XValue d[BATCH];
        Index line[BATCH];
        bool meets[BATCH];
        FOR_BATCH (k) {
            const Index p = min(GROUP * TILE + BATCH_SLOT(first, k), count - 1);
            a[k] = a_values[p & a_step];
            line[k] = lines ? lines[p] : rank_of_entry(row_ends, p);
        }
        FOR_BATCH (k) {
            if (row_ids) line[k] = row_ids[line[k]];
            meets[k] = offsets ? offsets[line[k]] < offsets[line[k] + 1] : !present || present[line[k]];
            if (meets[k]) d[k] = d_values[(offsets ? offsets[line[k]] : line[k]) & d_step];
        }
        FOR_BATCH (k) {
            const Index p = GROUP * TILE + BATCH_SLOT(first, k);
            if (BATCH_SLOT(first, k) >= TILE || p >= count) continue;
            if (meets[k]) values[p] = term(a[k], d[k], 0, 0, 0, status);
            if (found) found[p] = meets[k];
        }
    }
}
