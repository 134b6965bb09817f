/* Sums of integers by a monoid that picks an operand, which no order of atomics can change (describe_picking). */
#if SUM_BITS == 64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define SWAP_IF atom_cmpxchg
#else
#define SWAP_IF atomic_cmpxchg
#endif

/* The sum is stored with the bits of `flipped` inverted. A term that would not change an earlier sum changes no later
 * one, so most take no atomic. It gives the stored bits that the term met. */
INLINE Bits add_to_sum(volatile global Bits *sum, Bits flipped, TValue next) {
    for (Bits seen = PLAIN_LOADS ? *sum : SWAP_IF(sum, 0, 0);;) {
        const Bits wanted = (Bits)add((TValue)(seen ^ flipped), next, (Site){0}) ^ flipped;
        const Bits found = wanted == seen ? seen : SWAP_IF(sum, seen, wanted);
        if (found == seen) return seen;
        seen = found;
    }
}
