/* Finds, from a table's first lines, where it begins and what its columns hold. Where two readings are likely, it
 * takes neither. */
#include "io/graph/survey.h"

#include "io/graph/values.h"

#include <string.h>

/* A lone word among numbers is more likely a slip, or a line of totals. */
static bool has_names(const Survey *s) {
    const size_t *of = s->layout->columns.of;
    size_t named = 0;
    FOR_DATA (line, s) named += is_text(cell(s, line, of[SOURCE])) || is_text(cell(s, line, of[TARGET]));
    const size_t count = (size_t)(s->end - s->first);
    return named > 0 && (named == count || (named > 1 && named > count / 100));
}

static GrB_Info check_names(const Survey *s) {
    TableLayout *layout = s->layout;
    if (s->header || s->first == s->end) return GrB_SUCCESS;
    const Field third = cell(s, s->first, 2);
    if (layout->separator == ' ' && layout->width > 2 && !s->file->columns && is_text(third) && !is_dictionary(third))
        return REFUSE(
            s, s->first,
            "it is not clear which words are the two names; quote the names, or choose with --columns SOURCE,TARGET");
    if (layout->separator != ' ' && !s->file->header && s->end - s->first > 1 &&
        !read_headings(s->first->text, layout->separator).has_number)
        layout->doubtful_line = number_of(s->first);
    return GrB_SUCCESS;
}

/* With semicolons the comma is the usual mark, so 1.234 may be a thousand or so. */
static GrB_Info find_decimal(const Survey *s) {
    TableLayout *layout = s->layout;
    const SampleLine *grouped = NULL;
    layout->groups_thousands = s->file->decimal != 0;
    layout->decimal = (char)(s->file->decimal ? s->file->decimal : layout->separator == ';' ? 0 : '.');
    if (layout->decimal || !layout->has_weights || s->file->ignores_weights) return GrB_SUCCESS;
    FOR_DATA (line, s) {
        const Field weight = cell(s, line, layout->columns.of[WEIGHT]);
        const bool has_point = memchr(weight.text, '.', weight.length) != NULL;
        const bool has_comma = memchr(weight.text, ',', weight.length) != NULL;
        if (has_point && is_grouped(weight, '.'))
            grouped = grouped ? grouped : line;
        else if (has_point || has_comma)
            layout->decimal = (char)(has_point ? '.' : ',');
        if (layout->decimal) return GrB_SUCCESS;
    }
    if (!grouped) return GrB_SUCCESS;
    const Field weight = cell(s, grouped, layout->columns.of[WEIGHT]);
    return REFUSE(s, grouped, "the point in %.*s may mark decimals or thousands; add --decimal . or --decimal ,",
                  SHOWN(weight));
}

static void read_konect_header(const SampleLine *comment, TableLayout *layout) {
    if (!comment->text || comment->text[0] != '%' || width_of(comment->text + 1, ' ', false) > 2) return;
    const Field kind = field_at(comment->text + 1, ' ', 0);
    layout->is_symmetric = is_word(kind, "sym");
    layout->is_bipartite = is_word(kind, "bip");
    layout->is_ragged = layout->is_symmetric || layout->is_bipartite || is_word(kind, "asym");
}

static void write_notes(const Survey *s, const Sample *sample, Text *notes) {
    static const char *const roles[ROLES] = {"source", "target", "weight"};
    const TableLayout *layout = s->layout;
    const SampleLine *top = s->header && s->header != &sample->last_comment ? s->header : s->first;
    if (top > sample->lines && top < s->end)
        text_printf(notes, "the table begins at line %" PRIu64 "\n", number_of(top));
    if (layout->is_plain && !s->file->columns && top == s->first) return;
    for (Role role = SOURCE; role < ROLES; role++) {
        const size_t column = layout->columns.of[role];
        if (role == WEIGHT && s->file->ignores_weights) break;
        if (role == WEIGHT && !layout->has_weights) {
            text_join(notes, ", and no weight", layout->width > 2 ? " (--columns chooses one)" : "", NULL);
            break;
        }
        text_printf(notes, "%s%s: column %zu", role ? ", " : "", roles[role], column + 1);
        if (!s->header || column < s->shift) continue;
        const Field heading = field_at(s->headings, s->header_separator, column - s->shift);
        if (heading.length) text_printf(notes, " \"%.*s\"", SHOWN(heading));
    }
    text_join(notes, "\n", NULL);
}

static GrB_Info place_start(Scope *scope, const Survey *s, const Sample *sample) {
    TableLayout *layout = s->layout;
    layout->start = s->first == sample->lines ? sample->start : s->first < s->end ? s->first->place : sample->end;
    if (!s->header) return GrB_SUCCESS;
    const size_t length = (size_t)(strchr(s->header->text, '\n') + 1 - s->header->text);
    char *copy = scope_array(scope, length + 1, 1);
    if (!copy) return GrB_OUT_OF_MEMORY;
    layout->header = memcpy(copy, s->header->text, length);
    layout->start = (Place){s->header->place.offset + length, number_of(s->header)};
    return GrB_SUCCESS;
}

GrB_Info find_layout(Scope *scope, const Source *source, const Sample *sample, const clgb_GraphFile *file,
                     bool may_have_names, TableLayout *layout, Text *notes) {
    const size_t half = sample->count / 2; /* clear of any title */
    Survey s = {
        .source = source, .file = file, .first = sample->lines, .end = sample->lines + sample->count, .layout = layout};
    *layout =
        (TableLayout){.separator = (char)(file->separator ? file->separator
                                                          : separator_of(sample->lines + half, sample->count - half))};
    TRY(find_header(&s, sample));
    TRY(find_columns(&s));
    read_konect_header(&sample->first_comment, layout);

    const size_t *of = layout->columns.of;
    layout->has_names = may_have_names && (file->has_names || has_names(&s));
    const bool has_dictionaries = of[WEIGHT] != NO_COLUMN && count_cells(&s, of[WEIGHT], is_dictionary) > 0;
    layout->has_weights = of[WEIGHT] != NO_COLUMN && !has_dictionaries;
    FOR_DATA (line, &s) {
        const Field field = has_dictionaries ? cell(&s, line, of[WEIGHT]) : (Field){0};
        layout->has_weights |= is_dictionary(field) && weight_in_dictionary(field).length > 0;
    }
    layout->is_plain = !layout->has_names && of[SOURCE] == 0 && of[TARGET] == 1 && layout->width <= ROLES &&
                       (of[WEIGHT] == 2 || of[WEIGHT] == NO_COLUMN) && !file->separator;
    layout->has_hashtags = layout->has_names && (file->has_names || (s.header && layout->separator != ' '));
    layout->has_comments = layout->is_plain || (layout->separator == ' ' && !layout->has_hashtags);
    if (layout->has_names) TRY(check_names(&s));
    TRY(find_decimal(&s));
    write_notes(&s, sample, notes);
    return place_start(scope, &s, sample);
}

TableLayout vertex_list_layout(const Sample *sample, const TableLayout *edges) {
    const SampleLine *first = sample->lines;
    TableLayout layout = {.start = sample->start,
                          .columns = {{0, 0, NO_COLUMN}},
                          .width = 1,
                          .is_ragged = true,
                          .has_names = edges->has_names,
                          .has_comments = !edges->has_names};
    layout.separator = (char)(edges->has_names ? edges->separator : separator_of(first, sample->count));
    if (sample->count == 0) return layout;
    const Field corner = field_at(first->text, layout.separator, 0);
    if (edges->has_names ? edges->header != NULL : is_text(corner))
        layout.start = sample->count > 1 ? first[1].place : sample->end;
    return layout;
}
