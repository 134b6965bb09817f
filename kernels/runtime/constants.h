/* For the host and the kernels alike, as is every header under kernels/. */
#ifndef CLGB_CONSTANTS_H
#define CLGB_CONSTANTS_H

#define TILE 1024 /* slots for one work-group */
#define LANES 128 /* a tile is cut into this many runs where work is sequential */
#define WARP 32

#ifdef __OPENCL_VERSION__
typedef ulong Total;
#else
#include <stdint.h>
typedef uint64_t Total;
#endif

/* Added to a count, by a kernel that has something else to report. */
#define COUNT_ALARM (1 << 30)

/* The few bytes through which kernels answer the host. */
typedef struct {
    Total total;
    int failures[2]; /* the lowest code that a program's first and second operator returned, or 0 */
    unsigned flags;  /* bits with a meaning agreed between a kernel and its caller */
} Status;

#endif
