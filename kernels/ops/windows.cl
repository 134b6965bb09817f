/* A windowed column is two bits that choose one of its tile's windows, and 14 that count from the window's start. */

#define WINDOW_BITS 14
#define WINDOW_WIDTH (1U << WINDOW_BITS)

INLINE uint unpack_column(uint4 windows, uint code) {
    const uint2 half_of = code & 2 * WINDOW_WIDTH ? windows.zw : windows.xy;
    return (code & WINDOW_WIDTH ? half_of.y : half_of.x) + code % WINDOW_WIDTH;
}
