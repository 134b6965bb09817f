/* Comes before the steps of a fused kernel. While STEP is a step's number, each name below gets it as a suffix. */
#include "primitives/rule_kinds.cl"
#include "runtime/arrivals.cl"

#define PASTED(name, number) name##_##number
#define NUMBERED(name, number) PASTED(name, number)
#define Left NUMBERED(Left, STEP)
#define Right NUMBERED(Right, STEP)
#define Result NUMBERED(Result, STEP)
#define Value NUMBERED(Value, STEP)
#define X NUMBERED(X, STEP)
#define Y NUMBERED(Y, STEP)
#define Z NUMBERED(Z, STEP)
#define Operands NUMBERED(Operands, STEP)
#define Sum NUMBERED(Sum, STEP)
#define Seats NUMBERED(Seats, STEP)
#define operate NUMBERED(operate, STEP)
#define is_candidate NUMBERED(is_candidate, STEP)
#define apply_operator NUMBERED(apply_operator, STEP)
#define evaluate NUMBERED(evaluate, STEP)
#define join NUMBERED(join, STEP)
#define gather_group NUMBERED(gather_group, STEP)
#define read_lane NUMBERED(read_lane, STEP)
#define post_sum NUMBERED(post_sum, STEP)
#define collect_sums NUMBERED(collect_sums, STEP)
#define THIS_STEP NUMBERED(do_step, STEP)

/* Hides where a value came from, so that no compiler rounds it together with the next step's work. */
#define SEAL(Type, value, zero)                                                                                        \
    do {                                                                                                               \
        union {                                                                                                        \
            Type whole;                                                                                                \
            uint words[(sizeof(Type) + 3) / 4];                                                                        \
        } sealed = {value};                                                                                            \
        UNROLL for (uint word = 0; word < sizeof(Type) / 4; word++) sealed.words[word] ^= (zero);                      \
        (value) = sealed.whole;                                                                                        \
    } while (0)

#define PARTIAL_WORDS 8       /* a value of up to four, and whether there is one */
#define COLLECTED (2 * BATCH) /* posts that a work-item loads at once */
