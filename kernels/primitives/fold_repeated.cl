/* Folds `count` copies of one value, by doubling. No step goes past the count, so none overflows needlessly. The
 * prelude is that of fold_all.cl. */
typedef Z Summand;
#define add operate
#include "primitives/sum.cl"

KERNEL fold_repeated(ulong count, IN(Value) values, global Status *status, OUT(Z) sums) {
    if (ITEM != 0) return;
    const Value value = values[0];
    Sum sum = {0};
    for (int bit = 63 - (int)clz(count); bit >= 0; bit--)
        sum = join(join(sum, sum, status), (Sum){value_to_z(value), count >> bit & 1}, status);
    sums[0] = sum.value;
}
