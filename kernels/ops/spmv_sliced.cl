/* t = A * x for a sliced A and a full x. A work-item folds WIDTH pieces, whose entries of one step it loads as one
 * vector, and takes DEPTH steps at a time. With HOT columns, each group first copies the values of x for the first
 * CACHED of its panel to local memory, and then works through many slices. If PACKED, the hot values have been listed.
 */
#include "ops/product.cl"
#include "ops/slice_format.cl"

/* A mesh is faster with plain loads. Elsewhere x needs all of the cache. */
#define STREAMING (COLUMNS != COLUMNS_WINDOWED)
#include "runtime/memory.cl"

DEFINE_RUN_LOADER(load_columns, Column, WIDTH)
DEFINE_RUN_LOADER(load_values, AValue, WIDTH)

#define FOR_PIECES(j) UNROLL for (uint j = 0; j < WIDTH; j++)
#define FOR_STEPS(k, depth) UNROLL for (uint k = 0; k < (depth); k++)

typedef struct {
    global const Column *cols;
    global const AValue *a;
    global const XValue *x, *packed;
    local const XValue *cached;
    uint first_cached;
    global const uint *hottest;
    uint4 windows;
} Inputs;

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

INLINE XValue x_at(Inputs in, Column code) {
    if (X_IS_ISO) return in.x[0];
    const uint col = unpack_column(in.windows, code);
    if (CACHED && col - in.first_cached < CACHED) return in.cached[col - in.first_cached];
    if (PACKED) return packed_x_at(in, col);
    return in.x[HOT > CACHED && col < HOT ? in.hottest[col] : col - HOT];
}

/* The padding of a short piece points at a valid column, so the loads do not depend on the lengths. Nor do built-in
 * operators; a user's must not see values that the product never asks for. */
INLINE void fold_steps(Inputs in, uint first, const uint depth, const uint lengths[WIDTH], TValue sums[WIDTH]) {
    Column codes[DEPTH][WIDTH];
    AValue a[DEPTH][WIDTH];
    XValue x[DEPTH][WIDTH];
    FOR_STEPS (k, depth) load_columns(codes[k], in.cols + first * SLICE + k * SLICE);
    FOR_STEPS (k, A_IS_ISO ? 0 : depth) load_values(a[k], in.a + first * SLICE + k * SLICE);
    FOR_STEPS (k, depth)
        FOR_PIECES (j) x[k][j] = x_at(in, codes[k][j]);
    keep_loads_together();
    FOR_STEPS (k, depth)
        FOR_PIECES (j) {
            if (!BUILT_IN && first + k >= lengths[j]) continue;
            const TValue next = term(A_IS_ISO ? in.a[0] : a[k][j], x[k][j], 0, 0, 0, 0);
            const TValue joined = k == 0 && first == 0 ? next : add(sums[j], next, (Site){0});
            sums[j] = first + k < lengths[j] ? joined : sums[j];
        }
}

KERNEL multiply_slices(uint slices, IN(uint) slice_starts, IN(uint) targets, IN(uchar) piece_lengths, IN(Column) cols,
                       IN(uint) column_key, IN(Job) jobs, IN(AValue) a_values, IN(XValue) x_values, IN(XValue) packed,
                       OUT(TValue) t_values, OUT(TValue) partials) {
    local XValue cached[CACHED ? CACHED : 1];
#if CACHED
    const Job job = jobs[GROUP];
    const uint first_cached = PACKED ? job.first_code : 0;
    _Pragma("unroll 12") for (uint first = 0; first < CACHED; first += GROUP_SIZE) {
        const uint code = first_cached + min(first + ITEM, CACHED - 1U);
        const XValue value = PACKED ? packed[code] : x_values[column_key[code]];
        if (first + ITEM < CACHED) cached[first + ITEM] = value;
    }
    SYNC();
    /* The slices get ever shorter, so they are dealt out across the groups, to and fro. */
    const uint lane = ITEM % SLICE_LANES, hands = job.groups * (GROUP_SIZE / SLICE_LANES);
    uint hand = ITEM / SLICE_LANES * job.groups + job.number;
    for (uint dealt = 0; dealt + hand < job.slices; dealt += hands, hand = hands - 1 - hand) {
        const uint slice = job.first_slice + dealt + hand;
#else
    const uint first_cached = 0;
    const uint lane = (uint)get_global_id(0) % SLICE_LANES, slice = (uint)(get_global_id(0) / SLICE_LANES);
    if (slice < slices) {
#endif
        const uint steps = slice_starts[slice + 1] - slice_starts[slice];
        const uint start = slice_starts[slice] * SLICE + lane * WIDTH;
        const Inputs in = {cols + start, a_values + (A_IS_ISO ? 0 : start),
                           x_values,     packed,
                           cached,       first_cached,
                           column_key,   windows_of((global const uint4 *)column_key, slice * SLICE)};
        uint lengths[WIDTH], target[WIDTH];
        TValue sums[WIDTH] = {0};
        FOR_PIECES (j) lengths[j] = (piece_lengths + slice * SLICE + lane)[j * SLICE_LANES];
        FOR_PIECES (j) target[j] = (targets + slice * SLICE + lane)[j * SLICE_LANES];

        uint step = 0;
        _Pragma("unroll 1") for (; step + DEPTH <= steps; step += DEPTH) fold_steps(in, step, DEPTH, lengths, sums);
        _Pragma("unroll 1") for (; DEPTH > 1 && step < steps; step++) fold_steps(in, step, 1, lengths, sums);
        FOR_PIECES (j)
            if (lengths[j]) (target[j] & PARTIAL ? partials : t_values)[target[j] & ~PARTIAL] = sums[j];
    }
}
