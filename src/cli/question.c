#include "question.h"

#include <math.h>
#include <stdlib.h>

Question ask(const Arguments *arguments, const char *name, unsigned traits) {
    static const char *const formats[] = {"text", "csv", "json", "graphalytics", NULL};
    Question q = {.arguments = arguments, .name = name};
    q.format = (Format)word_option("--format", arguments->format, formats);
    q.top = whole_option("--top", arguments->top, 1, INT64_MAX, 0);
    q.real = start_library(traits & NEVER_WAITS ? GrB_BLOCKING : GrB_NONBLOCKING);
    if (traits & GIVES_REALS && q.real == GrB_FP32) note_single_precision();

    clgb_GraphFile file = file_options(arguments);
    file.ignores_weights = !(traits & (LIGHTEST_WEIGHTS | SUMMED_WEIGHTS));
    file.type = file.ignores_weights ? GrB_BOOL : q.real;
    const GrB_BinaryOp lightest = operator_named("min", file.type);
    if (traits & LIGHTEST_WEIGHTS) file.dup = lightest;
    open_graph(&q, file);
    if (traits & TELLS_OF_WEIGHTS && file.ignores_weights && q.graph.file.has_weights && !arguments->unweighted)
        fprintf(stderr, "%s ignored the weights%s\n", name, traits & CAN_WEIGH ? "; --weighted uses them" : "");
    if (arguments->weighted && !q.graph.file.has_weights)
        fputs("the file has no weights, so each edge counts as 1\n", stderr);

    step_begin(name);
    if (arguments->undirected && !q.graph.file.is_undirected)
        make_undirected(&q, traits & SUMMED_WEIGHTS && q.graph.file.has_weights ? NULL : lightest);
    return q;
}

Column column_of(const char *heading, Meaning meaning, GrB_Vector v) {
    GrB_Index size;
    GrB_Index count;
    check(GrB_Vector_size(&size, v));
    check(GrB_Vector_nvals(&count, v));
    GrB_Index *places = count < size ? allocate(count, sizeof *places) : NULL;
    double *values = allocate(size, sizeof *values);
    check(GrB_Vector_extractTuples(places, values, &count, v));
    for (GrB_Index place = size; places && place-- > 0;)
        values[place] = count > 0 && places[count - 1] == place ? values[--count] : NAN;
    free(places);
    GrB_free(&v);
    return (Column){heading, meaning, values};
}

Column all_vertices(const Question *q) {
    double *rows = allocate(q->own, sizeof *rows);
    for (GrB_Index k = 0; k < q->own; k++) rows[k] = (double)(q->first + k);
    return (Column){"vertex", VERTICES, rows};
}

void answer(Question *q, Table table, Ranking ranking) {
    step_end("ran %s, compiling included,", q->name);
    write_table(q, &table, ranking);
    for (size_t i = 0; i < table.count; i++) free(table.columns[i].values);
    close_graph(q);
}

void answer_for_each(Question *q, Column column, Ranking ranking) {
    answer(q, (Table){(Column[]){all_vertices(q), column}, 2, q->own}, ranking);
}

GrB_Index row_of(const Question *q, const char *option, const char *vertex) {
    char rooms[2][NUMBER_ROOM];
    GrB_Index row;
    if (find_row(q, vertex, &row)) return row;
    if (!q->graph.file.names && !parse_number(vertex, q->graph.file.is_signed, &row))
        quit(EXIT_USAGE, "the vertices of this graph are whole numbers, so the %s cannot be \"%s\"", option, vertex);
    if (q->n == 0) quit(EXIT_FAILED, "the %s %s is not in the graph, which has no vertices", option, vertex);
    const char *lowest = vertex_of(q, 0, rooms[0]);
    quit(EXIT_FAILED, "the %s %s is not in the graph, whose %" PRIu64 " vertices lie from %s to %s", option, vertex,
         q->n, lowest, vertex_of(q, q->n - 1, rooms[1]));
}
