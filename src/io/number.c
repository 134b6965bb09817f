/* strtod takes longer than all the rest of reading a file, so the common forms are converted here. */
#include "io/number.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_DIGITS = 19, DOUBLE_POWERS = 22, EXTENDED_POWERS = 27, LONGEST_NUMBER = 1100 };

static const long double powers_of_ten[EXTENDED_POWERS + 1] = {
    1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,  1e10L, 1e11L, 1e12L, 1e13L,
    1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L, 1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};

/* With exact operands, one multiplication or division rounds correctly (Clinger). Going through a long double rounds
 * twice, which differs from rounding once only if the first result lies midway between two doubles. */
static bool scale_exactly(uint64_t digits, long exponent, double *value) {
    if (digits >> DBL_MANT_DIG == 0 && labs(exponent) <= DOUBLE_POWERS) {
        const double power = (double)powers_of_ten[labs(exponent)];
        *value = exponent < 0 ? (double)digits / power : (double)digits * power;
        return true;
    }
    if (LDBL_MANT_DIG < 64 || labs(exponent) > EXTENDED_POWERS) return false;
    const long double power = powers_of_ten[labs(exponent)];
    const long double extended = exponent < 0 ? digits / power : digits * power;
    *value = (double)extended;
    const long double mirrored = extended + (extended - *value);
    return mirrored == *value || (double)mirrored != mirrored;
}

static NumberStatus ask_strtod(const char **cursor, size_t length, double *value) {
    char copy[LONGEST_NUMBER + 1];
    if (length > LONGEST_NUMBER) return NUMBER_TOO_LARGE;
    memcpy(copy, *cursor, length);
    copy[length] = '\0';
    char *fortran = strpbrk(copy, "dD");
    if (fortran) *fortran = 'e';
    char *end;
    errno = 0;
    *value = strtod(copy, &end);
    *cursor += end - copy;
    return end == copy ? NUMBER_MISSING : errno == ERANGE && isinf(*value) ? NUMBER_TOO_LARGE : NUMBER_OK;
}

/* The number wraps if there are too many digits, which the caller finds by counting them. */
static const char *read_digits(const char *next, uint64_t *number) {
    uint64_t sum = *number;
    for (; is_digit(*next); next++) sum = 10 * sum + (uint64_t)(*next - '0');
    *number = sum;
    return next;
}

static const char *read_exponent(const char *next, long *exponent) {
    if ((*next | ' ') != 'e' && (*next | ' ') != 'd') return next;
    const bool negative = next[1] == '-';
    const char *digit = next + 1 + (negative || next[1] == '+');
    if (!is_digit(*digit)) return next;
    long magnitude = 0;
    for (; is_digit(*digit); digit++)
        magnitude = magnitude < INT32_MAX / 10 ? 10 * magnitude + (*digit - '0') : magnitude;
    *exponent += negative ? -magnitude : magnitude;
    return digit;
}

NumberStatus parse_real(const char **cursor, double *value) {
    const bool negative = **cursor == '-';
    const char *const start = *cursor + (negative || **cursor == '+');
    const char *next = start;
    uint64_t digits = 0;
    next = read_digits(next, &digits);
    const char *const point = next;
    const bool has_point = *point == '.';
    next = read_digits(point + has_point, &digits);
    long exponent = point + has_point - next;
    long significant = next - start - has_point;
    for (const char *zero = start; significant > EXACT_DIGITS && (*zero == '0' || *zero == '.'); zero++)
        significant -= *zero == '0';
    if (next - start == has_point)
        return ask_strtod(cursor, (size_t)(start - *cursor) + strspn(start, "infatyINFATY"), value);
    next = read_exponent(next, &exponent);
    if (significant > EXACT_DIGITS || !scale_exactly(digits, exponent, value))
        return ask_strtod(cursor, (size_t)(next - *cursor), value);
    if (negative) *value = -*value;
    *cursor = next;
    return NUMBER_OK;
}
