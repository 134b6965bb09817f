/* Sorts the rows of A * B into bins. The prelude defines the limits and costs of src/runtime/tuning.h, in capitals. */
#include "ops/spgemm/bin.h"

#define SHORT_WAY 40 /* terms in a window; longer ways keep a group busy, and their terms meet more often */
#define NEAR 64      /* rows of B that are this close lie in the same few cache lines, or will be wanted soon */

typedef struct {
    global const Index *a_offsets, *a_cols, *b_offsets, *b_cols;
    global const ulong *terms_before; /* each entry of A; null if no row has many terms */
    uint longest_gather, short_batch, medium_batch, long_batch;
    ulong dearest_row;
    bool sweeps_terms;
} Facts;

/* Whether a row with entries is about as long as the row before it, and starts or ends near where that does, as in a
 * mesh. */
INLINE bool follows_neighbour(global const Index *offsets, global const Index *cols, Index row) {
    if (row == 0) return true;
    const Index before = offsets[row - 1], begin = offsets[row], end = offsets[row + 1];
    return before < begin && 3 * (ulong)abs_diff(end - begin, begin - before) <= end - before &&
           (abs_diff(cols[before], cols[begin]) <= NEAR || abs_diff(cols[begin - 1], cols[end - 1]) <= NEAR);
}

INLINE ulong count_terms(Facts in, Index begin, Index end) {
    if (in.terms_before) return in.terms_before[end] - in.terms_before[begin];
    ulong terms = 0;
    for (Index a = begin; a < end; a++) terms += in.b_offsets[in.a_cols[a] + 1] - in.b_offsets[in.a_cols[a]];
    return terms;
}

/* The columns between a row's first and last, going by a few of its ways. */
INLINE ulong guess_span(Facts in, Index begin, Index ways) {
    enum { SAMPLES = 4 };
    Index low = ~(Index)0, high = 0;
    for (uint k = 0; k < SAMPLES; k++) {
        const Index inner = in.a_cols[begin + (ulong)(ways - 1) * k / (SAMPLES - 1)];
        if (in.b_offsets[inner] == in.b_offsets[inner + 1]) continue;
        low = min(low, in.b_cols[in.b_offsets[inner]]);
        high = max(high, in.b_cols[in.b_offsets[inner + 1] - 1]);
    }
    return low < high ? high - low + 1 : ULONG_MAX / 2;
}

INLINE bool fits_batch(uint batch, Index ways, ulong terms) { return terms <= batch && ways <= batch / TERMS_PER_WAY; }

INLINE Bin choose_bin(Facts in, Index begin, Index ways, ulong terms, uint ncols, bool is_scattered) {
    /* Merging pays where neighbouring work-items read the same rows of B. */
    if (ways <= FEW_WAYS && terms <= (is_scattered ? LONGEST_SCATTERED_MERGE : LONGEST_MERGE)) return MERGE_FEW;
    if (ways <= MANY_WAYS && terms <= LONGEST_MERGE && !is_scattered) return MERGE_MANY;
    if (ways <= MANY_WAYS && terms && terms <= in.longest_gather) return GATHER;
    if (fits_batch(in.short_batch, ways, terms)) return RANK_SHORT;

    const ulong windows = min((min(guess_span(in, begin, ways), (ulong)ncols) + WINDOW - 1) / WINDOW, terms + 1);
    const ulong window_ps = (ulong)SWEPT_WINDOW_PS * min(ncols, WINDOW) / WINDOW;
    const ulong by_ways = terms * SWEPT_TERM_PS + windows * (window_ps + (ulong)ways * SWEPT_WAY_PS);
    const bool has_short_ways = terms < SHORT_WAY * windows * ways;
    const ulong by_terms =
        in.sweeps_terms && has_short_ways
            ? terms * STAGED_TERM_PS + windows * (STAGED_WINDOW_PS + 2 * window_ps + (ulong)ways * STAGED_WAY_PS)
            : ULONG_MAX;
    const ulong sweeping = min(by_ways, by_terms);
    const ulong ranking =
        ways <= max(in.medium_batch, in.long_batch) / TERMS_PER_WAY ? terms * RANKED_TERM_PS : ULONG_MAX;
    const ulong cheapest = min(sweeping, ranking);
    if (cheapest > min(in.dearest_row, (terms + ways) * SORTED_TERM_PS)) return SORT;
    if (sweeping < ranking) return by_terms < by_ways ? SWEEP_TERMS : SWEEP_WAYS;
    return fits_batch(in.medium_batch, ways, terms) || !in.long_batch ? RANK_MEDIUM : RANK_LONG;
}

/* Adds a group's tallies to the totals, and replaces them by what the totals were. */
INLINE void add_tallies(local uint *tallies, global uint *totals) {
    SYNC();
    FOR_SHARE (bin, BINS)
        if (tallies[bin]) tallies[bin] = atomic_add(&totals[bin], tallies[bin]);
    SYNC();
}

/* Each group takes BINNED_ROWS rows, which vote on whether they are scattered. */
KERNEL choose_bins(Index nrows, uint ncols, IN(Index) a_offsets, IN(Index) a_cols, IN(Index) b_offsets,
                   IN(Index) b_cols, IN(ulong) terms_before, uint longest_gather, uint short_batch, uint medium_batch,
                   uint long_batch, ulong dearest_row, uint sweeps_terms, OUT(uchar) bins, global Tallies *totals) {
    local uint tallies[BINS], longest[BINS], strays;
    const Facts in = {a_offsets,   a_cols,       b_offsets,  b_cols,      terms_before,     longest_gather,
                      short_batch, medium_batch, long_batch, dearest_row, sweeps_terms != 0};
    const Index first = GROUP * BINNED_ROWS;
    const uint rows = (uint)min(nrows - first, (Index)BINNED_ROWS);
    FOR_SHARE (bin, BINS) tallies[bin] = longest[bin] = 0;
    if (ITEM == 0) strays = 0;
    SYNC();
    FOR_SHARE (k, GROUP_SIZE > 1 ? rows : 0)
        if (a_offsets[first + k] < a_offsets[first + k + 1] && !follows_neighbour(a_offsets, a_cols, first + k))
            atomic_inc(&strays);
    SYNC();
    FOR_SHARE (k, rows) {
        const Index begin = a_offsets[first + k];
        const Index end = a_offsets[first + k + 1];
        const ulong terms = count_terms(in, begin, end);
        const Bin bin = choose_bin(in, begin, end - begin, terms, ncols, strays > rows / 4);
        if (GROUP_SIZE > 1 && bin <= MERGE_MANY && terms > LONGEST_SCATTERED_MERGE)
            atomic_max(&longest[bin], (uint)terms);
        bins[first + k] = (uchar)bin;
        take_turn(&tallies[bin]);
    }
    add_tallies(tallies, totals->rows);
    FOR_SHARE (bin, MERGE_MANY + 1)
        if (longest[bin]) atomic_max(&totals->longest_merges[bin], longest[bin]);
}

/* Lists the rows bin by bin. */
KERNEL list_bins(Index nrows, IN(uchar) bins, global Tallies *totals, OUT(uint) list) {
    local uint tallies[BINS];
    FOR_SHARE (bin, BINS) tallies[bin] = 0;
    SYNC();
    FOR_TILE (row, nrows) take_turn(&tallies[bins[row]]);
    add_tallies(tallies, totals->listed);
    FOR_SHARE (bin, BINS)
        for (uint earlier = 0; earlier < bin; earlier++) tallies[bin] += totals->rows[earlier];
    SYNC();
    FOR_TILE (row, nrows) list[take_turn(&tallies[bins[row]])] = (uint)row;
}
