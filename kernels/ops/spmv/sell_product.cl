/* A * x for a full x, from the SELL form. A work-item folds WIDTH pieces, whose entries of one step it loads as one
 * vector, and takes DEPTH steps at a time; or RUN_DEPTH, in a slice that has runs of RUN columns. With STREAMING, the
 * matrix leaves the cache to x. */
#include "ops/spmv/output.cl"
#include "ops/spmv/sell_format.cl"
#include "runtime/memory.cl"

DEFINE_RUN_LOADER(load_near_columns, ushort, WIDTH)
DEFINE_RUN_LOADER(load_columns, uint, WIDTH)
DEFINE_RUN_LOADER(load_values, AValue, WIDTH)

#define FOR_PIECES(j) UNROLL for (uint j = 0; j < WIDTH; j++)
#define FOR_STEPS(k, depth) UNROLL for (uint k = 0; k < (depth); k++)
#define DEEPEST (DEPTH > RUN_DEPTH ? DEPTH : RUN_DEPTH)

typedef struct {
    global const uint *slice_starts, *column_starts, *targets;
    global const uchar *lengths;
    global const ushort *cols;
    global const uint4 *windows;
    global const AValue *a;
    global const XValue *x;
    global TValue *partials;
    Output out;
} Inputs;

/* One lane's part of a slice. */
typedef struct {
    global const ushort *cols;
    global const AValue *a;
    uint4 windows;
    uint steps, lengths[WIDTH];
    TValue sums[WIDTH];
} Lane;

INLINE void load_step(const Lane *lane, const bool near, uint step, uint cols[WIDTH]) {
    if (near) {
        ushort codes[WIDTH];
        load_near_columns(codes, lane->cols + step * SLICE);
        FOR_PIECES (j) cols[j] = unpack_column(lane->windows, codes[j]);
    } else {
        load_columns(cols, (global const uint *)lane->cols + step * SLICE);
    }
}

/* The padding of a short piece points at a valid column, so the loads do not depend on the lengths. Nor do built-in
 * operators; a user's must not see values that the product never asks for. */
INLINE void fold_steps(Inputs in, Lane *lane, const bool near, const uint run, uint first, const uint depth) {
    uint cols[DEEPEST][WIDTH];
    AValue a[DEEPEST][WIDTH];
    XValue x[DEEPEST][WIDTH];
    FOR_STEPS (k, A_IS_ISO ? 0 : depth) load_values(a[k], lane->a + (first + k) * SLICE);
    FOR_STEPS (k, depth / run) load_step(lane, near, first / run + k, cols[k]);
    FOR_STEPS (k, depth)
        FOR_PIECES (j) x[k][j] = in.x[X_IS_ISO ? 0 : (size_t)cols[k / run][j] + k % run];
    keep_loads_together();
    FOR_STEPS (k, depth)
        FOR_PIECES (j) {
            if (!BUILT_IN && first + k >= lane->lengths[j]) continue;
            const TValue next = term(A_IS_ISO ? in.a[0] : a[k][j], x[k][j], 0, 0, 0, 0);
            const TValue joined = k == 0 && first == 0 ? next : add(lane->sums[j], next, (Site){0});
            lane->sums[j] = first + k < lane->lengths[j] ? joined : lane->sums[j];
        }
}

INLINE void fold_runs(Inputs in, Lane *lane, const bool near, const uint run, const uint depth) {
    uint step = 0;
    _Pragma("unroll 1") for (; step + depth <= lane->steps; step += depth) fold_steps(in, lane, near, run, step, depth);
    _Pragma("unroll 1") for (; depth > run && step < lane->steps; step += run)
        fold_steps(in, lane, near, run, step, run);
}

INLINE void fold_lane(Inputs in, Lane *lane, const bool near, uint slice) {
    if (RUN > 1 && has_runs(lane->windows, lane->steps, in.column_starts[slice + 1] - in.column_starts[slice]))
        fold_runs(in, lane, near, RUN, RUN_DEPTH);
    else
        fold_runs(in, lane, near, 1, DEPTH);
}

INLINE void multiply_slice(Inputs in, uint slice, uint number) {
    const uint start = in.slice_starts[slice], first_piece = slice * SLICE + number;
    const uint4 windows = HAS_NEAR ? windows_of(in.windows, first_piece) : NO_WINDOW;
    const bool near = !HAS_FAR || is_near(windows);
    const size_t unit = HAS_NEAR || RUN > 1 ? in.column_starts[slice] : 2 * start;
    Lane lane = {in.cols + unit * SLICE + number * WIDTH * (near ? 1 : 2),
                 in.a + (A_IS_ISO ? 0 : start * SLICE + number * WIDTH), windows, in.slice_starts[slice + 1] - start};
    uint targets[WIDTH];
    FOR_PIECES (j) lane.lengths[j] = in.lengths[first_piece + j * SLICE_LANES];
    FOR_PIECES (j) targets[j] = in.targets[first_piece + j * SLICE_LANES];
    if (HAS_NEAR && near)
        fold_lane(in, &lane, true, slice);
    else
        fold_lane(in, &lane, false, slice);
    FOR_PIECES (j) {
        if (!lane.lengths[j]) continue;
        if (targets[j] & PARTIAL)
            in.partials[targets[j] & ~PARTIAL] = lane.sums[j];
        else
            write_row(in.out, NO_MASK, targets[j], (Sum){lane.sums[j], true});
    }
}

KERNEL multiply_slices(uint slices, IN(uint) slice_starts, IN(uint) column_starts, IN(uint) targets, IN(uchar) lengths,
                       IN(ushort) cols, IN(uint4) windows, IN(AValue) a_values, IN(XValue) x_values,
                       OUT(TValue) partials, OUTPUT_PARAMETERS ENDING_PARAMETERS) {
    OPEN_ENDING;
    const Inputs in = {slice_starts, column_starts, targets,  lengths,  cols,
                       windows,      a_values,      x_values, partials, OUTPUT};
    if (get_global_id(0) / SLICE_LANES < slices)
        multiply_slice(in, (uint)(get_global_id(0) / SLICE_LANES), (uint)get_global_id(0) % SLICE_LANES);
    write_empty_rows(in.out, NO_MASK);
    FINISH_FOLDS
}
