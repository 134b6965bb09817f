/* Writes one entry into a dense object, by a rule that keeps the old one. It is a step of a fused kernel, and the whole
 * of storage/in_place.cl. */
#include "primitives/rule_step.cl"

INLINE void THIS_STEP(Index at, Right change, global Result *values, global uchar *present) {
    const Operands in = {values[at], change, !present || present[at], true, true};
    Result result;
    evaluate((Rule){0}, in, at, &result);
    values[at] = result;
    if (present) present[at] = 1;
}
