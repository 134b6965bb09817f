#include "io/value.h"

#include "io/number.h"
#include "io/source.h"

#include <math.h>

static bool store_integer(GrB_Type type, bool negative, uint64_t magnitude, BuiltinValue *value) {
    const uint64_t highest =
        is_integer(type) ? UINT64_MAX >> (64 - 8 * type->size + (type->class == CLASS_SIGNED)) : UINT64_MAX;
    const uint64_t deepest = type->class == CLASS_UNSIGNED ? 0
                             : is_integer(type)            ? highest + 1
                                                           : (uint64_t)INT64_MAX + 1;
    cast_value(type, value, negative ? &type_INT64 : &type_UINT64,
               &(const uint64_t){negative ? 0 - magnitude : magnitude});
    return magnitude <= (negative ? deepest : highest);
}

GrB_Info parse_integer_value(const char **cursor, char separator, GrB_Type type, BuiltinValue *value,
                             BuiltinValue *negated) {
    const char *word = *cursor;
    const bool negative = word[0] == '-' && is_digit(word[1]);
    uint64_t magnitude;
    *cursor += negative;
    const NumberStatus status = parse_unsigned(cursor, &magnitude);
    if (status == NUMBER_MISSING || !ends_field(**cursor, separator))
        return NOT_A_NUMBER(word, separator, "an integer");
    if (status == NUMBER_TOO_LARGE || !store_integer(type, negative, magnitude, value))
        return BAD("%.*s does not fit %s%s", quoted_length(word, separator), word, type->name,
                   status == NUMBER_OK && !negative && type == &type_INT64 ? "; read the file as GrB_UINT64" : "");
    if (negated && !store_integer(type, !negative, magnitude, negated))
        return BAD("the mirror image of %.*s does not fit %s", quoted_length(word, separator), word, type->name);
    return GrB_SUCCESS;
}

GrB_Info parse_real_value(const char **cursor, char separator, GrB_Type type, BuiltinValue *value,
                          BuiltinValue *negated) {
    const char *word = *cursor;
    const NumberStatus status = parse_real(cursor, &value->real);
    if (status == NUMBER_MISSING || (status == NUMBER_OK && !ends_field(**cursor, separator)))
        return NOT_A_NUMBER(word, separator, "a real number");
    const double real = value->real;
    if (status == NUMBER_TOO_LARGE || (type == &type_FP32 && isfinite(real) && isinf((float)real)))
        return BAD("%.*s does not fit %s", quoted_length(word, separator), word, type->name);
    if (type != &type_FP64) cast_value(type, value, &type_FP64, &real);
    if (negated) cast_value(type, negated, &type_FP64, &(const double){-real});
    return GrB_SUCCESS;
}
