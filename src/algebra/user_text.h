/* Users' C, rewritten as OpenCL C that can stand beside any other text: each name that it declares gets a suffix made
 * from a hash of the text. Lines keep their numbers. */
#pragma once

#include "runtime/build_log.h"

typedef struct {
    char name[GxB_MAX_NAME_LEN];                           /* of the type or function, as the user gave it */
    char symbol[GxB_MAX_NAME_LEN + PRIVATE_SUFFIX_LENGTH]; /* the same in kernels */
    char *declared, *macros;                               /* its names, with a space before and after each */
    char *code; /* may be included any number of times, after that of its types; NULL if there is none */
} Definition;

/* Fails unless `name` is a C identifier of at most GxB_MAX_NAME_LEN - 1 characters. */
GrB_Info check_identifier(const char *name);

/* `text` may use the names that `types` declare. That list ends with a NULL. */
GrB_Info definition_new(Scope *scope, const char *name, const char *text, const Definition *const *types,
                        Definition *definition);
/* Frees the code and keeps the name. */
void definition_clear(Definition *definition);
