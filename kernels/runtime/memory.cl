/* Loads that tell the cache what to keep. Without warps they are plain loads. */

#ifndef SLICE_HINT
#define SLICE_HINT ".L1::no_allocate"
#endif

/* 16 aligned bytes that will not be needed again. */
INLINE uint4 load_once(global const uint4 *address) {
#if HAS_WARPS
    uint x, y, z, w;
    __asm__("ld.global.nc.L1::evict_first.v4.b32 {%0, %1, %2, %3}, [%4];" : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : "l"(address));
    return (uint4)(x, y, z, w);
#else
    return *address;
#endif
}

/* Defines name(run, items), which loads `length` items that start at a multiple of `length`. */
#define DEFINE_RUN_LOADER(name, Type, length)                                                                          \
    INLINE void name(Type run[length], IN(Type) items) {                                                               \
        if (HAS_WARPS && sizeof(Type) <= 8 && sizeof(Type) * (length) % 16 == 0) {                                     \
            union {                                                                                                    \
                uint4 words[(sizeof(Type) * (length) + 15) / 16];                                                      \
                Type items[length];                                                                                    \
            } loaded;                                                                                                  \
            UNROLL for (uint k = 0; k < sizeof loaded / 16; k++) loaded.words[k] =                                     \
                load_once((global const uint4 *)items + k);                                                            \
            UNROLL for (uint k = 0; k < (length); k++) run[k] = loaded.items[k];                                       \
        } else {                                                                                                       \
            UNROLL for (uint k = 0; k < (length); k++) run[k] = items[k];                                              \
        }                                                                                                              \
    }

#if HAS_WARPS
#define LOAD_IF(bits, constraint, result, address, wanted)                                                             \
    __asm__("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p ld.global.nc" SLICE_HINT ".u" #bits " %0, [%1]; }"               \
            : constraint(result)                                                                                       \
            : "l"(address), "r"((uint)(wanted)))

/* Defines name(item, wanted), which loads an item that will not be needed again, or gives zero, without a branch. */
#define DEFINE_STREAM_LOADER(name, Type)                                                                               \
    INLINE Type name(global const Type *item, bool wanted) {                                                           \
        union {                                                                                                        \
            ulong wide;                                                                                                \
            uint narrow;                                                                                               \
            Type item;                                                                                                 \
        } loaded = {0};                                                                                                \
        if (sizeof(Type) == 2)                                                                                         \
            LOAD_IF(16, "+r", loaded.narrow, item, wanted);                                                            \
        else if (sizeof(Type) == 4)                                                                                    \
            LOAD_IF(32, "+r", loaded.narrow, item, wanted);                                                            \
        else if (sizeof(Type) == 8)                                                                                    \
            LOAD_IF(64, "+l", loaded.wide, item, wanted);                                                              \
        else if (wanted)                                                                                               \
            loaded.item = *item;                                                                                       \
        return loaded.item;                                                                                            \
    }
#else
#define DEFINE_STREAM_LOADER(name, Type)                                                                               \
    INLINE Type name(global const Type *item, bool wanted) {                                                           \
        Type loaded = {0};                                                                                             \
        if (wanted) loaded = *item;                                                                                    \
        return loaded;                                                                                                 \
    }
#endif
