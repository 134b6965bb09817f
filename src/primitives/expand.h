/* Each source stands for a span of positions in some other array. Expanding lists every pair of a source and a position
 * of its span, in order, with equal work for each pair (a load-balanced search). */
#pragma once

#include "primitives/entries.h"

/* Both arrays have 64-bit items, so that no total can wrap. */
typedef struct {
    uint64_t sources;
    Buffer *begins;
    Buffer *lengths; /* once counted, each source's first pair */
    uint64_t pairs;
} Spans;

typedef struct {
    uint64_t count;
    bool wide;
    Buffer *sources, *positions;
} Expansion;

#define SPANS_ARGS(s) BUF((s).begins), BUF((s).lengths)

/* Room for a kernel to fill. */
GrB_Info spans_new(Scope *scope, uint64_t sources, Spans *spans);
GrB_Info spans_count(Scope *scope, Spans *spans);
/* Lists `count` pairs from the `first`. The result is wide if asked for, or if it must be. */
GrB_Info expand(Scope *scope, const Spans *spans, uint64_t first, uint64_t count, bool wide, Expansion *result);
