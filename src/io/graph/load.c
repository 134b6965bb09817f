/* A graph from a file of any format. */
#include "io/graph/counted.h"
#include "io/graph/rows.h"
#include "io/graph/table.h"
#include "io/market_read.h"
#include "io/upload.h"
#include "storage/build.h"
#include "storage/container.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const clgb_GraphFile *file;
    bool is_for_read; /* clgb_Graph_read gives only numbers, and reads Matrix Market as a matrix */
    Source source;
    Sample sample;
    Text *notes;
    clgb_Graph *graph;
} Loading;

static GrB_Info refuse_shares(const Loading *l, bool is_refused, const char *what) {
    if (!is_refused || !l->file->shares) return GrB_SUCCESS;
    return BAD("%s has %s, so processes cannot read it in shares; `clgb convert` makes a Matrix Market file of it",
               l->source.path, what);
}

static GrB_Info load_market(Scope *scope, Loading *l) {
    const clgb_GraphFile *file = l->file;
    const bool is_graph = !file->is_matrix && !l->is_for_read;
    clgb_Graph *graph = l->graph;
    MarketHeader header;
    TRY(market_read_header(&l->source, &header));
    TRY(refuse_shares(l, header.is_array, "an array"));
    graph->has_weights = header.field != FIELD_PATTERN;
    graph->is_undirected = header.symmetry == SYMMETRY_SYMMETRIC;
    TRY(market_read(scope, &l->source, &header, file->ignores_weights ? GrB_BOOL : file->type, is_graph, graph));
    const bool can_cast = ((const Container *)graph->A)->shape.type != &type_COMPLEX;
    if (header.is_array && is_graph && can_cast)
        TRY(GrB_Matrix_select_BOOL(graph->A, NULL, NULL, GrB_VALUENE_BOOL, graph->A, false, NULL));
    if (!file->ignores_weights) return GrB_SUCCESS;
    GrB_Matrix pattern = graph->A;
    GrB_Info info = GrB_Matrix_new(&graph->A, file->type ? file->type : GrB_BOOL, header.nrows, header.ncols);
    if (info == GrB_SUCCESS)
        info = GrB_Matrix_assign_BOOL(graph->A, pattern, NULL, true, GrB_ALL, header.nrows, GrB_ALL, header.ncols,
                                      GrB_DESC_S);
    GrB_Matrix_free(&pattern);
    return info;
}

static GrB_Info build_graph(Scope *scope, Loading *l, Entries *tuples) {
    const GrB_Type type = tuples->type;
    TRY(build_entries(scope, tuples, tuples->iso ? NULL : l->file->dup ? OPERATOR(l->file->dup) : plus_of(type), type));
    return container_from(scope, tuples, (Container **)&l->graph->A);
}

/* As in an edge list, the graph's vertices are those that occur. */
static GrB_Info keep_mentioned(Scope *scope, Loading *l, const Counted *counted, Entries *tuples) {
    clgb_Graph *graph = l->graph;
    counted->edges->largest = counted->n - 1;
    TRY(rows_for_numbers(scope, counted->edges, &(Parsed){0}, counted->type, graph, tuples));
    for (GrB_Index row = 0; row < tuples->nrows; row++) graph->numbers[row]++;
    if (tuples->nrows < counted->n)
        text_printf(l->notes, "of the %" PRIu64 " vertices in the header, the %" PRIu64 " with no edge are left out\n",
                    counted->n, counted->n - tuples->nrows);
    return GrB_SUCCESS;
}

static GrB_Info load_counted(Scope *scope, Loading *l) {
    Counted counted = {.type = l->file->type, .ignores_weights = l->file->ignores_weights};
    Entries tuples;
    TRY(refuse_shares(l, true, "a DIMACS or METIS graph"));
    TRY((l->graph->format == CLGB_DIMACS_FILE ? dimacs_parse : metis_parse)(scope, &l->source, &counted));
    l->graph->has_weights = counted.has_weights;
    l->graph->is_undirected = counted.is_undirected;
    if (l->graph->format == CLGB_DIMACS_FILE && !l->file->is_matrix && counted.edges->entries > 0) {
        TRY(keep_mentioned(scope, l, &counted, &tuples));
    } else {
        TRY(batches_upload(scope, counted.edges->batch, counted.type, counted.n, &tuples));
        tuples.nrows = tuples.ncols = counted.n;
    }
    return build_graph(scope, l, &tuples);
}

/* Leaves the name NULL if there is no NAME.v beside NAME.e. */
static GrB_Info find_vertex_list(Scope *scope, const char *edge_path, clgb_Input *list) {
    const char *extension = find_extension(edge_path, ".e");
    Text *path;
    if (!extension) return GrB_SUCCESS;
    TRY(text_new(scope, &path));
    text_printf(path, "%.*s.%c", (int)(extension - edge_path), edge_path, extension[1] == 'E' ? 'V' : 'v');
    TRY(text_check(path));
    if (access(path->data, F_OK) != 0) text_join(path, ".gz", NULL);
    TRY(text_check(path));
    if (access(path->data, F_OK) == 0) list->name = path->data;
    return GrB_SUCCESS;
}

static GrB_Info read_vertex_list(Scope *scope, const Loading *l, const Table *edges, Parsed **listed) {
    clgb_Input input = l->file->vertex_list;
    Source source;
    Sample sample;
    if (!input.name) TRY(find_vertex_list(scope, l->file->input.name, &input));
    if (!input.name) return GrB_SUCCESS;
    TRY(source_open(scope, input, &source));
    source.share = l->file->share, source.shares = l->file->shares;
    TRY(take_sample(scope, &source, &sample));
    const Table table = {vertex_list_layout(&sample, &edges->layout), NULL, edges->names, edges->may_have_names};
    return table_parse(scope, &source, &table, listed);
}

static GrB_Info load_table(Scope *scope, Loading *l) {
    const clgb_GraphFile *file = l->file;
    clgb_Graph *graph = l->graph;
    Table table = {.may_have_names = !l->is_for_read};
    const TableLayout *layout = &table.layout;
    Parsed *edges;
    Parsed *listed = &(Parsed){0};
    Entries tuples;
    uint64_t last_source = 0;
    TRY(find_layout(scope, &l->source, &l->sample, file, table.may_have_names, &table.layout, l->notes));
    const bool keeps_weights = layout->has_weights && !file->ignores_weights;
    const bool has_sides = layout->is_bipartite && !file->is_matrix && !layout->has_names;
    const GrB_Type type = file->type ? file->type : keeps_weights ? widest_real(scope) : &type_BOOL;
    TRY(refuse_shares(l, layout->has_names || layout->is_bipartite, "names or two sides"));
    graph->has_weights = layout->has_weights;
    graph->is_undirected = layout->is_symmetric || has_sides;
    graph->columns = layout->width;
    if (keeps_weights) table.weight_type = type;
    if (layout->has_names) TRY(names_new(scope, &table.names));
    TRY(table_parse(scope, &l->source, &table, &edges));
    TRY(read_vertex_list(scope, l, &table, &listed));

    GrB_Info info = has_sides ? separate_sides(edges, &last_source) : GrB_SUCCESS;
    if (info == GrB_SUCCESS)
        info = table.names ? rows_for_names(scope, edges, table.names, type, graph, &tuples)
                           : rows_for_numbers(scope, edges, listed, type, graph, &tuples);
    if (info == GrB_INVALID_VALUE) error_prefix("%s", l->source.path);
    TRY(info);
    if (tuples.nrows == 0 && !file->shares) return BAD("%s has no edges", l->source.path);
    if (has_sides && table.may_have_names) TRY(name_sides(graph, tuples.nrows, last_source));
    if (has_sides)
        text_join(l->notes, "the graph is bipartite, so its vertices are left:1, ... and right:1, ...\n", NULL);
    return build_graph(scope, l, &tuples);
}

static GrB_Info find_format(Scope *scope, Loading *l) {
    clgb_FileFormat *format = &l->graph->format;
    const char *name = l->file->input.name;
    /* Without its banner, such a file would pass for an edge list, with its size as the first edge. */
    *format = !l->file->format && find_extension(name, ".mtx") ? CLGB_MARKET_FILE : l->file->format;
    if (*format && *format != CLGB_EDGES_FILE) return GrB_SUCCESS;
    TRY(take_sample(scope, &l->source, &l->sample));
    const bool is_named_metis = find_extension(name, ".graph") || find_extension(name, ".metis");
    if (l->sample.has_banner && *format) return BAD("%s is a Matrix Market file, and not an edge list", l->source.path);
    if (*format) return GrB_SUCCESS;
    *format = l->sample.has_banner                             ? CLGB_MARKET_FILE
              : looks_like_dimacs(&l->sample)                  ? CLGB_DIMACS_FILE
              : is_named_metis && looks_like_metis(&l->sample) ? CLGB_METIS_FILE
                                                               : CLGB_EDGES_FILE;
    return GrB_SUCCESS;
}

static GrB_Info check_options(const clgb_GraphFile *file) {
    if (file->type && file->type != &type_COMPLEX) TRY(check_cast(file->type, &type_FP64, "an edge's weight"));
    if (file->dup) TRY(check_folds(OPERATOR(file->dup)));
    if (file->dup) TRY(check_cast(OPERATOR(file->dup)->ztype, &type_FP64, "an edge's weight"));
    if ((unsigned)file->format > CLGB_METIS_FILE) return BAD("%d is not a clgb_FileFormat", (int)file->format);
    if (file->share >= larger(file->shares, 1))
        return BAD("there is no share %" PRIu32 " of %" PRIu32, file->share, file->shares);
    if (file->header < CLGB_NO_HEADER) return BAD("the header's line is %" PRId64, file->header);
    if (file->decimal && !strchr(".,", file->decimal)) return BAD("--decimal takes a point or a comma");
    if (file->separator && !strchr(" \t,;|:~^/&", file->separator))
        return BAD("--separator takes a space, a tab or one of , ; | : ~ ^ / &");
    return GrB_SUCCESS;
}

static GrB_Info load(Scope *scope, Loading *l) {
    const clgb_GraphFile *file = l->file;
    REQUIRE(file, "the file");
    TRY(check_options(file));
    TRY(scope_use_current(scope));
    TRY(source_open(scope, file->input, &l->source));
    l->source.share = file->share, l->source.shares = file->shares;
    TRY(text_new(scope, &l->notes));
    TRY(find_format(scope, l));
    const clgb_FileFormat format = l->graph->format;
    if (format != CLGB_MARKET_FILE && file->type && file->type->class >= CLASS_COMPLEX)
        return FAIL(GrB_DOMAIN_MISMATCH, "%s is a list of edges, whose weights cannot be complex", l->source.path);
    TRY((format == CLGB_MARKET_FILE ? load_market : format == CLGB_EDGES_FILE ? load_table : load_counted)(scope, l));
    TRY(text_check(l->notes));
    l->graph->notes = strdup(l->notes->length ? l->notes->data : "");
    return l->graph->notes ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

GrB_Info clgb_Graph_free(clgb_Graph *graph) {
    if (!graph) return GrB_SUCCESS;
    GrB_Matrix_free(&graph->A);
    free(graph->numbers);
    free(graph->names);
    free(graph->notes);
    *graph = (clgb_Graph){0};
    return GrB_SUCCESS;
}

GrB_Info clgb_Graph_load(clgb_Graph *graph, const clgb_GraphFile *file) {
    OPEN_SCOPE(__func__);
    if (!graph) return scope_close(&scope, FAIL(GrB_NULL_POINTER, "the output is NULL"));
    *graph = (clgb_Graph){0};
    const GrB_Info info = scope_close(&scope, load(&scope, &(Loading){.file = file, .graph = graph}));
    if (info != GrB_SUCCESS) clgb_Graph_free(graph);
    return info;
}

static GrB_Info graph_read(Scope *scope, GrB_Matrix *A, GrB_Vector *vertices, const clgb_GraphFile *file,
                           clgb_Graph *graph) {
    REQUIRE(A && vertices, "an output");
    TRY(load(scope, &(Loading){.file = file, .is_for_read = true, .graph = graph}));
    if (graph->numbers) {
        const GrB_Index n = ((const Container *)graph->A)->shape.nrows;
        TRY(upload_vector(scope, (Container **)vertices, &type_UINT64, n, graph->numbers));
    }
    *A = graph->A;
    graph->A = NULL;
    return GrB_SUCCESS;
}

GrB_Info clgb_Graph_read(GrB_Matrix *A, GrB_Vector *vertices, GrB_Type type, GrB_BinaryOp dup, const char *path) {
    const clgb_GraphFile file = {.input = {.name = path}, .type = type, .dup = dup};
    clgb_Graph graph = {0};
    if (A) *A = NULL;
    if (vertices) *vertices = NULL;
    OPEN_SCOPE(__func__);
    const GrB_Info info = graph_read(&scope, A, vertices, &file, &graph);
    clgb_Graph_free(&graph);
    return scope_close(&scope, info);
}
