#include "io/edge_list.h"

#include "io/market_header.h"
#include "io/number.h"
#include "io/value.h"

#include <string.h>
#include <strings.h>

typedef struct {
    size_t columns;
    uint64_t first_line; /* which set the columns */
    GrB_Type type;
} Table;

static bool is_end(const char *cursor) { return ends_data(*cursor, '#'); }

/* Spreadsheets pad their rows with empty fields. */
static bool is_spent(const char *cursor) { return is_end(cursor + strspn(cursor, ", \t\r")); }

/* Commas or blanks, as after the first field. Allowing both on one line would read the weight 0,5 as two fields. */
static char separator_of(const char *cursor) {
    while (!ends_field(*cursor, ',')) cursor++;
    return *skip_blanks(cursor) == ',' ? ',' : ' ';
}

static const char *next_field(const char *cursor, char separator) {
    cursor = skip_blanks(cursor);
    return skip_blanks(cursor + (*cursor == separator));
}

static GrB_Info parse_vertex(const char **cursor, char separator, GrB_Index *vertex) {
    const char *word = *cursor;
    const NumberStatus status = parse_unsigned(cursor, vertex);
    if (status == NUMBER_MISSING || !ends_field(**cursor, separator))
        return NOT_A_NUMBER(word, separator, "a vertex number (a whole number from 0)");
    if (status == NUMBER_TOO_LARGE || *vertex > GrB_INDEX_MAX + 1)
        return BAD("vertex %.*s is over the limit of 2^60", quoted_length(word, separator), word);
    return GrB_SUCCESS;
}

static GrB_Info parse_weight(const char **cursor, char separator, GrB_Type type, BuiltinValue *weight) {
    return (is_integer(type) ? parse_integer_value : parse_real_value)(cursor, separator, type, weight, NULL);
}

static GrB_Info parse_row(const void *state, const char **cursor, Parsed *parsed) {
    static const char *const contents[] = {"", "one vertex", "two vertices", "two vertices and a weight"};
    const Table *table = state;
    const char separator = separator_of(*cursor);
    GrB_Index ends[2] = {0};
    FileValue weight = {.complex = {0, 0}};
    if (**cursor == ',' && is_spent(*cursor)) return GrB_SUCCESS;
    for (size_t column = 0; column < table->columns; column++) {
        if (is_end(*cursor))
            return BAD("the line is too short; line %" PRIu64 " has %s", table->first_line, contents[table->columns]);
        const bool quoted = **cursor == '"';
        const char stop = (char)(quoted ? '"' : separator);
        *cursor += quoted;
        TRY(column < 2 ? parse_vertex(cursor, stop, &ends[column])
                       : parse_weight(cursor, stop, table->type, &weight.number));
        if (quoted && (**cursor != '"' || !ends_field(*++*cursor, separator))) return BAD("a quote is out of place");
        if (separator == ',' && *skip_blanks(*cursor) != ',' && !is_end(skip_blanks(*cursor)))
            return BAD("the line has both commas and blanks between its numbers");
        *cursor = next_field(*cursor, separator);
    }
    if (!is_end(*cursor) && !is_spent(*cursor))
        return BAD("\"%.*s\" is one item too many; each line must have %s", quoted_length(*cursor, ' '), *cursor,
                   contents[table->columns]);
    batch_add(parsed->batch, ends[0], ends[table->columns > 1], &weight);
    parsed->largest = larger(parsed->largest, larger(ends[0], ends[1]));
    return GrB_SUCCESS;
}

GrB_Info skip_preamble(Source *source, Text *line) {
    do {
        TRY(source_line(source, line));
        const GrB_Info info = line->length > 0 ? check_comment(skip_blanks(line->data)) : GrB_SUCCESS;
        if (info != GrB_SUCCESS) error_prefix("%s, line %" PRIu64, source->path, source->lines_read);
        TRY(info);
    } while (line->length > 0 && is_spent(line->data) && !is_market_banner(skip_blanks(line->data)));
    return source_unread(source, line);
}

static bool names_a_source(const char *word, size_t length) {
    static const char *const names[] = {"source", "src", "from"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (length == strlen(names[i]) && strncasecmp(word, names[i], length) == 0) return true;
    return false;
}

typedef struct {
    size_t fields, names;
    bool misplaced; /* as headings, they show that the first column is not the source */
} FirstLine;

static FirstLine survey(const Text *text) {
    FirstLine line = {0};
    const char *cursor = text->length ? skip_blanks(text->data) : "\n";
    const char separator = (char)(cursor[strcspn(cursor, ",#%\n")] == ',' ? ',' : ' ');
    for (; !is_spent(cursor); line.fields++) {
        const char *word = cursor + (*cursor == '"');
        cursor = word + strcspn(word, separator == ',' ? ",#%\n" : " \t\r\n");
        line.names += (unsigned)((*word | ' ') - 'a') < 26;
        line.misplaced |= line.fields ? names_a_source(word, strcspn(word, "\", \t\r\n")) : cursor == word;
        cursor = next_field(cursor, separator);
    }
    return line;
}

/* Passes the first line if it only names the columns, and takes their number from the first line of data. */
static GrB_Info read_columns(Source *source, Text *first, Table *table) {
    FirstLine line = survey(first);
    if (line.misplaced && line.names)
        return BAD("%s, line %" PRIu64 ": the columns must be the source, the target and perhaps a weight, in that "
                   "order, with no column of row numbers",
                   source->path, source->lines_read + 1);
    if (line.names == line.fields) {
        TRY(source_line(source, first));
        TRY(skip_preamble(source, first));
        line = survey(first);
    }
    *table = (Table){.columns = first->length ? smaller(line.fields, 3) : 2, .first_line = source->lines_read + 1};
    return GrB_SUCCESS;
}

static GrB_Info parse_table(Scope *scope, Source *source, const Table *table, Parsed **parsed) {
    const LineFormat format = {.parse = parse_row,
                               .state = table,
                               .comment = '#',
                               .tuples_per_line = 1,
                               .value_size = table->columns == 3 ? table->type->size : 0,
                               .most_entries = UINT64_MAX};
    return parse_lines(scope, source, &format, parsed);
}

GrB_Info edges_parse(Scope *scope, Source *source, Text *first, GrB_Type *type, Parsed **edges) {
    Table table;
    TRY(read_columns(source, first, &table));
    if (table.columns < 2)
        return BAD("%s, line %" PRIu64 ": an edge is two vertex numbers and perhaps a weight, with spaces, tabs or "
                   "commas between them",
                   source->path, table.first_line);
    table.type = *type = *type ? *type : table.columns == 3 ? widest_real(scope) : &type_BOOL;
    return parse_table(scope, source, &table, edges);
}

GrB_Info vertices_parse(Scope *scope, Source *source, Text *first, Parsed **vertices) {
    Table table;
    TRY(read_columns(source, first, &table));
    table.columns = 1;
    return parse_table(scope, source, &table, vertices);
}
