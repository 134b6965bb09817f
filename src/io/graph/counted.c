#include "io/graph/counted.h"

#include "io/number.h"
#include "io/value.h"

GrB_Info parse_count(const char **cursor, const char *what, uint64_t *count) {
    const char *word = *cursor;
    const NumberStatus status = parse_unsigned(cursor, count);
    if (status == NUMBER_MISSING || !ends_word(**cursor)) return NOT_A_NUMBER(word, ' ', what);
    if (status == NUMBER_TOO_LARGE || *count > GrB_INDEX_MAX + 1)
        return BAD("%.*s is over the limit of 2^60", quoted_length(word, ' '), word);
    *cursor = skip_blanks(*cursor);
    return GrB_SUCCESS;
}

GrB_Info parse_vertex(const char **cursor, const Counted *graph, GrB_Index *row) {
    TRY(parse_count(cursor, "a vertex number", row));
    if (--*row < graph->n) return GrB_SUCCESS;
    return BAD("vertex %" PRIu64 " is outside 1 to %" PRIu64, *row + 1, graph->n);
}

GrB_Info parse_weight(const char **cursor, const Counted *graph, FileValue *weight) {
    if (**cursor == '\n' && !graph->ignores_weights) return BAD("the line ends where a weight should be");
    if (graph->ignores_weights)
        while (!ends_word(**cursor)) ++*cursor;
    else
        TRY((is_integer(graph->type) ? parse_integer_value : parse_real_value)(cursor, ' ', graph->type,
                                                                               &weight->number, NULL));
    *cursor = skip_blanks(*cursor);
    return GrB_SUCCESS;
}

size_t settle_type(const Scope *scope, Counted *graph) {
    const bool keeps_weights = graph->has_weights && !graph->ignores_weights;
    if (!graph->type) graph->type = keeps_weights ? widest_real(scope) : &type_BOOL;
    return keeps_weights ? graph->type->size : 0;
}
