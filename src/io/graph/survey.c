#include "io/graph/survey.h"

#include "io/graph/values.h"
#include "io/number.h"

Field cell(const Survey *s, const SampleLine *line, size_t column) {
    Fields fields =
        fields_of(line->text, s->layout->separator, is_digit(*skip_blanks(line->text)) && column < ROLES && !s->header);
    Field field;
    for (size_t i = 0; next_field(&fields, &field); i++)
        if (i == column) return field;
    return (Field){.text = line->text};
}

size_t line_width(const Survey *s, const SampleLine *line) {
    const char separator = s->layout->separator;
    return width_of(line->text, separator,
                    separator == ' ' ? !s->file->has_names : begins_with_two_numbers(line->text, separator));
}

size_t count_cells(const Survey *s, size_t column, bool (*test)(Field field)) {
    size_t count = 0;
    FOR_DATA (line, s) count += test(cell(s, line, column));
    return count;
}

bool is_text(Field field) {
    return !looks_numeric(field) && !is_missing(field) && !is_word(field, "inf") && !is_word(field, "-inf") &&
           !is_word(field, "infinity");
}

bool counts_rows(const Survey *s) {
    uint64_t expected = is_word(cell(s, s->first, 0), "1");
    FOR_DATA (line, s) {
        uint64_t number;
        bool is_negative;
        if (read_whole(cell(s, line, 0), false, &number, &is_negative) != WHOLE || number != expected++) return false;
    }
    return true;
}
