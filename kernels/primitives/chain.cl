/* What a kernel needs to run a chain of steps. src/primitives/fused_source.c defines the macros in capitals that are
 * not defined here, or by the kernel. */
#undef X

#define AS_PARAMETER(Type, name) , Type name
#define CHAIN_PARAMETERS                                                                                               \
    Index positions, Index share, uint zero, global uint *posted_sums,                                                 \
        global uint *arrivals FOR_PARAMETERS(AS_PARAMETER)

#define ITEM_OF(Type, array, p) ((global const Type *)(array))[p]
#define FROM_BITS(Type, bits, p) FROM_LITERAL(Type, bits)
#define NOTHING(Type, parameter, p)                                                                                    \
    { 0 }

#define POSTED(number) (posted_sums + (number)*get_num_groups(0) * PARTIAL_WORDS)
#define POST(n, number, values, present)                                                                               \
    local Seats_##n seats_##n;                                                                                         \
    gather_group_##n(&SUM_OF(n), &seats_##n);                                                                          \
    if (ITEM == 0 && !is_alone) post_sum_##n(&SUM_OF(n), POSTED(number) + GROUP * PARTIAL_WORDS);
#define COLLECT(n, number, values, present)                                                                            \
    collect_sums_##n(&SUM_OF(n), POSTED(number), is_last ? get_num_groups(0) : 0);                                     \
    gather_group_##n(&SUM_OF(n), &seats_##n);
#define WRITE_SUM(n, number, values, present)                                                                          \
    if (is_last && ITEM == 0 && values) *(global Z_##n *)(values) = SUM_OF(n).value;                                   \
    if (is_last && ITEM == 0 && present) *(global uchar *)(present) = SUM_OF(n).found;

/* The last lines of the kernel, which every work-item must reach. SUM_OF(n) is its part of a fold. Only with warps may
 * a group pass over a barrier that it has no use for. */
#if FOLDS
#define FINISH_FOLDS                                                                                                   \
    local uint arrived_last;                                                                                           \
    const bool is_alone = HAS_WARPS && get_num_groups(0) == 1;                                                         \
    FOR_FOLDS(POST)                                                                                                    \
    const bool is_last = is_alone || arrives_last(arrivals, &arrived_last);                                            \
    if (!HAS_WARPS || (is_last && !is_alone)) {                                                                        \
        FOR_FOLDS(COLLECT)                                                                                             \
    }                                                                                                                  \
    FOR_FOLDS(WRITE_SUM)
#else
#define FINISH_FOLDS
#endif
