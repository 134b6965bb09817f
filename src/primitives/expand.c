#include "primitives/expand.h"

#include "primitives/scan.h"

#include "kernel_sources.h"

GrB_Info spans_new(Scope *scope, uint64_t sources, Spans *spans) {
    *spans = (Spans){.sources = sources};
    TRY(buffer_new(scope, sources, sizeof(uint64_t), &spans->begins));
    return buffer_new(scope, sources + 1, sizeof(uint64_t), &spans->lengths);
}

GrB_Info spans_count(Scope *scope, Spans *spans) {
    return scan_and_read(scope, true, spans->lengths, spans->sources, &spans->pairs);
}

GrB_Info expand(Scope *scope, const Spans *spans, uint64_t first, uint64_t count, bool wide, Expansion *result) {
    *result = (Expansion){count, .wide = wide || needs_wide(scope, larger(count, spans->sources))};
    Program *program;
    TRY(program_for_width(scope, kernel_primitives_expand, result->wide, &program));
    TRY(buffer_new(scope, count, index_size(result->wide), &result->sources));
    TRY(buffer_new(scope, count, index_size(result->wide), &result->positions));
    return launch(scope, program, "expand", tiles_of(count),
                  ARGS(IDX(spans->sources), SPANS_ARGS(*spans), U64(first), IDX(count), BUF(result->sources),
                       BUF(result->positions)));
}
