/* The values of a product that ops/spmv/direction_optimising.cl has searched. With no `firsts`, one value serves all
 * entries. */
#include "ops/product.cl"

KERNEL first_terms(uint count, IN(uint) firsts, IN(AValue) a_values, IN(XValue) x_values, uint x_step,
                   OUT(uchar) present, OUT(TValue) values) {
    FOR_TILE (p, count) {
        const uint inner = firsts ? ~firsts[p] : 0;
        if (firsts) present[p] = inner != UINT_MAX;
        if (inner != UINT_MAX) values[p] = term(a_values[0], x_values[inner & x_step], p, inner, 0, 0);
    }
}
