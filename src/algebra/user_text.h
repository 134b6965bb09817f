/* Users' definitions, made safe to place side by side: each is renamed after a hash of its text, and guarded. */
#pragma once

#include "algebra/prelude.h"

/* Fails unless `name` is a C identifier of at most GxB_MAX_NAME_LEN - 1 characters. */
GrB_Info check_identifier(const char *name);

/* Appends lines that rename `name` (with `parameters`, for a function) to `symbol`; and lines that end that. */
void begin_renaming(Text *code, const char *name, const char *parameters, const char *symbol);
void end_renaming(Text *code, const char *name);

/* Appends a definition, so that the compiler reports lines of the user's own text. */
void append_definition(Text *code, const char *name, const char *definition);

/* Opens a guard, to be closed with #endif, that lets the code be included many times. */
void begin_guard(Text *code, const char *symbol);
