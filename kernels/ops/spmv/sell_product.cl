/* A * x for a full x, from the SELL form. A work-item folds WIDTH pieces, whose entries of one step it loads as one
 * vector, and takes DEPTH steps at a time. With HOT columns, each group first copies the values of x for the first
 * CACHED of its panel to local memory, and then works through many slices. If PACKED, the hot values have been listed.
 * With STREAMING, the matrix leaves the cache to x. */
#include "ops/spmv/output.cl"
#include "ops/spmv/sell_format.cl"
#include "runtime/memory.cl"

DEFINE_RUN_LOADER(load_near_columns, ushort, WIDTH)
DEFINE_RUN_LOADER(load_columns, uint, WIDTH)
DEFINE_RUN_LOADER(load_values, AValue, WIDTH)

#define FOR_PIECES(j) UNROLL for (uint j = 0; j < WIDTH; j++)
#define FOR_STEPS(k, depth) UNROLL for (uint k = 0; k < (depth); k++)

typedef struct {
    global const uint *slice_starts, *column_starts, *targets;
    global const uchar *lengths;
    global const ushort *cols;
    global const uint4 *windows;
    global const AValue *a;
    global const XValue *x, *packed;
    global const uint *hottest;
    global TValue *partials;
    Output out;
    local const XValue *cached;
    uint first_cached;
} Inputs;

/* One lane's part of a slice. */
typedef struct {
    global const ushort *cols;
    global const AValue *a;
    uint4 windows;
    uint steps, lengths[WIDTH];
    TValue sums[WIDTH];
} Lane;

/* A value that is seldom used would only push the WARM ones out of the first-level cache. */
INLINE XValue packed_x_at(Inputs in, uint col) {
    global const XValue *place = col < HOT ? in.packed + col : in.x + (col - HOT);
    if (!HAS_WARPS || 8 % sizeof(XValue) != 0 || col < WARM) return *place;
    union {
        uint words[2];
        XValue value;
    } loaded;
    load_from_afar(loaded.words, place, sizeof(XValue));
    return loaded.value;
}

INLINE XValue x_at(Inputs in, uint col) {
    if (X_IS_ISO) return in.x[0];
    if (CACHED && col - in.first_cached < CACHED) return in.cached[col - in.first_cached];
    if (PACKED) return packed_x_at(in, col);
    return in.x[HOT > CACHED && col < HOT ? in.hottest[col] : col - HOT];
}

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
INLINE void fold_steps(Inputs in, Lane *lane, const bool near, uint first, const uint depth) {
    uint cols[DEPTH][WIDTH];
    AValue a[DEPTH][WIDTH];
    XValue x[DEPTH][WIDTH];
    FOR_STEPS (k, A_IS_ISO ? 0 : depth) load_values(a[k], lane->a + (first + k) * SLICE);
    FOR_STEPS (k, depth) load_step(lane, near, first + k, cols[k]);
    FOR_STEPS (k, depth)
        FOR_PIECES (j) x[k][j] = x_at(in, cols[k][j]);
    keep_loads_together();
    FOR_STEPS (k, depth)
        FOR_PIECES (j) {
            if (!BUILT_IN && first + k >= lane->lengths[j]) continue;
            const TValue next = term(A_IS_ISO ? in.a[0] : a[k][j], x[k][j], 0, 0, 0, 0);
            const TValue joined = k == 0 && first == 0 ? next : add(lane->sums[j], next, (Site){0});
            lane->sums[j] = first + k < lane->lengths[j] ? joined : lane->sums[j];
        }
}

INLINE void fold_lane(Inputs in, Lane *lane, const bool near) {
    uint step = 0;
    _Pragma("unroll 1") for (; step + DEPTH <= lane->steps; step += DEPTH) fold_steps(in, lane, near, step, DEPTH);
    _Pragma("unroll 1") for (; DEPTH > 1 && step < lane->steps; step++) fold_steps(in, lane, near, step, 1);
}

INLINE void multiply_slice(Inputs in, uint slice, uint number) {
    const uint start = in.slice_starts[slice], first_piece = slice * SLICE + number;
    const uint4 windows = HAS_NEAR ? windows_of(in.windows, first_piece) : NO_WINDOW;
    const bool near = !HAS_FAR || is_near(windows);
    const size_t unit = HAS_NEAR ? in.column_starts[slice] : 2 * start;
    Lane lane = {in.cols + unit * SLICE + number * WIDTH * (near ? 1 : 2),
                 in.a + (A_IS_ISO ? 0 : start * SLICE + number * WIDTH), windows, in.slice_starts[slice + 1] - start};
    uint targets[WIDTH];
    FOR_PIECES (j) lane.lengths[j] = in.lengths[first_piece + j * SLICE_LANES];
    FOR_PIECES (j) targets[j] = in.targets[first_piece + j * SLICE_LANES];
    if (HAS_NEAR && near)
        fold_lane(in, &lane, true);
    else
        fold_lane(in, &lane, false);
    FOR_PIECES (j) {
        if (!lane.lengths[j]) continue;
        if (targets[j] & PARTIAL)
            in.partials[targets[j] & ~PARTIAL] = lane.sums[j];
        else
            write_row(in.out, NO_MASK, targets[j], (Sum){lane.sums[j], true});
    }
}

INLINE void cache_panel(Inputs in, local XValue *cached) {
    _Pragma("unroll 12") for (uint first = 0; first < CACHED; first += GROUP_SIZE) {
        const uint code = in.first_cached + min(first + ITEM, CACHED - 1U);
        const XValue value = PACKED ? in.packed[code] : in.x[in.hottest[code]];
        if (first + ITEM < CACHED) cached[first + ITEM] = value;
    }
}

/* The slices get ever shorter, so they are dealt out across the groups, to and fro. */
INLINE void do_job(Inputs in, Job job) {
    const uint hands = job.groups * (GROUP_SIZE / SLICE_LANES);
    uint hand = ITEM / SLICE_LANES * job.groups + job.number;
    for (uint dealt = 0; dealt + hand < job.slices; dealt += hands, hand = hands - 1 - hand)
        multiply_slice(in, job.first_slice + dealt + hand, ITEM % SLICE_LANES);
}

KERNEL multiply_slices(uint slices, IN(uint) slice_starts, IN(uint) column_starts, IN(uint) targets, IN(uchar) lengths,
                       IN(ushort) cols, IN(uint4) windows, IN(AValue) a_values, IN(XValue) x_values, IN(XValue) packed,
                       IN(uint) hottest, OUT(TValue) partials, IN(Job) jobs, OUTPUT_PARAMETERS) {
    local XValue cached[CACHED ? CACHED : 1];
    const Inputs in = {
        slice_starts, column_starts, targets, lengths,  cols,   windows, a_values,
        x_values,     packed,        hottest, partials, OUTPUT, cached,  CACHED && PACKED ? jobs[GROUP].first_code : 0};
    if (CACHED) {
        cache_panel(in, cached);
        SYNC();
        do_job(in, jobs[GROUP]);
    } else if (get_global_id(0) / SLICE_LANES < slices) {
        multiply_slice(in, (uint)(get_global_id(0) / SLICE_LANES), (uint)get_global_id(0) % SLICE_LANES);
    }
    write_empty_rows(in.out, NO_MASK);
}
