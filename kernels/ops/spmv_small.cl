/* w<mask> = accum(w, A * x) in one launch, with a work-item for each row. */
#include "ops/product.cl"
#include "primitives/rule.cl"

#define RUN (2 * BATCH)

KERNEL multiply_and_write(Index nrows, IN(Index) offsets, IN(Index) cols, IN(AValue) a_values,
                          OPERAND_PARAMETERS(XValue, x), OPERAND_PARAMETERS(Left, old), MASK_PARAMETERS,
                          RULE_PARAMETERS, OUT(uchar) present, OUT(Result) values) {
    const Index row = (Index)get_global_id(0);
    if (row >= nrows) return;
    const Index begin = offsets[row], end = offsets[row + 1];
    Operands in = {.has_left = has_dense_entry(PATTERN(old), row), .admitted = !MASKED || admits_dense(MASK, row)};
    if (in.has_left) in.left = old_values[row & old_step];
    Sum sum = {0};
    for (Index first = begin; first < end && in.admitted; first += RUN) {
        Index columns[RUN];
        AValue a[RUN];
        XValue x[RUN];
        bool live[RUN];
        UNROLL for (uint k = 0; k < RUN; k++) {
            columns[k] = cols[min(first + k, end - 1)];
            a[k] = a_values[A_IS_ISO ? 0 : min(first + k, end - 1)];
        }
        UNROLL for (uint k = 0; k < RUN; k++) {
            x[k] = x_values[columns[k] & x_step];
            live[k] = has_dense_entry(PATTERN(x), columns[k]) && first + k < end;
        }
        UNROLL for (uint k = 0; k < RUN; k++) if (live[k]) sum =
            join(sum, (Sum){term(a[k], x[k], row, columns[k], 0, status), true}, status);
    }
    in.right = sum.value;
    in.has_right = sum.found;
    const bool has_entry = is_candidate(THE_RULE, in.has_left, in.has_right, in.admitted);
    Result result;
    if (has_entry && evaluate(THE_RULE, in, row, &result)) values[row] = result;
    if (present) present[row] = has_entry;
}
