/* The numbers in a table's fields. */
#pragma once

#include "algebra/type.h"
#include "io/graph/fields.h"

typedef enum {
    WHOLE,
    NOT_WHOLE,
    OVER_64_BITS,
    ROUNDED /* written as a real that is too large to be exact, so that two vertices may have become one */
} Wholeness;

/* It takes 12, 12.0 and 1.2e+01 alike, exactly. A negative number is in two's complement. */
Wholeness read_whole(Field field, bool has_decimal_comma, uint64_t *number, bool *is_negative);

/* Whether the mark could be grouping thousands, as in 12.345 and 12.345,6. */
bool is_grouped(Field field, char mark);
/* `decimal` is the mark, or 0 for either. */
GrB_Info read_weight(Field field, char decimal, bool groups_thousands, GrB_Type type, BuiltinValue *weight);
