/* What happens at one position (src/primitives/rule.h). The prelude defines RULE, REACH, MASKED, the stored types Left,
 * Right and Result, the operator with its types X, Y and Z, and the casts between them. */
#include "primitives/pattern.cl"
#include "primitives/rule_kinds.cl"
#include "primitives/rule_step.cl"
