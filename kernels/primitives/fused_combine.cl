/* A step of a fused kernel that does what combine_dense.cl does. */
#include "primitives/rule_step.cl"

INLINE bool THIS_STEP(Result *result, uint zero, Index p, Left left, bool has_left, Right right, bool has_right,
                      bool admitted, Rule rule) {
    const Operands in = {left, right, has_left, has_right, admitted, p};
    *result = (Result){0};
    const bool has_entry = is_candidate(rule, has_left, has_right, admitted) && evaluate(rule, in, p, result) > 0;
    SEAL(Result, *result, zero);
    return has_entry;
}
