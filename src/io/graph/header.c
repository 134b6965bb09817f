/* Tells a table's title, its header and its first edge apart. */
#include "io/graph/survey.h"

#include <string.h>

enum { MOST_TITLE_LINES = 50 };

static void take_header(Survey *s, const SampleLine *line, const char *headings) {
    s->header = line;
    s->headings = headings;
    s->header_separator =
        (char)(s->file->separator ? s->file->separator : separator_of(&(SampleLine){.text = headings}, 1));
    if (s->first < s->end && s->header_separator != ' ' && width_of(s->first->text, s->header_separator, false) > 1)
        s->layout->separator = s->header_separator;
}

/* Takes `line` as the header, if it names both ends and the next line fits it. */
static bool try_header(Survey *s, const SampleLine *line, const char *text, const SampleLine *next) {
    TableLayout layout = *s->layout;
    Survey tried = *s;
    tried.layout = &layout;
    tried.first = next;
    take_header(&tried, line, text);
    const Headings headings = read_headings(text, tried.header_separator);
    Columns chosen;
    const char *choice = s->file->columns;
    const bool is_chosen = choice && choose_columns(choice, NULL, ',', &chosen) != GrB_SUCCESS &&
                           choose_columns(choice, text, tried.header_separator, &chosen) == GrB_SUCCESS;
    if (!is_chosen &&
        (headings.has_number || headings.columns.of[SOURCE] == NO_COLUMN || headings.columns.of[TARGET] == NO_COLUMN))
        return false;
    if (next < s->end && tried.header_separator == ' ') { /* "Trips from here to there" is a title */
        const size_t width = line_width(&tried, next);
        if (layout.separator != ' ' ? headings.count > ROLES : width + 1 < headings.count || width > headings.count + 1)
            return false;
        if (width < headings.count && headings.columns.of[WEIGHT] != width) return false;
    }
    tried.layout = s->layout;
    *s->layout = layout;
    *s = tried;
    return true;
}

/* As SNAP and NumPy write it. It counts only if every word is a usual name. */
static void try_commented_header(Survey *s, const SampleLine *comment) {
    if (!comment->text || s->first == s->end) return;
    const char *text = skip_blanks(skip_blanks(comment->text) + 1);
    const Headings headings = read_headings(text, separator_of(&(SampleLine){.text = text}, 1));
    if (s->file->columns || (headings.count == 2U + (headings.columns.of[WEIGHT] != NO_COLUMN) &&
                             headings.count == line_width(s, s->first)))
        try_header(s, comment, text, s->first);
}

static bool is_title(const Survey *s, const SampleLine *line) {
    const char separator = s->layout->separator;
    const SampleLine *middle = s->first + (s->end - s->first) / 2;
    if (line + 1 == s->end || looks_numeric(field_at(line->text, separator, 0))) return false;
    if (begins_with_two_numbers(line->text, separator_of(line, 1))) return false;
    if (width_of(line->text, '\t', false) == line_width(s, line + 1) && looks_numeric(field_at(line->text, '\t', 1)))
        return false; /* an edge with a slip in its first field */
    if (separator != ' ')
        return line_width(s, line) < 2 &&
               (line[1].follows_gap || !strchr(line->text, separator) || line_width(s, line + 1) > 1) &&
               line < s->first + MOST_TITLE_LINES;
    if (begins_with_two_numbers(middle->text, ' ') || begins_with_two_numbers(s->end[-1].text, ' '))
        return !begins_with_two_numbers(line[1].text, ' ') ||
               (line_width(s, line) != line_width(s, line + 1) && line_width(s, line) + 1 != line_width(s, line + 1));
    return line[1].follows_gap && line_width(s, line) != line_width(s, line + 1);
}

/* Words above a column of numbers are a header, whatever they are. */
static bool heads_numbers(const Survey *s) {
    Survey below = *s;
    below.first++;
    const size_t count = (size_t)(below.end - below.first);
    if (count == 0) return false;
    if (heads_row_numbers(cell(s, s->first, 0))) return counts_rows(&below);
    if (read_headings(s->first->text, s->layout->separator).has_number) return false;
    for (size_t column = 0, width = smaller(line_width(s, s->first), MOST_TITLE_LINES); column < width; column++)
        if (is_text(cell(s, s->first, column)) && count_cells(&below, column, looks_numeric) > 0 &&
            count_cells(&below, column, is_text) <= (count > 2))
            return true;
    return false;
}

GrB_Info find_header(Survey *s, const Sample *sample) {
    const SampleLine *top = s->first;
    if (s->file->header == CLGB_NO_HEADER) return GrB_SUCCESS;
    if (s->file->header) {
        while (s->first < s->end && number_of(s->first) < (uint64_t)s->file->header) s->first++;
        if (s->first == s->end || number_of(s->first) != (uint64_t)s->file->header)
            return BAD("%s: --header names line %" PRId64 ", which is blank, a comment, or not near the top",
                       s->source->path, s->file->header);
        s->first++;
        take_header(s, s->first - 1, s->first[-1].text);
        return GrB_SUCCESS;
    }
    for (const SampleLine *line = top; line < s->end && line < top + MOST_TITLE_LINES; line++) {
        if (begins_with_two_numbers(line->text, s->layout->separator)) break;
        if (!try_header(s, line, line->text, line + 1)) continue;
        if (line == top || line->follows_gap || line_width(s, line - 1) != line_width(s, line) ||
            count_cells(s, 0, is_text) == 0)
            return GrB_SUCCESS;
        return REFUSE(s, line,
                      "this looks like a header, and the line above it like an edge; add --header %" PRIu64
                      " or --header none",
                      number_of(line));
    }
    while (s->first < s->end && is_title(s, s->first)) s->first++;
    if (s->first < s->end && heads_numbers(s)) {
        s->first++;
        take_header(s, s->first - 1, s->first[-1].text);
    } else if (s->first == top) {
        try_commented_header(s, &sample->last_comment);
    }
    return GrB_SUCCESS;
}
