/* Loads of data that is read once. The including file defines STREAMING, which keeps wide ones out of the cache. */

#if HAS_WARPS
#if STREAMING
#define HINT ".L1::no_allocate"
#else
#define HINT ""
#endif
#define LOAD_ONCE(hint, to, from)                                                                                      \
    __asm__("ld.global.nc" hint ".v4.b32 {%0, %1, %2, %3}, [%4];"                                                      \
            : "=r"((to)[0]), "=r"((to)[1]), "=r"((to)[2]), "=r"((to)[3])                                               \
            : "l"(from))

/* `bytes` is a power of two from 4 up, and the address is a multiple of it. */
INLINE void load_once(uint *to, global const uint *from, const uint bytes) {
    if (bytes == 4) __asm__("ld.global.nc" HINT ".b32 %0, [%1];" : "=r"(to[0]) : "l"(from));
    if (bytes == 8) __asm__("ld.global.nc" HINT ".v2.b32 {%0, %1}, [%2];" : "=r"(to[0]), "=r"(to[1]) : "l"(from));
    if (bytes == 16) LOAD_ONCE(HINT, to, from);
    /* Longer runs take several loads from the same cache sectors, which must stay until the last. */
    if (bytes > 16) UNROLL for (uint k = 0; k < bytes / 4; k += 4) LOAD_ONCE(".L1::evict_first", to + k, from + k);
}
#else
INLINE void load_once(uint *to, global const uint *from, const uint bytes) {
    if (bytes == 4) to[0] = *from;
    if (bytes == 8) vstore2(*(global const uint2 *)from, 0, to);
    UNROLL for (uint k = 0; k < bytes / 16; k++) vstore4(((global const uint4 *)from)[k], k, to);
}
#endif

/* Defines name(run, items), which loads `length` items, a power of two, that start at a multiple of `length`. */
#define DEFINE_RUN_LOADER(name, Type, length)                                                                          \
    INLINE void name(Type *run, global const Type *items) {                                                            \
        if ((HAS_WARPS || BATCH > 1) && 8 % sizeof(Type) == 0 && sizeof(Type) * (length) >= 4) {                       \
            union {                                                                                                    \
                uint words[sizeof(Type) * (length) / 4 + 4];                                                           \
                Type items[length];                                                                                    \
            } loaded;                                                                                                  \
            load_once(loaded.words, (global const uint *)items, sizeof loaded.items);                                  \
            UNROLL for (uint k = 0; k < (length); k++) run[k] = loaded.items[k];                                       \
        } else {                                                                                                       \
            UNROLL for (uint k = 0; k < (length); k++) run[k] = items[k];                                              \
        }                                                                                                              \
    }
