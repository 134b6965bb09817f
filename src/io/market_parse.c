#include "io/market_parse.h"

#include "io/number.h"

#include <math.h>

#define BAD(...) FAIL(GrB_INVALID_VALUE, __VA_ARGS__)

static GrB_Info parse_index(const char **cursor, GrB_Index size, bool is_row, GrB_Index *index) {
    const char *word = *cursor;
    const NumberStatus status = parse_unsigned(cursor, index);
    if (status == NUMBER_MISSING || !ends_word(**cursor))
        return NOT_A_NUMBER(word, is_row ? "a row index" : "a column index");
    if (status == NUMBER_TOO_LARGE || *index - 1 >= size)
        return BAD("%s %.*s is outside 1 to %" PRIu64 "%s", is_row ? "row" : "column", quoted_length(word), word, size,
                   *index == 0 ? "; Matrix Market counts from 1" : "");
    --*index;
    *cursor = skip_blanks(*cursor);
    return GrB_SUCCESS;
}

static bool store_integer(GrB_Type type, bool negative, uint64_t magnitude, BuiltinValue *value) {
    const bool is_integer = type->class == CLASS_SIGNED || type->class == CLASS_UNSIGNED;
    const uint64_t highest =
        is_integer ? UINT64_MAX >> (64 - 8 * type->size + (type->class == CLASS_SIGNED)) : UINT64_MAX;
    const uint64_t deepest = type->class == CLASS_UNSIGNED ? 0 : is_integer ? highest + 1 : (uint64_t)INT64_MAX + 1;
    cast_value(type, value, negative ? &type_INT64 : &type_UINT64,
               &(const uint64_t){negative ? 0 - magnitude : magnitude});
    return magnitude <= (negative ? deepest : highest);
}

/* values[1] is for the mirrored position, and is set only in a skew-symmetric file. */
static GrB_Info parse_integer_value(const char **cursor, GrB_Type type, bool skew, BuiltinValue values[2]) {
    const char *word = *cursor;
    const bool negative = word[0] == '-' && is_digit(word[1]);
    uint64_t magnitude;
    *cursor += negative;
    const NumberStatus status = parse_unsigned(cursor, &magnitude);
    if (status == NUMBER_MISSING || !ends_word(**cursor))
        return NOT_A_NUMBER(word, "an integer, as the banner promises");
    if (status == NUMBER_TOO_LARGE || !store_integer(type, negative, magnitude, &values[0]))
        return BAD("%.*s does not fit %s%s", quoted_length(word), word, type->name,
                   status == NUMBER_OK && !negative && type == &type_INT64 ? "; read the file as GrB_UINT64" : "");
    if (skew && !store_integer(type, !negative, magnitude, &values[1]))
        return BAD("the mirror image of %.*s does not fit %s", quoted_length(word), word, type->name);
    return GrB_SUCCESS;
}

static GrB_Info parse_real_value(const char **cursor, GrB_Type type, bool skew, BuiltinValue values[2]) {
    const char *word = *cursor;
    const NumberStatus status = parse_real(cursor, &values[0].real);
    if (status == NUMBER_MISSING || (status == NUMBER_OK && !ends_word(**cursor)))
        return NOT_A_NUMBER(word, "a real number");
    const double real = values[0].real;
    if (status == NUMBER_TOO_LARGE || (type == &type_FP32 && isfinite(real) && isinf((float)real)))
        return BAD("%.*s does not fit %s", quoted_length(word), word, type->name);
    if (type != &type_FP64) cast_value(type, &values[0], &type_FP64, &real);
    if (skew) cast_value(type, &values[1], &type_FP64, &(const double){-real});
    return GrB_SUCCESS;
}

static GrB_Info parse_entry(const MarketHeader *header, GrB_Type type, const char **cursor, ParsedBlock *parsed) {
    const bool skew = header->symmetry == SYMMETRY_SKEW;
    GrB_Index row = 0;
    GrB_Index col = 0;
    BuiltinValue values[2] = {{0}, {0}};
    if (!header->is_array) {
        TRY(parse_index(cursor, header->nrows, true, &row));
        TRY(parse_index(cursor, header->ncols, false, &col));
    }
    if (header->field == FIELD_REAL) TRY(parse_real_value(cursor, type, skew, values));
    if (header->field == FIELD_INTEGER) TRY(parse_integer_value(cursor, type, skew, values));
    *cursor = skip_blanks(*cursor);
    if (**cursor != '\n' && **cursor != '%')
        return BAD("\"%.*s\" is one item too many; the banner promises %s on each line", quoted_length(*cursor),
                   *cursor,
                   header->is_array                 ? "one value"
                   : header->field == FIELD_PATTERN ? "a row and a column"
                                                    : "a row, a column and a value");

    batch_add(parsed->batch, row, col, &values[0]);
    if (header->symmetry != SYMMETRY_GENERAL && (row != col || header->is_array)) {
        batch_add(parsed->batch, col, row, &values[skew]);
        uint64_t *first = row > col ? &parsed->first_lower : &parsed->first_upper;
        if (!*first) *first = parsed->lines + 1;
    }
    return GrB_SUCCESS;
}

static size_t count_lines(const Text *block) {
    size_t lines = 0;
    for (size_t i = 0; i < block->length; i++) lines += block->data[i] == '\n';
    return lines;
}

GrB_Info market_parse_block(const MarketHeader *header, GrB_Type type, const Text *block, uint64_t limit,
                            ParsedBlock *parsed) {
    const size_t capacity = count_lines(block) * (header->symmetry == SYMMETRY_GENERAL ? 1 : 2);
    *parsed = (ParsedBlock){.batch = batch_new(capacity, header->field == FIELD_PATTERN ? 0 : type->size)};
    if (!parsed->batch) return OUT_OF_HOST_MEMORY();
    for (const char *cursor = block->data, *end = cursor + block->length; cursor < end; cursor++, parsed->lines++) {
        cursor = skip_blanks(cursor);
        if (*cursor != '\n' && *cursor != '%') {
            if (parsed->entries == limit)
                return BAD("too many %s: line %" PRIu64 " promises %" PRIu64, header->is_array ? "values" : "entries",
                           header->size_line, header->count);
            TRY(parse_entry(header, type, &cursor, parsed));
            parsed->entries++;
        }
        while (*cursor != '\n') cursor++;
    }
    return GrB_SUCCESS;
}
