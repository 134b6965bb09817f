/* Numbers in text. Each parser moves the cursor past what it accepts, and needs a non-digit somewhere ahead. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { NUMBER_OK, NUMBER_MISSING, NUMBER_TOO_LARGE } NumberStatus;

static inline bool is_digit(char c) { return (unsigned)(c - '0') < 10; }

/* Digits, after an optional plus sign. */
static inline NumberStatus parse_unsigned(const char **cursor, uint64_t *value) {
    const char *next = *cursor + (**cursor == '+');
    if (!is_digit(*next)) return NUMBER_MISSING;
    uint64_t sum = 0;
    bool overflow = false;
    for (; is_digit(*next); next++) {
        overflow |= __builtin_mul_overflow(sum, 10, &sum);
        overflow |= __builtin_add_overflow(sum, (uint64_t)(*next - '0'), &sum);
    }
    *cursor = next;
    *value = sum;
    return overflow ? NUMBER_TOO_LARGE : NUMBER_OK;
}

/* A decimal number, correctly rounded, with E or Fortran's D before an exponent; or inf or nan.
 * The thread must be in the "C" locale. */
NumberStatus parse_real(const char **cursor, double *value);
