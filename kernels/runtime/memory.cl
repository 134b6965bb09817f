/* Loads that tell the cache what to keep. Without warps they are plain loads. */

#ifndef STREAM_HINT
#define STREAM_HINT ".L1::evict_first"
#endif
#ifndef HOT_HINT
#define HOT_HINT ".L1::evict_last"
#endif
#ifndef COLD_HINT
#define COLD_HINT ".L1::no_allocate"
#endif

/* 16 aligned bytes that will not be needed again. */
INLINE uint4 load_once(global const uint4 *address) {
#if HAS_WARPS
    uint x, y, z, w;
    __asm__("ld.global.nc" STREAM_HINT ".v4.b32 {%0, %1, %2, %3}, [%4];" : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : "l"(address));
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
#define LOAD_BY_HEAT(bits, constraint, result, address, is_hot)                                                        \
    __asm__("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p ld.global.nc" HOT_HINT ".b" #bits " %0, [%1];"                       \
        " @!p ld.global.nc" COLD_HINT ".b" #bits " %0, [%1]; }"                                                        \
        : constraint(result)                                                                                           \
        : "l"(address), "r"((uint)(is_hot)))

/* Defines name(item, is_hot), which keeps cold items from pushing hot ones out of the cache. */
#define DEFINE_HEAT_LOADER(name, Type)                                                                                 \
    INLINE Type name(global const Type *item, bool is_hot) {                                                           \
        union {                                                                                                        \
            Type item;                                                                                                 \
            uint narrow;                                                                                               \
            ulong wide;                                                                                                \
        } loaded;                                                                                                      \
        if (sizeof(Type) == 4)                                                                                         \
            LOAD_BY_HEAT(32, "=r", loaded.narrow, item, is_hot);                                                       \
        else if (sizeof(Type) == 8)                                                                                    \
            LOAD_BY_HEAT(64, "=l", loaded.wide, item, is_hot);                                                         \
        else                                                                                                           \
            loaded.item = *item;                                                                                       \
        return loaded.item;                                                                                            \
    }
#else
#define DEFINE_HEAT_LOADER(name, Type)                                                                                 \
    INLINE Type name(global const Type *item, bool is_hot) { return *item; }
#endif
