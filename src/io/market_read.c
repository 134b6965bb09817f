#include "io/market_read.h"

#include "io/blocks.h"
#include "io/number.h"
#include "io/value.h"
#include "runtime/context.h"
#include "storage/container.h"
#include "storage/convert.h"

#include <stdio.h>

static GrB_Info parse_index(const char **cursor, GrB_Index size, bool is_row, GrB_Index *index) {
    const char *word = *cursor;
    const NumberStatus status = parse_unsigned(cursor, index);
    if (status == NUMBER_MISSING || !ends_word(**cursor))
        return NOT_A_NUMBER(word, ' ', is_row ? "a row index" : "a column index");
    if (status == NUMBER_TOO_LARGE || *index - 1 >= size)
        return BAD("%s %.*s is outside 1 to %" PRIu64 "%s", is_row ? "row" : "column", quoted_length(word, ' '), word,
                   size, *index == 0 ? "; Matrix Market counts from 1" : "");
    --*index;
    *cursor = skip_blanks(*cursor);
    return GrB_SUCCESS;
}

/* Some programs write fractions under "integer". They lose nothing in a type that is not an integer. */
static GrB_Info parse_listed_integer(const char **cursor, GrB_Type type, BuiltinValue *value, BuiltinValue *negated) {
    const char *word = *cursor;
    if (parse_integer_value(cursor, ' ', type, value, negated) == GrB_SUCCESS) return GrB_SUCCESS;
    const char *end = word;
    double real;
    if (ends_word(**cursor) && *cursor != word) return GrB_INVALID_VALUE;
    if (parse_real(&end, &real) != NUMBER_OK || !ends_word(*end)) return GrB_INVALID_VALUE;
    *cursor = word;
    if (!is_integer(type)) return parse_real_value(cursor, ' ', type, value, negated);
    return BAD("\"%.*s\" is not an integer, which the banner promises; read the file as GrB_FP64 (--type fp64)",
               quoted_length(word, ' '), word);
}

/* For a file or a matrix that is complex. `values` takes the value and its mirror image. */
static GrB_Info parse_complex(const MarketHeader *header, const char **cursor, FileValue values[2]) {
    BuiltinValue re = {.real = 1};
    BuiltinValue im = {.real = 0};
    if (header->field != FIELD_PATTERN) TRY(parse_real_value(cursor, ' ', &type_FP64, &re, NULL));
    *cursor = skip_blanks(*cursor);
    if (header->field == FIELD_COMPLEX) TRY(parse_real_value(cursor, ' ', &type_FP64, &im, NULL));
    if (header->type == &type_BOOL) {
        cast_value(&type_BOOL, &values[0].number, &type_BOOL, &(const bool){re.real != 0 || im.real != 0});
        values[1] = values[0];
        return GrB_SUCCESS;
    }
    values[0].complex = (clgb_Complex){re.real, im.real};
    values[1].complex = (clgb_Complex){header->symmetry == SYMMETRY_SKEW ? -re.real : re.real,
                                       header->symmetry == SYMMETRY_SYMMETRIC ? im.real : 0 - im.real};
    return GrB_SUCCESS;
}

static GrB_Info parse_entry(const void *state, const char **cursor, Parsed *parsed) {
    const MarketHeader *header = state;
    const GrB_Type type = header->type;
    const bool skew = header->symmetry == SYMMETRY_SKEW;
    GrB_Index row = 0;
    GrB_Index col = 0;
    const bool is_complex = header->field == FIELD_COMPLEX || type == &type_COMPLEX;
    FileValue values[2] = {{.complex = {0, 0}}, {.complex = {0, 0}}};
    if (!header->is_array) {
        TRY(parse_index(cursor, header->nrows, true, &row));
        TRY(parse_index(cursor, header->ncols, false, &col));
    }
    BuiltinValue *negated = skew ? &values[1].number : NULL;
    if (is_complex)
        TRY(parse_complex(header, cursor, values));
    else if (header->field == FIELD_REAL)
        TRY(parse_real_value(cursor, ' ', type, &values[0].number, negated));
    else if (header->field == FIELD_INTEGER)
        TRY(parse_listed_integer(cursor, type, &values[0].number, negated));
    *cursor = skip_blanks(*cursor);
    if (!ends_data(**cursor, '%'))
        return BAD("\"%.*s\" is one item too many; the banner promises %s on each line", quoted_length(*cursor, ' '),
                   *cursor,
                   header->is_array                 ? "one value"
                   : header->field == FIELD_PATTERN ? "a row and a column"
                                                    : "a row, a column and a value");

    batch_add(parsed->batch, row, col, &values[0]);
    if (header->symmetry != SYMMETRY_GENERAL && (row != col || header->is_array)) {
        batch_add(parsed->batch, col, row, &values[skew || is_complex]);
        uint64_t *first = row > col ? &parsed->first_lower : &parsed->first_upper;
        if (!*first) *first = parsed->lines + 1;
    }
    return GrB_SUCCESS;
}

/* An array lists its values column by column; with symmetry, only the lower triangle. Each of those values came
 * with a mirror image, which on the diagonal is dropped. A skew-symmetric array leaves out its zero diagonal. */
static GrB_Info place_array_values(const MarketHeader *header, Parsed *parsed) {
    const bool general = header->symmetry == SYMMETRY_GENERAL;
    const GrB_Index gap = header->symmetry == SYMMETRY_SKEW;
    GrB_Index row = gap;
    GrB_Index col = 0;
    for (Batch *batch = parsed->batch; batch; batch = batch->next) {
        const size_t listed = batch->count;
        batch->count = 0;
        for (size_t k = 0; k < listed; k++) {
            const bool is_mirror = !general && k % 2 == 1;
            char *value = batch->values + k * batch->value_size;
            if (!is_mirror || row != col) {
                __builtin_memmove(batch->values + batch->count * batch->value_size, value, batch->value_size);
                batch->rows[batch->count] = is_mirror ? col : row;
                batch->cols[batch->count++] = is_mirror ? row : col;
            }
            if ((general || is_mirror) && ++row == header->nrows) {
                col++;
                row = general ? 0 : col + gap;
            }
        }
    }
    if (!gap) return GrB_SUCCESS;
    Batch *diagonal = batch_new(header->nrows, header->type->size);
    if (!diagonal) return OUT_OF_HOST_MEMORY();
    for (GrB_Index i = 0; i < header->nrows; i++) batch_add(diagonal, i, i, &(const FileValue){.complex = {0, 0}});
    diagonal->next = parsed->batch;
    parsed->batch = diagonal;
    return GrB_SUCCESS;
}

static GrB_Info read_data(Scope *scope, Source *source, const MarketHeader *header, Parsed **parsed) {
    const char *items = header->is_array ? "values" : "entries";
    char surplus[96];
    snprintf(surplus, sizeof surplus, "too many %s: line %" PRIu64 " promises %" PRIu64, items, header->size_line,
             header->count);
    const LineFormat format = {
        .parse = parse_entry,
        .state = header,
        .comment = '%',
        .tuples_per_line = header->symmetry == SYMMETRY_GENERAL ? 1 : 2,
        .value_size = header->field == FIELD_PATTERN && header->type != &type_COMPLEX ? 0 : header->type->size,
        .most_entries = header->count,
        .surplus = surplus};
    TRY(parse_lines(scope, source, &format, parsed));
    if ((*parsed)->entries < header->count && !source->shares)
        return BAD("%s, line %" PRIu64 ": the file ends after %" PRIu64 " %s, but line %" PRIu64 " promises %" PRIu64,
                   source->path, (*parsed)->lines, (*parsed)->entries, items, header->size_line, header->count);
    return header->is_array ? place_array_values(header, *parsed) : GrB_SUCCESS;
}

static GrB_Info read_as(Scope *scope, Source *source, MarketHeader header, GrB_Type type, bool is_graph,
                        clgb_Graph *graph) {
    GrB_Matrix *A = &graph->A;
    const GrB_Type file_types[] = {[FIELD_REAL] = widest_real(scope),
                                   [FIELD_INTEGER] = &type_INT64,
                                   [FIELD_PATTERN] = &type_BOOL,
                                   [FIELD_COMPLEX] = &type_COMPLEX};
    Parsed *parsed;
    header.type = type = type ? type : file_types[header.field];
    if (header.field == FIELD_COMPLEX && type != &type_COMPLEX && type != &type_BOOL)
        return FAIL(GrB_DOMAIN_MISMATCH, "%s is complex, and reading it as %s would lose the imaginary parts",
                    source->path, type->name);
    TRY(read_data(scope, source, &header, &parsed));
    graph->share.entries = parsed->entries;
    graph->share.promised = header.count;
    graph->share.has_lower = parsed->first_lower > 0;
    graph->share.has_upper = parsed->first_upper > 0;

    GrB_Index repeats;
    const bool is_set = header.field == FIELD_PATTERN && (type == &type_BOOL || (is_graph && type != &type_COMPLEX));
    const Operator *sum = is_set ? NULL : plus_of(type);
    TRY(matrix_from_batches(scope, parsed->batch, type, header.nrows, header.ncols, sum, A, &repeats));
    if (!sum || !repeats || !parsed->first_lower || !parsed->first_upper) return GrB_SUCCESS;
    GrB_Matrix_free(A);
    return BAD("%s, line %" PRIu64
               ": this symmetric file has entries above the diagonal as well as below (line %" PRIu64
               "), and positions repeat, so mirroring would count them twice; keep one triangle, or write \"general\" "
               "in the banner",
               source->path, parsed->first_upper, parsed->first_lower);
}

/* clgb_COMPLEX has the bytes of GxB_FC64. */
static GrB_Info retype_complex(Scope *scope, Container *A, GrB_Type type) {
    Store *store;
    TRY(container_read_stored(scope, A, &store));
    Entries e = store->entries;
    e.type = &type_FC64;
    TRY(convert_type(scope, &e, type));
    return container_replace(scope, A, &e);
}

GrB_Info market_read(Scope *scope, Source *source, const MarketHeader *header, GrB_Type type, bool is_graph,
                     clgb_Graph *graph) {
    GrB_Matrix *A = &graph->A;
    if (!type || type->class != CLASS_COMPLEX) return read_as(scope, source, *header, type, is_graph, graph);
    TRY(read_as(scope, source, *header, &type_COMPLEX, is_graph, graph));
    const GrB_Info info = retype_complex(scope, (Container *)*A, type);
    if (info != GrB_SUCCESS) GrB_Matrix_free(A);
    return info;
}

static GrB_Info read_file(Scope *scope, GrB_Matrix *A, GrB_Type type, const char *path) {
    Source source;
    MarketHeader header;
    REQUIRE(A, "the output");
    *A = NULL;
    if (type && type != &type_COMPLEX) TRY(check_cast(type, &type_FP64, "a Matrix Market value"));
    TRY(scope_use_current(scope));
    TRY(source_open(scope, (clgb_Input){.name = path}, &source));
    TRY(market_read_header(&source, &header));
    clgb_Graph graph = {0};
    TRY(market_read(scope, &source, &header, type, false, &graph));
    *A = graph.A;
    return GrB_SUCCESS;
}

GrB_Info clgb_Matrix_read(GrB_Matrix *A, GrB_Type type, const char *path) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, read_file(&scope, A, type, path));
}
