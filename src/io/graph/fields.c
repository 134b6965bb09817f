#include "io/graph/fields.h"

#include "io/number.h"

#include <string.h>
#include <strings.h>

static bool begins_comment(const Fields *fields, char c) { return fields->has_comments && (c == '#' || c == '%'); }

static const char *skip_padding(const Fields *fields, const char *cursor) {
    while (is_blank(*cursor) && (*cursor != '\t' || fields->separator != '\t')) cursor++;
    return cursor;
}

/* Each of these returns where the field ends. */
static const char *take_quoted(Fields *fields, const char *start, Field *field) {
    const char *cursor = start + 1;
    *field = (Field){.text = cursor, .is_quoted = true};
    for (; *cursor != '\n' && (*cursor != '"' || cursor[1] == '"'); cursor++)
        if (*cursor == '"') field->has_doubled_quotes = true, cursor++;
    field->length = (size_t)(cursor - field->text);
    if (*cursor == '\n')
        fields->problem = "a quote is not closed on its line";
    else if (!ends_field(*++cursor, fields->separator))
        fields->problem = "a quote is out of place";
    return cursor;
}

static const char *take_until(const char *start, const char *end, Field *field) {
    while (end > start && is_blank(end[-1])) end--;
    *field = (Field){.text = start, .length = (size_t)(end - start)};
    return end;
}

static const char *take_bare(const Fields *fields, const char *start, Field *field) {
    const char separator = fields->separator;
    const char *end = start;
    if (start[0] == '{' && start[1] == '\'')
        while (*end != '\n') end++;
    else if (separator == ' ')
        while (!ends_word(*end)) end++;
    else if (fields->has_comments)
        while (*end != separator && *end != '\n' && !(is_blank(*end) && begins_comment(fields, end[1]))) end++;
    else
        while (*end != separator && *end != '\n') end++;
    return take_until(start, end, field);
}

bool next_field(Fields *fields, Field *field) {
    if (fields->is_done) return false;
    const char *cursor = skip_padding(fields, fields->next);
    if (begins_comment(fields, *cursor) || (fields->separator == ' ' && *cursor == '\n')) return false;
    cursor =
        skip_padding(fields, (*cursor == '"' ? take_quoted(fields, cursor, field) : take_bare(fields, cursor, field)));
    const bool has_more = fields->separator == ' ' || *cursor == fields->separator;
    if (!has_more && *cursor != '\n' && !begins_comment(fields, *cursor)) fields->problem = "a quote is out of place";
    fields->next = cursor + (*cursor == fields->separator);
    fields->is_done = !has_more || fields->problem;
    return !fields->problem;
}

Field field_at(const char *line, char separator, size_t column) {
    Fields fields = fields_of(line, separator, false);
    Field field;
    for (size_t i = 0; next_field(&fields, &field); i++)
        if (i == column) return field;
    return (Field){.text = line};
}

size_t width_of(const char *line, char separator, bool has_comments) {
    Fields fields = fields_of(line, separator, has_comments);
    Field field;
    size_t width = 0;
    for (size_t count = 1; next_field(&fields, &field); count++)
        if (field.length) width = count;
    return width;
}

/* NumPy's own numbers appear as np.float64(0.5). */
Field weight_in_dictionary(Field dictionary) {
    static const char key[] = "'weight':";
    const char *end = dictionary.text + dictionary.length - 1;
    int depth = 0;
    char quote = 0;
    for (const char *cursor = dictionary.text; cursor < end; cursor++) {
        if (!quote && depth == 1 && strncmp(cursor, key, sizeof key - 1) == 0) {
            const char *value = skip_blanks(cursor + sizeof key - 1);
            if (strncmp(value, "np.", 3) == 0) value += strcspn(value, "(}") + 1;
            if (value >= end) break;
            return (Field){.text = value, .length = strcspn(value, ",)}")};
        }
        if (quote && *cursor == '\\')
            cursor++;
        else if (*cursor == quote)
            quote = 0;
        else if (!quote && (*cursor == '\'' || *cursor == '"'))
            quote = *cursor;
        else if (!quote)
            depth += (*cursor == '{') - (*cursor == '}');
    }
    return (Field){.text = end};
}

bool is_word(Field field, const char *word) {
    return strlen(word) == field.length && strncasecmp(field.text, word, field.length) == 0;
}

bool is_missing(Field field) {
    static const char *const marks[] = {"", "NA", "N/A", "NaN", "null", "None", "\\N", "-", "?"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (is_word(field, marks[i])) return true;
    return check_comment(field.text) != GrB_SUCCESS;
}

bool looks_numeric(Field field) {
    const char *cursor = field.text + (field.length && (*field.text == '-' || *field.text == '+'));
    const char *end = field.text + field.length;
    size_t digits = 0;
    size_t points = 0;
    size_t commas = 0;
    for (; cursor < end && (is_digit(*cursor) || *cursor == '.' || *cursor == ','); cursor++)
        ++*(*cursor == '.' ? &points : *cursor == ',' ? &commas : &digits);
    if (cursor + 1 < end && ((*cursor | ' ') == 'e' || (*cursor | ' ') == 'd')) {
        cursor += 1 + (cursor + 2 < end && (cursor[1] == '-' || cursor[1] == '+'));
        while (cursor < end && is_digit(*cursor)) cursor++;
    }
    return cursor == end && digits > 0 && (points < 2 || commas == 1); /* 10.0.0.1 is a name */
}

int shown_length(Field field) {
    enum { LONGEST = 40 };
    size_t length = 0;
    while (length < field.length && length < LONGEST && (unsigned char)field.text[length] >= ' ') length++;
    while (length > 0 && length < field.length && (field.text[length] & 0xC0) == 0x80) length--;
    return (int)length;
}
