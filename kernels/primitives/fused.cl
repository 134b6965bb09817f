/* Several element-wise steps and reductions in one pass. src/primitives/fused_source.c defines the macros in capitals
 * that are not defined here. */
#undef X

#define RUN (GROUP_SIZE > 1 ? BATCH : FOLDS ? 8 : 1) /* positions that a work-item loads at once */

#define ITEM_OF(Type, array, p) ((global const Type *)(array))[p]
#define FROM_BITS(Type, bits, p) FROM_LITERAL(Type, bits)
#define NOTHING(Type, parameter, p)                                                                                    \
    { 0 }

/* The loads of a gather go with those of the arrays, so that they too are under way together. */
#define DECLARE_GATHERED(n)                                                                                            \
    Result_##n gathered_##n[RUN];                                                                                      \
    uchar found_##n[RUN];
#define ROW_OF(offsets, nrows) lower_bound((global const Index *)(offsets) + 1, 0, (Index)(nrows)-1, (Index)p + 1)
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
#define DECLARE_SUM(n)                                                                                                 \
    local Seats_##n seats_##n;                                                                                         \
    Sum_##n sum_##n = {0}, run_##n = {0};
#define FOLD(n, value, present) do_step_##n(&run_##n, value, present);
#define END_RUN(n)                                                                                                     \
    join_##n(&sum_##n, run_##n.value, run_##n.found);                                                                  \
    run_##n.found = false;

#define PARTIALS(number) (partials + (number)*get_num_groups(0) * PARTIAL_WORDS)
#define POST(n, number, values, present)                                                                               \
    gather_group_##n(&sum_##n, &seats_##n);                                                                            \
    if (ITEM == 0) post_sum_##n(&sum_##n, PARTIALS(number) + GROUP * PARTIAL_WORDS);
#define COLLECT(n, number, values, present)                                                                            \
    collect_sums_##n(&sum_##n, PARTIALS(number), is_last ? get_num_groups(0) : 0);                                     \
    gather_group_##n(&sum_##n, &seats_##n);                                                                            \
    if (is_last && ITEM == 0 && values) *(global Z_##n *)(values) = sum_##n.value;                                     \
    if (is_last && ITEM == 0 && present) *(global uchar *)(present) = sum_##n.found;

INLINE void order_for_other_groups(void) {
#if HAS_WARPS
    __asm__ volatile("membar.gl;" ::: "memory");
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

/* No group waits for another: the last to arrive adds up what all have posted, in a fixed order. */
KERNEL fused(Index count, Index share, uint zero, global uint *partials, global uint *arrivals PARAMETERS) {
    local uint arrived_last;
    DECLARATIONS
    const Index p = 0;
    UNIFORM_STEPS
    const size_t end = min(GROUP * share + share, count);
    for (size_t first = GROUP * share + ITEM; first < end; first += RUN * GROUP_SIZE) {
        UNROLL for (uint k = 0; k < RUN; k++) {
            const size_t p = k ? min(first + k * GROUP_SIZE, end - 1) : first;
            LOADS
        }
        UNROLL for (uint k = 0; k < RUN; k++) {
            const size_t p = first + k * GROUP_SIZE;
            if (k == 0 || p < end) {
                STEPS
            }
        }
        PARTIAL_SUMS
    }
#if FOLDS
    FOR_FOLDS(POST)
    if (ITEM == 0) {
        order_for_other_groups();
        arrived_last = atomic_inc(arrivals) == get_num_groups(0) - 1;
        if (arrived_last) atomic_xchg(arrivals, 0);
        order_for_other_groups();
    }
    SYNC();
    const bool is_last = arrived_last;
    FOR_FOLDS(COLLECT)
#endif
}
