/* The DIMACS challenges' graphs: `p KIND VERTICES EDGES`, and then `a FROM TO WEIGHT` or, undirected, `e ONE OTHER`.
 * PACE's have no letter. */
#include "io/graph/counted.h"

static bool is_problem_line(const char *line) {
    return width_of(line, ' ', false) == 4 && is_word(field_at(line, ' ', 0), "p") &&
           looks_numeric(field_at(line, ' ', 2)) && looks_numeric(field_at(line, ' ', 3));
}

static bool is_comment(const char *line) { return ends_data(*line, '#') || *line == 'c'; }

bool looks_like_dimacs(const Sample *sample) {
    size_t i = 0;
    while (i < sample->count && is_comment(skip_blanks(sample->lines[i].text))) i++;
    return i < sample->count && is_problem_line(sample->lines[i].text);
}

static GrB_Info parse_edge(const void *state, const char **cursor, Parsed *parsed) {
    const Counted *graph = state;
    GrB_Index ends[2];
    FileValue weight = {.complex = {0, 0}};
    *cursor = skip_blanks(*cursor);
    if (is_comment(*cursor) || **cursor == 'n') return GrB_SUCCESS; /* a source, a sink or a vertex's weight */
    if (**cursor == (graph->is_undirected ? 'e' : 'a')) *cursor = skip_blanks(*cursor + 1);
    for (int i = 0; i < 2; i++) TRY(parse_vertex(cursor, graph, &ends[i]));
    if (graph->has_weights) TRY(parse_weight(cursor, graph, &weight));
    if (**cursor != '\n') return BAD("\"%.*s\" is one item too many", quoted_length(*cursor, ' '), *cursor);
    batch_add(parsed->batch, ends[0], ends[1], &weight);
    if (graph->is_undirected && ends[0] != ends[1]) batch_add(parsed->batch, ends[1], ends[0], &weight);
    parsed->entries++;
    return GrB_SUCCESS;
}

static GrB_Info next_line(Source *source, const char **line) {
    do TRY(source_line(source, line));
    while (*line && (is_comment(*line = skip_blanks(*line)) || **line == 'n'));
    return GrB_SUCCESS;
}

static GrB_Info parse_problem(const char *line, Counted *graph, uint64_t *count) {
    if (!is_problem_line(line)) return BAD("a DIMACS file has a line like \"p sp 100 400\" before its edges");
    const char *cursor = field_at(line, ' ', 2).text;
    TRY(parse_count(&cursor, "the number of vertices", &graph->n));
    return parse_count(&cursor, "the number of edges", count);
}

GrB_Info dimacs_parse(Scope *scope, Source *source, Counted *graph) {
    const char *line;
    uint64_t count = 0;
    TRY(next_line(source, &line));
    if (!line) return BAD("%s has no line like \"p sp 100 400\", as a DIMACS file has", source->path);
    const Place start = source->at;
    TRY(failed_at(source, start.lines, parse_problem(line, graph, &count)));
    TRY(next_line(source, &line));
    graph->is_undirected = line && *line != 'a';
    graph->has_weights = line && width_of(line, ' ', false) > 2U + (*line == 'a' || *line == 'e');
    source->at = start;
    const LineFormat format = {.parse = parse_edge,
                               .state = graph,
                               .sees_every_line = true,
                               .tuples_per_line = graph->is_undirected ? 2 : 1,
                               .value_size = settle_type(scope, graph),
                               .most_entries = UINT64_MAX};
    TRY(parse_lines(scope, source, &format, &graph->edges));
    const uint64_t found = graph->edges->entries;
    if (found == count || (graph->is_undirected && 2 * found == count)) return GrB_SUCCESS; /* some count both ways */
    return failed_at(source, start.lines,
                     BAD("this promises %" PRIu64 " edges, and the file has %" PRIu64, count, found));
}
