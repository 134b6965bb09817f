/* src/ops/spmv/dense.c describes the shape of the work. The prelude defines SLOTS, TRANSPOSED, and PLAIN if every
 * position of the matrix and of x has an entry and is wanted. */
#include "ops/product.cl"
#include "primitives/pattern.cl"

typedef struct {
    Index ncols;
    global const uchar *a_present, *x_present;
    global const AValue *a_values;
    global const Index *x_cols;
    global const XValue *x_values;
    Index a_step, x_step;
    global Status *status;
} Operands;

/* Adds the terms of an output at BATCH slots of x, `stride` apart, that are before `end`. */
INLINE Sum add_batch(Sum sum, Operands in, Index output, Index first, uint stride, Index end) {
    AValue a[BATCH];
    XValue x[BATCH];
    Index inner[BATCH];
    bool has_term[BATCH];
    FOR_BATCH (k) {
        const Index slot = k ? min(first + k * stride, end - 1) : first;
        inner[k] = !PLAIN && in.x_cols ? in.x_cols[slot] : slot;
        const Index p = TRANSPOSED ? inner[k] * in.ncols + output : output * in.ncols + inner[k];
        has_term[k] = (!k || first + k * stride < end) &&
                      (PLAIN || ((!in.x_present || in.x_present[slot]) && (!in.a_present || in.a_present[p])));
        if (PLAIN || has_term[k]) a[k] = in.a_values[p & in.a_step], x[k] = in.x_values[slot & in.x_step];
    }
    FOR_BATCH (k)
        if (has_term[k]) sum = join(sum, (Sum){term(a[k], x[k], output, inner[k], 0, in.status), true}, in.status);
    return sum;
}

KERNEL multiply_dense(Index outputs, Index inner, Index ncols, uint block, uint lanes, uint chunk, IN(uchar) a_present,
                      IN(AValue) a_values, Index a_step, IN(Index) x_cols, IN(uchar) x_present, IN(XValue) x_values,
                      Index x_step, MASK_PARAMETERS, global Status *status, OUT(uchar) present, OUT(TValue) values) {
    local TValue sums[SLOTS];
    local uchar found[SLOTS];
    const Operands in = {ncols, a_present, x_present, a_values, x_cols, x_values, a_step, x_step, status};
    const Index blocks = (outputs + block - 1) / block, first_output = GROUP % blocks * block;
    const Index begin = GROUP / blocks * chunk, end = min(begin + chunk, inner);
    const uint width = (uint)min(outputs - first_output, (Index)block);
    if (GROUP_SIZE == 1 && TRANSPOSED && PLAIN) { /* a core sweeps each row in turn, in a loop that can be vectorised */
        for (Index row = begin; row < end; row++)
            for (uint k = 0; k < width; k++) {
                const TValue next = term(a_values[(row * ncols + first_output + k) & a_step], x_values[row & x_step],
                                         first_output + k, row, 0, status);
                sums[k] = row == begin ? next : add(sums[k], next, (Site){status});
            }
        for (uint k = 0; k < width; k++) found[k] = true;
    } else {
        FOR_SHARE (slot, block * lanes) {
            const uint k = TRANSPOSED ? slot % block : slot / lanes, lane = TRANSPOSED ? slot / block : slot % lanes;
            const bool is_wanted = k < width && (PLAIN || admits(MASK, 0, first_output + k));
            Sum sum = {0};
            for (Index first = begin + lane; is_wanted && first < end; first += BATCH * lanes)
                sum = add_batch(sum, in, first_output + k, first, lanes, end);
            sums[lane * block + k] = sum.value;
            found[lane * block + k] = sum.found;
        }
    }
    SYNC();
    FOR_SHARE (k, width) {
        Sum total = {0};
        for (uint lane = 0; lane < lanes; lane++)
            total = join(total, (Sum){sums[lane * block + k], found[lane * block + k]}, status);
        const Index place = GROUP / blocks * outputs + first_output + k;
        if (total.found) values[place] = total.value;
        if (!PLAIN && present) present[place] = total.found;
    }
}
