#include "io/graph/values.h"

#include "io/number.h"
#include "io/value.h"

#include <float.h>
#include <string.h>

/* A spreadsheet shortens numbers from here on. */
static const uint64_t shortened_from = 100000000000;

static bool append_digit(uint64_t *number, unsigned digit) {
    return !__builtin_mul_overflow(*number, 10, number) && !__builtin_add_overflow(*number, digit, number);
}

static Wholeness read_real_as_whole(const char *digits, const char *end, char mark, uint64_t *number) {
    enum { LONGEST_EXPONENT = 1000 };
    const char *point = digits;
    while (point < end && is_digit(*point)) point++;
    const char *last = point + (point < end && *point == mark);
    while (last < end && is_digit(*last)) last++;
    uint64_t exponent = 0;
    const bool shrinks = last + 1 < end && last[1] == '-';
    if (last < end) {
        const char *cursor = last + 1 + shrinks;
        if ((*last | ' ') != 'e' || cursor >= end || parse_unsigned(&cursor, &exponent) != NUMBER_OK || cursor != end)
            return NOT_WHOLE;
    }
    if (point == digits || exponent > LONGEST_EXPONENT) return NOT_WHOLE;
    int64_t places = (point - digits) + (shrinks ? -(int64_t)exponent : (int64_t)exponent);
    *number = 0;
    for (const char *digit = digits; digit < last; digit++) {
        if (digit == point) continue;
        if (places-- <= 0 ? *digit != '0' : !append_digit(number, (unsigned)(*digit - '0')))
            return places < 0 ? NOT_WHOLE : ROUNDED;
    }
    const bool is_shortened = places > 0;
    for (; places > 0; places--)
        if (!append_digit(number, 0)) return ROUNDED;
    return *number >> DBL_MANT_DIG || (is_shortened && *number >= shortened_from) ? ROUNDED : WHOLE;
}

Wholeness read_whole(Field field, bool has_decimal_comma, uint64_t *number, bool *is_negative) {
    const char *end = field.text + field.length;
    if (field.length == 0) return NOT_WHOLE;
    const bool has_minus = *field.text == '-';
    const char *digits = field.text + (has_minus || *field.text == '+');
    const char *cursor = digits;
    if (digits == end || !is_digit(*digits)) return NOT_WHOLE;
    const bool fits = parse_unsigned(&cursor, number) == NUMBER_OK;
    Wholeness status = fits ? WHOLE : OVER_64_BITS;
    if (cursor != end) {
        if (has_decimal_comma && is_grouped(field, '.')) return NOT_WHOLE;
        status = read_real_as_whole(digits, end, has_decimal_comma && *cursor == ',' ? ',' : '.', number);
    }
    *is_negative = has_minus && *number != 0;
    if (status != WHOLE || !has_minus) return status;
    *number = 0 - *number;
    return *is_negative && *number <= INT64_MAX ? OVER_64_BITS : WHOLE;
}

bool is_grouped(Field field, char mark) {
    enum { GROUP = 3 };
    const char *end = field.text + field.length;
    const char *cursor = field.text + (field.length && (*field.text == '-' || *field.text == '+'));
    if (cursor == end || *cursor == '0') return false;
    for (size_t groups = 0;; groups++, cursor++) {
        const char *start = cursor;
        while (cursor < end && is_digit(*cursor)) cursor++;
        if (groups ? cursor - start != GROUP : cursor == start || cursor - start > GROUP) return false;
        if (cursor == end || *cursor != mark) return groups > 0 && (cursor == end || *cursor == '.' || *cursor == ',');
    }
}

GrB_Info read_weight(Field field, char decimal, bool groups_thousands, GrB_Type type, BuiltinValue *weight) {
    enum { LONGEST = 1100 };
    char plain[LONGEST + 1];
    size_t length = 0;
    const char other = decimal == ',' ? '.' : ',';
    if (field.length == 0)
        return BAD("the weight is blank; fill it in, or leave out the weights with --columns SOURCE,TARGET");
    if (field.length > LONGEST) return BAD("%.*s does not fit %s", SHOWN(field), type->name);
    if (decimal && memchr(field.text, other, field.length) && looks_numeric(field) &&
        !(groups_thousands && is_grouped(field, other)))
        return BAD("\"%.*s\" is not a number with a decimal %s and no thousands separators; --decimal names the mark",
                   SHOWN(field), decimal == ',' ? "comma" : "point");
    for (size_t i = 0; i < field.length; i++)
        if (!decimal || field.text[i] != other) plain[length++] = (char)(field.text[i] == ',' ? '.' : field.text[i]);
    plain[length] = '\n';
    const char *cursor = plain;
    const GrB_Info info =
        (is_integer(type) ? parse_integer_value : parse_real_value)(&cursor, '\n', type, weight, NULL);
    if (cursor == plain + length && (length == field.length || looks_numeric(field))) return info;
    return BAD("the weight \"%.*s\" is not %s; --columns SOURCE,TARGET[,WEIGHT] chooses the columns", SHOWN(field),
               is_integer(type) ? "an integer" : "a real number");
}
