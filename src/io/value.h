/* A number in a file, as a value of a built-in type. It must end at a blank, at the line's end or at `separator`. */
#pragma once

#include "algebra/type.h"

/* `negated` may be NULL; it is for the mirrored position of a skew-symmetric file. */
GrB_Info parse_integer_value(const char **cursor, char separator, GrB_Type type, BuiltinValue *value,
                             BuiltinValue *negated);
GrB_Info parse_real_value(const char **cursor, char separator, GrB_Type type, BuiltinValue *value,
                          BuiltinValue *negated);
