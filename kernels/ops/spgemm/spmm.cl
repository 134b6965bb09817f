/* A * B for a full B. A work-item makes RUN neighbouring entries of a row, so a row's work-items read whole rows of B
 * together. Where a long row of A covers an aligned stretch of PART entries, multiply_parts has folded that already.
 * Where it covers FAN aligned parts, or FAN of those, fold_parts may have left their sum in the place of the first.
 * The prelude defines RUN, PART, FAN, and Offset, the type of the result's indices. */
#include "ops/product.cl"
#include "ops/spmv/row_ends.cl"

#define RUN_OF(Type)                                                                                                   \
    struct __attribute__((aligned(RUN > 1 ? RUN * sizeof(Type) : __alignof__(Type)))) {                                \
        Type at[RUN];                                                                                                  \
    }
#define FOR_RUN(j) UNROLL for (uint j = 0; j < RUN; j++)

typedef RUN_OF(XValue) Factors;
typedef RUN_OF(TValue) Sums;

/* A row has `lanes` work-items, and 1 << lane_bits are set aside for it. */
#define INPUT_PARAMETERS                                                                                               \
    IN(Index) a_cols, IN(AValue) a_values, Index a_step, IN(Factors) b, ulong lanes, uint lane_bits,                   \
        IN(RowEnds) row_ends, global Status *status
#define LANE (get_global_id(0) & ((1UL << lane_bits) - 1))
#define INPUTS ((Inputs){a_cols, a_values, a_step, b + LANE, lanes, (Index)(LANE * RUN), status})

typedef struct {
    global const Index *a_cols;
    global const AValue *a_values;
    Index a_step;
    global const Factors *b;
    ulong lanes;
    Index col;
    global Status *status;
} Inputs;

/* `sums` has no values yet if the row, or the part, starts at `begin`. */
INLINE void fold_entries(Inputs in, Index row, Index begin, Index end, Index start, Sums *sums) {
    for (Index p = begin; p < end; p += BATCH) {
        Index inner[BATCH];
        AValue a[BATCH];
        Factors b[BATCH];
        FOR_BATCH (k) inner[k] = in.a_cols[min(p + k, end - 1)];
        FOR_BATCH (k) a[k] = in.a_values[min(p + k, end - 1) & in.a_step];
        FOR_BATCH (k) b[k] = in.b[inner[k] * in.lanes];
        FOR_BATCH (k) {
            if (p + k >= end) continue;
            FOR_RUN (j) {
                const TValue next = term(a[k], b[k].at[j], row, inner[k], in.col + j, in.status);
                sums->at[j] = p + k == start ? next : add(sums->at[j], next, (Site){in.status});
            }
        }
    }
}

KERNEL multiply_parts(Index count, IN(Index) row_ids, INPUT_PARAMETERS, OUT(Sums) parts) {
    const size_t part = get_global_id(0) >> lane_bits;
    if (part >= count || LANE >= lanes) return;
    const Index begin = (Index)part * PART, rank = rank_of_entry(row_ends, begin);
    if (rank != rank_of_entry(row_ends, begin + PART - 1)) return;
    Sums sums = {0};
    fold_entries(INPUTS, row_ids ? row_ids[rank] : rank, begin, begin + PART, begin, &sums);
    parts[part * lanes + LANE] = sums;
}

/* Folds parts that each stand for `span` of them. */
KERNEL fold_parts(Index count, Index span, INPUT_PARAMETERS, global Sums *parts) {
    const size_t number = get_global_id(0) >> lane_bits;
    if (number >= count || LANE >= lanes) return;
    const Index first = (Index)number * FAN * span;
    if (rank_of_entry(row_ends, first * PART) != rank_of_entry(row_ends, (first + FAN * span) * PART - 1)) return;
    Sums sums = parts[first * lanes + LANE];
    _Pragma("unroll 5") for (uint k = 1; k < FAN; k++) {
        const Sums part = parts[(first + k * span) * lanes + LANE];
        FOR_RUN (j) sums.at[j] = add(sums.at[j], part.at[j], (Site){status});
    }
    parts[first * lanes + LANE] = sums;
}

/* How many parts the one that starts at `p` stands for. */
INLINE Index span_at(Index p, Index end, Index widest) {
    Index span = 1;
    while (span < widest && (p / PART & (span * FAN - 1)) == 0 && (end - p) / PART >= span * FAN) span *= FAN;
    return span;
}

/* `parts` is NULL if no row is long, and `cols` if the result shares B's. */
KERNEL multiply_rows(Index nrows, IN(Index) a_offsets, INPUT_PARAMETERS, IN(Sums) parts, Index widest_span,
                     OUT(Offset) offsets, OUT(Offset) cols, OUT(Sums) values) {
    const size_t row = get_global_id(0) >> lane_bits;
    if (row > nrows || LANE >= lanes) return;
    const Index begin = a_offsets[row], end = a_offsets[min((Index)row + 1, nrows)];
    const ulong place = rank_of_entry(row_ends, begin) * lanes + LANE;
    if (LANE == 0) offsets[row] = (Offset)(place * RUN);
    if (begin == end) return;

    Sums sums = {0};
    Index p = parts ? min((begin + PART - 1) / PART * PART, end) : end;
    fold_entries(INPUTS, (Index)row, begin, p, begin, &sums);
    for (; end - p >= PART; p += span_at(p, end, widest_span) * PART) {
        const Sums part = parts[p / PART * lanes + LANE];
        FOR_RUN (j) sums.at[j] = p == begin ? part.at[j] : add(sums.at[j], part.at[j], (Site){status});
    }
    fold_entries(INPUTS, (Index)row, p, end, begin, &sums);
    values[place] = sums;
    if (cols)
        FOR_RUN (j) cols[place * RUN + j] = (Offset)(LANE * RUN + j);
}
