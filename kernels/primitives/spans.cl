/* Counted spans (src/primitives/expand.h). */

/* The last source in [low, high] whose first pair is not after this one. */
INLINE Index source_of(IN(ulong) firsts, Index low, Index high, ulong pair) {
    while (low < high) {
        const Index middle = high - (high - low) / 2;
        if (firsts[middle] <= pair)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
