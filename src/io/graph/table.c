/* The lines of an edge list. */
#include "io/graph/table.h"

#include "io/graph/values.h"
#include "io/number.h"
#include "io/value.h"

#include <string.h>

static void add_edge(const Table *table, Parsed *parsed, const GrB_Index ends[2], const FileValue *weight) {
    batch_add(parsed->batch, ends[0], ends[1], weight);
    parsed->entries++;
    if (table->layout.is_symmetric && ends[0] != ends[1]) batch_add(parsed->batch, ends[1], ends[0], weight);
}

/* ---- Nearly every line of a large file is plain: whole numbers, and perhaps a weight ---- */

static bool pass_separator(const char **cursor, char separator) {
    const char *next = skip_blanks(*cursor);
    if (separator == ' ' || separator == '\t' ? next == *cursor : *next++ != separator) return false;
    *cursor = skip_blanks(next);
    return true;
}

static bool take_plain_line(const Table *table, const char **line, Parsed *parsed) {
    const TableLayout *layout = &table->layout;
    const char separator = layout->separator;
    const char *cursor = *line;
    const GrB_Type type = table->weight_type;
    GrB_Index ends[2];
    FileValue weight = {.complex = {0, 0}};
    if (parse_unsigned(&cursor, &ends[0]) != NUMBER_OK || !pass_separator(&cursor, separator) ||
        parse_unsigned(&cursor, &ends[1]) != NUMBER_OK)
        return false;
    if (layout->width == ROLES) {
        if (!pass_separator(&cursor, separator) || (!is_digit(*cursor) && *cursor != '-')) return false;
        if (!type)
            while (!ends_field(*cursor, separator)) cursor++;
        else if (layout->decimal == ',' || (is_integer(type) ? parse_integer_value : parse_real_value)(
                                               &cursor, separator, type, &weight.number, NULL) != GrB_SUCCESS)
            return false;
    }
    if (*(cursor = skip_blanks(cursor)) != '\n') return false;
    *line = cursor;
    parsed->largest = larger(parsed->largest, larger(ends[0], ends[1]));
    add_edge(table, parsed, ends, &weight);
    return true;
}

/* ---- Any other line ---- */

static GrB_Info read_vertex(const Table *table, Field field, Parsed *parsed, GrB_Index *vertex) {
    if (field.length == 0) return BAD("there is an empty field where a vertex should be");
    TRY(check_comment(field.text));
    if (table->names) {
        *vertex = name_in_block(parsed->text, field);
        return GrB_SUCCESS;
    }
    const char *remedy =
        table->may_have_names ? "--names reads every vertex as a name" : "clgb_Graph_load reads any vertices";
    bool is_negative = false;
    const Wholeness status = read_whole(field, table->layout.separator == ';', vertex, &is_negative);
    if (status == OVER_64_BITS) return BAD("vertex %.*s does not fit 64 bits; %s", SHOWN(field), remedy);
    if (status == ROUNDED)
        return BAD("vertex %.*s may have lost digits as a real number; save the column as text, or if it has not, %s",
                   SHOWN(field), remedy);
    if (status == NOT_WHOLE || (is_negative && !table->may_have_names))
        return BAD("\"%.*s\" is not a vertex number, as the others are; %s", SHOWN(field), remedy);
    parsed->has_negative |= is_negative;
    if (!is_negative) parsed->largest = larger(parsed->largest, *vertex);
    return GrB_SUCCESS;
}

static GrB_Info read_edge_weight(const Table *table, Field field, BuiltinValue *weight) {
    const TableLayout *layout = &table->layout;
    if (!is_dictionary(field))
        return read_weight(field, layout->decimal, layout->groups_thousands, table->weight_type, weight);
    field = weight_in_dictionary(field);
    return read_weight(field.length ? field : (Field){.text = "1", .length = 1}, '.', false, table->weight_type,
                       weight);
}

/* Commas or blanks, as after the first field. Allowing both on one line would read the weight 0,5 as two fields. */
static char own_separator(const TableLayout *layout, const char *line) {
    if (!layout->is_plain || layout->separator == ';' || layout->separator == '|') return layout->separator;
    const char *cursor = skip_blanks(line);
    while (!ends_field(*cursor, ',')) cursor++;
    if (*skip_blanks(cursor) == ',') return ',';
    /* Tabs may only align the columns, or leave one empty. */
    return line[strcspn(line, "\t\n")] == '\t' && width_of(line, ' ', true) < width_of(line, '\t', true) &&
                   width_of(line, ' ', true) < layout->width
               ? '\t'
               : ' ';
}

/* Files that were joined have their header again. */
static bool repeats_header(const TableLayout *layout, const char *line) {
    if (!layout->header) return false;
    const char *header = layout->header;
    for (line += byte_order_mark(line); *line == *header && *line != '\n'; line++) header++;
    return *skip_blanks(line) == '\n' && *skip_blanks(header) == '\n';
}

static GrB_Info is_comment(const TableLayout *layout, const char *line, bool *answer) {
    const char *first = skip_blanks(line);
    *answer = ends_data(*first, '#');
    if (!*answer || *first == '\n') return GrB_SUCCESS;
    TRY(check_comment(first));
    if (!layout->has_names || ends_word(first[1]) || width_of(line, layout->separator, false) != layout->width)
        return GrB_SUCCESS;
    *answer = false;
    if (layout->has_hashtags) return GrB_SUCCESS;
    return BAD(
        "this may be a comment, or an edge from a name that begins with %c; put a space after the sign, or add --names",
        *first);
}

static GrB_Info take_line(const Table *table, const char **line, Parsed *parsed) {
    const TableLayout *layout = &table->layout;
    const size_t *columns = layout->columns.of;
    bool is_passed;
    TRY(is_comment(layout, *line, &is_passed));
    if (is_passed || repeats_header(layout, *line)) return GrB_SUCCESS;

    Fields fields = fields_of(*line, own_separator(layout, *line), layout->has_comments);
    Field taken[ROLES] = {{0}};
    Field field;
    size_t width = 0;
    size_t count = 0;
    for (; next_field(&fields, &field); count++) {
        for (Role role = SOURCE; role < ROLES; role++)
            if (columns[role] == count) taken[role] = field;
        if (field.length) width = count + 1;
        if (width > layout->width && !layout->is_ragged)
            return BAD("\"%.*s\" is one item too many; line %" PRIu64 " has %zu%s", SHOWN(field), layout->width_line,
                       layout->width, layout->has_names ? ", and a name with the separator in it needs quotes" : "");
    }
    if (fields.problem) return BAD("%s", fields.problem);
    *line = fields.next - (fields.next > *line); /* not yet past the line's end */
    if (width == 0) return GrB_SUCCESS;
    if (!taken[SOURCE].text || !taken[TARGET].text || (table->weight_type && !taken[WEIGHT].text))
        return BAD("the line is too short%s; line %" PRIu64 " has %zu fields",
                   taken[SOURCE].text && taken[TARGET].text ? ", with no weight" : "", layout->width_line,
                   layout->width);

    GrB_Index ends[2];
    FileValue weight = {.complex = {0, 0}};
    for (Role role = SOURCE; role <= TARGET; role++) TRY(read_vertex(table, taken[role], parsed, &ends[role]));
    if (table->weight_type) TRY(read_edge_weight(table, taken[WEIGHT], &weight.number));
    add_edge(table, parsed, ends, &weight);
    return GrB_SUCCESS;
}

static GrB_Info parse_line(const void *state, const char **line, Parsed *parsed) {
    const Table *table = state;
    return table->layout.is_plain && take_plain_line(table, line, parsed) ? GrB_SUCCESS
                                                                          : take_line(table, line, parsed);
}

static GrB_Info finish_block(const void *state, Parsed *parsed) {
    const Table *table = state;
    return table->names ? names_encode(table->names, parsed) : GrB_SUCCESS;
}

/* Two names that are never seen again were more likely headings than an edge. */
static bool first_edge_is_alone(const Batch *batch) {
    while (batch && batch->count == 0) batch = batch->next;
    if (!batch) return false;
    const GrB_Index source = batch->rows[0];
    const GrB_Index target = batch->cols[0];
    for (size_t k = 1; batch; batch = batch->next, k = 0)
        for (; k < batch->count; k++)
            if (batch->rows[k] == source || batch->rows[k] == target || batch->cols[k] == source ||
                batch->cols[k] == target)
                return false;
    return source != target;
}

GrB_Info table_parse(Scope *scope, Source *source, const Table *table, Parsed **edges) {
    const uint64_t doubtful = table->layout.doubtful_line;
    const LineFormat format = {.parse = parse_line,
                               .finish = finish_block,
                               .state = table,
                               .sees_every_line = true,
                               .tuples_per_line = table->layout.is_symmetric ? 2 : 1,
                               .value_size = table->weight_type ? table->weight_type->size : 0,
                               .most_entries = UINT64_MAX};
    source->at = table->layout.start;
    TRY(parse_lines(scope, source, &format, edges));
    if (!doubtful || !first_edge_is_alone((*edges)->batch)) return GrB_SUCCESS;
    return failed_at(source, doubtful,
                     BAD("this may be a header or an edge, since its names appear nowhere else; add --header %" PRIu64
                         " or --header none",
                         doubtful));
}
