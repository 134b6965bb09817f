/* One work-item folds one run, in order. The prelude defines Value, Z, the casts and operate. Where a run covers a
 * whole tile and the operator is associative, fold_tiles has folded that already. */

#define RUN (BATCH > 1 && sizeof(Value) <= 8 ? 16 : 1) /* values that are loaded together */

INLINE Z fold_onto(Z sum, IN(Value) values, Index step, Index begin, Index end, global Status *status) {
    Index p = begin;
    for (; RUN > 1 && end - p >= RUN; p += RUN) {
        Value run[RUN];
        UNROLL for (uint k = 0; k < RUN; k++) run[k] = values[(p + k) & step];
        UNROLL for (uint k = 0; k < RUN; k++) sum = operate(z_to_x(sum), value_to_y(run[k]), (Site){status});
    }
    _Pragma("unroll 1") for (; p < end; p++) {
        const Value next = values[p & step];
        sum = operate(z_to_x(sum), value_to_y(next), (Site){status});
    }
    return sum;
}

KERNEL fold_tiles(Index runs, IN(Index) starts, Index count, IN(Value) values, Index step, OUT(Z) tile_sums) {
    const Index tile = (Index)get_global_id(0), begin = tile * TILE;
    if (tile >= count / TILE) return;
    const Index next_run = lower_bound(starts, 0, runs, begin);
    if (next_run < runs && starts[next_run] < begin + TILE) return;
    const Value first = values[begin & step];
    tile_sums[tile] = fold_onto(value_to_z(first), values, step, begin + 1, begin + TILE, 0);
}

/* A group takes `share` runs. */
KERNEL segmented_reduce(Index runs, IN(Index) starts, Index count, IN(Value) values, Index step, IN(Z) tile_sums,
                        uint share, global Status *status, OUT(Z) result) {
    for (Index run = GROUP * share + ITEM; run < min(runs, (GROUP + 1) * share); run += GROUP_SIZE) {
        const Index begin = starts[run], end = run + 1 < runs ? starts[run + 1] : count;
        const Value first = values[begin & step];
        Index p = tile_sums && end - begin > SHORTEST_REGROUPED ? min((begin / TILE + 1) * TILE, end) : end;
        Z sum = fold_onto(value_to_z(first), values, step, begin + 1, p, status);
#if ASSOCIATIVE
        for (; end - p >= TILE; p += TILE) sum = operate(sum, tile_sums[p / TILE], (Site){status});
#endif
        result[run] = fold_onto(sum, values, step, p, end, status);
    }
}
