/* t = A * x for a sliced A and a full x. A work-item folds one piece in each of WIDTH slices, DEPTH steps at a time,
 * which keeps enough loads in flight even when rows are short. With ranked columns, each group first copies the HOT
 * most used values of x to local memory, and then works through many slices. */
#include "ops/product.cl"
#include "ops/slice_format.cl"
#include "runtime/memory.cl"

DEFINE_STREAM_LOADER(load_column, Column)
DEFINE_STREAM_LOADER(load_value, AValue)

#define EACH_LOAD(j, k) UNROLL for (uint k = 0; k < DEPTH; k++) UNROLL for (uint j = 0; j < WIDTH; j++)

KERNEL multiply_slices(uint items, IN(uint) slice_starts, IN(uint) targets, IN(uchar) lengths, IN(Column) cols,
                       IN(uint4) windows, IN(AValue) a_values, IN(XValue) x_values, uint x_count, OUT(TValue) t_values,
                       OUT(TValue) partials) {
#if COLUMNS == COLUMNS_RANKED
    local XValue hot[HOT];
    if (!X_IS_ISO) FOR_SHARE (col, min(x_count, (uint)HOT)) hot[col] = x_values[col];
    SYNC();
#endif
    for (uint item = (uint)get_global_id(0); item < items; item += (uint)get_global_size(0)) {
        const uint slice = item / SLICE * WIDTH, lane = item % SLICE;
        const uint4 window = windows_of(windows, slice * SLICE);
        uint place[WIDTH], target[WIDTH];
        int rest[WIDTH];
        TValue sum[WIDTH];
        UNROLL for (uint j = 0; j < WIDTH; j++) {
            place[j] = slice_starts[slice + j] * SLICE + lane;
            rest[j] = lengths[(slice + j) * SLICE + lane];
            target[j] = targets[(slice + j) * SLICE + lane];
        }
        /* Pieces are sorted, so the first is the longest. */
        for (int done = 0; done < rest[0]; done += DEPTH) {
            uint codes[WIDTH][DEPTH];
            AValue a[WIDTH][DEPTH];
            XValue x[WIDTH][DEPTH];
#define LIVE(j, k) (rest[j] - done > (int)(k))
            EACH_LOAD(j, k) codes[j][k] = load_column(cols + place[j] + k * SLICE, LIVE(j, k));
            EACH_LOAD(j, k) a[j][k] = A_IS_ISO ? a_values[0] : load_value(a_values + place[j] + k * SLICE, LIVE(j, k));
            EACH_LOAD(j, k) {
                const uint col = X_IS_ISO ? 0 : unpack_column(window, codes[j][k]);
#if COLUMNS == COLUMNS_RANKED
                if (!X_IS_ISO && col < HOT)
                    x[j][k] = hot[col];
                else
#endif
                    x[j][k] = x_values[col];
            }
            EACH_LOAD(j, k) {
                if (LIVE(j, k)) sum[j] = k == 0 && done == 0 ? term(a[j][k], x[j][k]) : add(sum[j], term(a[j][k], x[j][k]));
            }
            UNROLL for (uint j = 0; j < WIDTH; j++) place[j] += DEPTH * SLICE;
        }
        UNROLL for (uint j = 0; j < WIDTH; j++) {
            if (rest[j]) (target[j] & PARTIAL ? partials : t_values)[target[j] & ~PARTIAL] = sum[j];
        }
    }
}
