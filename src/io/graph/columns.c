/* Which of a table's columns are the source, the target and the weight. */
#include "io/graph/survey.h"

#include "io/number.h"

#include <string.h>

static bool is_filled(Field field) { return field.length > 0; }

static bool has_digit(Field field) {
    for (size_t i = 0; i < field.length; i++)
        if (is_digit(field.text[i])) return true;
    return false;
}

/* The width of most lines. Of two that are as common, the first line's, unless that ends in an empty field. */
static const SampleLine *typical_line(const Survey *s) {
    enum { WIDEST = 64 };
    size_t counts[WIDEST + 1] = {0};
    FOR_DATA (line, s) counts[smaller(line_width(s, line), WIDEST)]++;
    const SampleLine *typical = s->first;
    const char *end = strchr(typical->text, '\n');
    while (end[-1] == ' ' || end[-1] == '\r') end--;
    const bool is_padded = end[-1] == s->layout->separator || end[-1] == '\t';
    FOR_DATA (line, s) {
        const size_t width = smaller(line_width(s, line), WIDEST);
        const size_t best = smaller(line_width(s, typical), WIDEST);
        if (is_padded ? width > best : counts[width] > counts[best]) typical = line;
    }
    return typical;
}

static GrB_Info columns_by_headings(Survey *s) {
    TableLayout *layout = s->layout;
    const Headings headings = read_headings(s->headings, s->header_separator);
    size_t *const of = layout->columns.of;
    if (headings.is_doubled)
        return REFUSE(s, s->header, "two headings have the same meaning; choose with --columns SOURCE,TARGET[,WEIGHT]");
    for (Role role = SOURCE; role < ROLES; role++)
        of[role] = headings.columns.of[role] == NO_COLUMN ? NO_COLUMN : headings.columns.of[role] + s->shift;

    const Field corner = field_at(s->headings, s->header_separator, 0);
    size_t others[ROLES + 1];
    size_t count = 0;
    for (size_t column = s->shift || heads_row_numbers(corner); column < layout->width && count <= ROLES; column++)
        if (column != of[SOURCE] && column != of[TARGET] && column != of[WEIGHT]) others[count++] = column;
    const bool may_count_rows =
        count > 0 && others[0] == 0 && may_head_row_numbers(corner) && s->first < s->end && counts_rows(s);

    const size_t unnamed = (size_t)(of[SOURCE] == NO_COLUMN) + (of[TARGET] == NO_COLUMN);
    const size_t *next = others;
    if (count < unnamed) { /* "cost" was a vertex after all */
        *layout = (TableLayout){.separator = layout->separator,
                                .width = layout->width,
                                .width_line = layout->width_line,
                                .columns = {{0, 1, NO_COLUMN}}};
        return GrB_SUCCESS;
    }
    if (unnamed &&
        (count > unnamed + (of[WEIGHT] == NO_COLUMN) ||
         (count > unnamed &&
          (may_count_rows || (unnamed == 1 && next[1] < (of[SOURCE] == NO_COLUMN ? of[TARGET] : of[SOURCE]))))))
        return REFUSE(s, s->header,
                      "the headings do not say which columns are the source and the target; choose them with --columns "
                      "SOURCE,TARGET[,WEIGHT]");
    for (Role role = SOURCE; role <= TARGET; role++)
        if (of[role] == NO_COLUMN) of[role] = *next++;
    if (!unnamed && may_count_rows) next++;
    if (of[WEIGHT] == NO_COLUMN && others + count - next == 1 && *next > larger(of[SOURCE], of[TARGET]) &&
        count_cells(s, *next, has_digit) + count_cells(s, *next, is_dictionary) > 0)
        of[WEIGHT] = *next;
    if (of[WEIGHT] != NO_COLUMN && count_cells(s, of[WEIGHT], is_filled) == 0) of[WEIGHT] = NO_COLUMN;
    return GrB_SUCCESS;
}

GrB_Info find_columns(Survey *s) {
    TableLayout *layout = s->layout;
    const SampleLine *typical = s->first < s->end ? typical_line(s) : s->header;
    layout->width = s->first < s->end ? line_width(s, typical) : 2;
    layout->width_line = typical ? number_of(typical) : 1;
    if (s->header) {
        const size_t headings = width_of(s->headings, s->header_separator, false);
        s->shift = layout->width == headings + 1 && s->first < s->end && !is_dictionary(cell(s, typical, headings)) &&
                   (counts_rows(s) || (cell(s, typical, 0).is_quoted && !cell(s, typical, headings).is_quoted));
        if (headings > layout->width) layout->width = headings, layout->width_line = number_of(s->header);
    }
    if (s->file->columns) {
        const SampleLine *shown = s->header ? s->header : typical;
        Columns *columns = &layout->columns;
        Columns numbers;
        const GrB_Info info = choose_columns(s->file->columns, s->headings, s->header_separator, columns);
        TRY(shown ? failed_at(s->source, number_of(shown), info) : info);
        const bool is_by_name = choose_columns(s->file->columns, NULL, ',', &numbers) != GrB_SUCCESS;
        for (Role role = SOURCE; role < ROLES && columns->of[role] != NO_COLUMN; role++)
            if ((columns->of[role] += is_by_name ? s->shift : 0) >= layout->width && shown)
                return REFUSE(s, shown, "--columns asks for column %zu, and there are %zu", columns->of[role] + 1,
                              layout->width);
        return GrB_SUCCESS;
    }
    if (typical && layout->width < 2)
        return REFUSE(s, typical,
                      "an edge is two vertices and perhaps a weight, with spaces, tabs, commas or semicolons between "
                      "them; for another separator, add --separator");
    if (s->header) return columns_by_headings(s);
    layout->columns = (Columns){{0, 1, layout->width > 2 ? 2 : NO_COLUMN}};
    return GrB_SUCCESS;
}
