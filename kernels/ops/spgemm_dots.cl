/* A work-item intersects a row of A with a row of B', for one entry of the result. */
#include "ops/product.cl"
#include "primitives/pattern.cl"

#define SKEW 8 /* a list this many times longer than the other is searched, not walked */

KERNEL multiply_dots(Index count, IN(Index) rows, IN(Index) cols, OPERAND_PARAMETERS(AValue, a),
                     OPERAND_PARAMETERS(XValue, b), global Status *status, OUT(uchar) found, OUT(TValue) values) {
    FOR_SHARE (lane, (uint)min(count - GROUP * LANES, (Index)LANES)) {
        const Index p = GROUP * LANES + lane, row = rows[p], col = cols[p];
        Index a, a_end, b, b_end;
        find_row(PATTERN(a), row, &a, &a_end);
        find_row(PATTERN(b), col, &b, &b_end);
        const bool searches_a = (a_end - a) / SKEW > b_end - b, searches_b = (b_end - b) / SKEW > a_end - a;
        Sum sum = {0};
        while (a < a_end && b < b_end) {
            const Index in_a = a_cols[a], in_b = b_cols[b];
            if (in_a == in_b)
                sum = join(sum, (Sum){term(a_values[a & a_step], b_values[b & b_step], row, in_a, col, status), true},
                           status);
            a += in_a <= in_b;
            b += in_b <= in_a;
            if (searches_a && in_a < in_b) a = lower_bound(a_cols, a, a_end, in_b);
            if (searches_b && in_b < in_a) b = lower_bound(b_cols, b, b_end, in_a);
        }
        found[p] = sum.found;
        values[p] = sum.value;
    }
}
