/* The slots that a product leaves out (src/ops/spmv/holes.h), and the value that stands for no terms. */
#include "ops/product.cl"

typedef struct {
    global const uint *bits; /* or null */
    TValue identity;
} Holes;

#define HOLES_PARAMETERS IN(uint) hole_bits, ulong identity_low, ulong identity_high
#define HOLES holes_new(hole_bits, identity_low, identity_high)

INLINE Holes holes_new(global const uint *bits, ulong low, ulong high) {
    const union {
        ulong words[2];
        TValue value;
    } identity = {{low, high}};
    return (Holes){bits, identity.value};
}

INLINE uint word_of_holes(Holes holes, Index slot) { return holes.bits ? holes.bits[slot / 32] : 0; }

/* A bit for each of `count` slots, which lie in one word. */
INLINE uint holes_from(Holes holes, Index first, uint count) {
    return word_of_holes(holes, first) >> first % 32 & bits_below(count);
}
