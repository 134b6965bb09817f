#include "runtime/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[ERROR_CAPACITY];

const char *clgb_last_error(void) { return message; }

void error_set(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
}

/* An argument may be the last message itself. */
GrB_Info clgb_fail(GrB_Info info, const char *format, ...) {
    char written[ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written, sizeof written, format, arguments);
    va_end(arguments);
    return FAIL(info, "%s", written);
}

void error_prefix(const char *format, ...) {
    char cause[ERROR_CAPACITY];
    memcpy(cause, message, sizeof cause);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const size_t used = strlen(message);
    snprintf(message + used, sizeof message - used, ": %s", cause);
}

GrB_Info error_in(const char *call, GrB_Info info) {
    if (info < GrB_SUCCESS) error_prefix("%s", call);
    return info;
}
