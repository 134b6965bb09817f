/* Turns a compiler's log about a whole program into one about the user's own text. Not every compiler heeds #line. */
#pragma once

#include "runtime/text.h"

/* In a program, a line that starts with this names the text below it. */
#define SECTION_MARK "//@ "
/* A name that a user declares ends with this and 16 hexadecimal digits. */
#define PRIVATE_NAME_MARK "_clgb"
enum { PRIVATE_SUFFIX_LENGTH = sizeof PRIVATE_NAME_MARK - 1 + 16 };

/* Appends `log`, with each place in `source` given as "section:line", and with users' names as they wrote them. */
GrB_Info translate_log(Text *result, const char *log, const char *source);
