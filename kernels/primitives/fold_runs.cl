/* One work-item folds one run, in order. The prelude defines Value, Z, the casts and operate. */
KERNEL fold_runs(Index runs, IN(Index) starts, Index count, IN(Value) values, Index step, global Status *status,
                 OUT(Z) result) {
    FOR_TILE (run, runs) {
        const Index end = run + 1 < runs ? starts[run + 1] : count;
        const Value first = values[starts[run] & step];
        Z sum = value_to_z(first);
        for (Index p = starts[run] + 1; p < end; p++) {
            const Value next = values[p & step];
            sum = operate(z_to_x(sum), value_to_y(next), (Site){status});
        }
        result[run] = sum;
    }
}
