/* METIS: `VERTICES EDGES [FORMAT [CONSTRAINTS]]`, and then a line of neighbours for each vertex, blank if it has none.
 */
#include "io/graph/counted.h"

typedef struct {
    Counted *graph;
    uint64_t count;
    uint64_t leading; /* a vertex's size and weights, which come before its neighbours */
} Metis;

static GrB_Info parse_header(const char *cursor, Metis *metis) {
    uint64_t format = 0;
    uint64_t constraints = 1;
    cursor = skip_blanks(cursor);
    TRY(parse_count(&cursor, "the number of vertices", &metis->graph->n));
    TRY(parse_count(&cursor, "the number of edges", &metis->count));
    if (*cursor != '\n') TRY(parse_count(&cursor, "a format, such as 011", &format));
    if (*cursor != '\n') TRY(parse_count(&cursor, "the number of a vertex's weights", &constraints));
    if (*cursor != '\n' || format % 10 > 1 || format / 10 % 10 > 1 || format / 100 > 1)
        return BAD("a METIS file begins with the numbers of vertices and edges, and perhaps a format such as 011");
    metis->graph->has_weights = format % 10;
    metis->leading = format / 100 + format / 10 % 10 * larger(constraints, 1);
    return GrB_SUCCESS;
}

/* If all lines are as long as the first, as in an edge list, the counts must bear METIS out. */
bool looks_like_metis(const Sample *sample) {
    Counted graph = {0};
    Metis metis = {.graph = &graph};
    if (sample->count == 0 || parse_header(sample->lines->text, &metis) != GrB_SUCCESS) return false;
    const size_t width = width_of(sample->lines->text, ' ', true);
    for (size_t i = 1; i < sample->count; i++)
        if (width_of(sample->lines[i].text, ' ', true) != width) return true;
    const uint64_t listed = sample->count - 1;
    const uint64_t degree = width > metis.leading ? (width - metis.leading) / (1U + graph.has_weights) : 0;
    if (!sample->is_whole) return listed <= graph.n && graph.n * degree == 2 * metis.count;
    return listed <= graph.n && listed * degree == 2 * metis.count &&
           sample->end.lines - number_of(sample->lines) >= graph.n;
}

/* The row counts from the block's first. */
static GrB_Info parse_neighbours(const void *state, const char **cursor, Parsed *parsed) {
    const Metis *metis = state;
    *cursor = skip_blanks(*cursor);
    if (**cursor == '%') return GrB_SUCCESS;
    for (uint64_t i = 0, ignored; i < metis->leading && **cursor != '\n'; i++)
        TRY(parse_count(cursor, "a vertex's weight", &ignored));
    while (**cursor != '\n') {
        GrB_Index neighbour;
        FileValue weight = {.complex = {0, 0}};
        TRY(parse_vertex(cursor, metis->graph, &neighbour));
        if (metis->graph->has_weights) TRY(parse_weight(cursor, metis->graph, &weight));
        batch_add(parsed->batch, parsed->entries, neighbour, &weight);
    }
    parsed->entries++;
    return GrB_SUCCESS;
}

static GrB_Info place_rows(const Metis *metis) {
    const Counted *graph = metis->graph;
    uint64_t ends = 0;
    uint64_t last = 0;
    for (Batch *batch = graph->edges->batch; batch; ends += batch->count, batch = batch->next)
        for (size_t k = 0; k < batch->count; k++) last = 1 + (batch->rows[k] += batch->entries_before);
    if (last <= graph->n && ends == 2 * metis->count) return GrB_SUCCESS;
    return BAD("as METIS, this promises %" PRIu64 " vertices with %" PRIu64 " neighbours in all, and there are %" PRIu64
               " with %" PRIu64 "; for an edge list, add --input-format edges",
               graph->n, 2 * metis->count, larger(last, smaller(graph->edges->entries, graph->n)), ends);
}

GrB_Info metis_parse(Scope *scope, Source *source, Counted *graph) {
    Metis metis = {.graph = graph};
    const char *line;
    do TRY(source_line(source, &line));
    while (line && ends_data(*skip_blanks(line), '%'));
    if (!line) return BAD("%s is empty", source->path);
    const uint64_t header_line = source->at.lines;
    TRY(failed_at(source, header_line, parse_header(line, &metis)));
    graph->is_undirected = true;
    const LineFormat format = {.parse = parse_neighbours,
                               .state = &metis,
                               .sees_every_line = true,
                               .value_size = settle_type(scope, graph),
                               .most_entries = UINT64_MAX};
    TRY(parse_lines(scope, source, &format, &graph->edges));
    return failed_at(source, header_line, place_rows(&metis));
}
