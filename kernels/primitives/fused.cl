/* Several element-wise steps and reductions in one pass. */
#include "primitives/chain.cl"

#define LOADED (GROUP_SIZE > 1 ? BATCH : FOLDS ? 8 : 1) /* positions that a work-item loads at once */

/* The loads of a gather go with those of the arrays, so that they too are under way together. */
#define DECLARE_GATHERED(n)                                                                                            \
    Result_##n gathered_##n[LOADED];                                                                                   \
    uchar found_##n[LOADED];
#define ROW_OF(offsets, nrows) lower_bound((global const Index *)(offsets) + 1, 0, (Index)(nrows)-1, (Index)p + 1)
#define ROW_START(offsets, shape) ROW_OF(offsets, (shape) >> 32) * (uint)(shape)
#define GATHER(n, cols, ncols, values, row, is_present)                                                                \
    {                                                                                                                  \
        const Index col = ITEM_OF(Index, cols, p), position = (row) * (Index)(ncols) + min(col, (Index)(ncols)-1);     \
        gathered_##n[k] = ITEM_OF(Result_##n, values, position);                                                       \
        found_##n[k] = (col < (ncols)) & (is_present);                                                                 \
    }
#define TAKE_GATHERED(n)                                                                                               \
    const Result_##n value_##n = gathered_##n[k];                                                                      \
    const uchar present_##n = found_##n[k];

/* A run is summed apart, so that the next need not wait for it. */
#define SUM_OF(n) sum_##n
#define DECLARE_SUM(n, number, values, present) Sum_##n sum_##n = {0}, run_##n = {0};
#define FOLD(n, value, present) do_step_##n(&run_##n, value, present);
#define END_RUN(n, number, values, present)                                                                            \
    join_##n(&sum_##n, run_##n.value, run_##n.found);                                                                  \
    run_##n.found = false;

KERNEL fused(CHAIN_PARAMETERS) {
    FOR_FOLDS(DECLARE_SUM)
    DECLARATIONS
    const Index p = 0;
    UNIFORM_STEPS
    const size_t end = min(GROUP * share + share, positions);
    for (size_t first = GROUP * share + ITEM; first < end; first += LOADED * GROUP_SIZE) {
        UNROLL for (uint k = 0; k < LOADED; k++) {
            const size_t p = k ? min(first + k * GROUP_SIZE, end - 1) : first;
            LOADS
        }
        UNROLL for (uint k = 0; k < LOADED; k++) {
            const size_t p = first + k * GROUP_SIZE;
            if (k == 0 || p < end) {
                STEPS
            }
        }
        FOR_FOLDS(END_RUN)
    }
    FINISH_FOLDS
}
