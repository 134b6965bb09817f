/* The distinct names of a file's vertices, which many threads gather at once. Each gets a code, which depends on their
 * timing, and at the end a rank, which does not. */
#pragma once

#include "io/blocks.h"
#include "io/graph/fields.h"

typedef struct Names Names;

GrB_Info names_new(Scope *scope, Names **names);

/* What a batch holds in place of a name, until its block is encoded. */
static inline GrB_Index name_in_block(const char *block, Field name) {
    return (GrB_Index)(name.text - block) << 32 | name.length << 1 | name.has_doubled_quotes;
}

/* Replaces those by their codes. */
GrB_Info names_encode(Names *names, Parsed *parsed);

typedef struct {
    uint64_t count, codes;
    char **names;     /* sorted, with their text in the same allocation, which is the caller's to free */
    GrB_Index *ranks; /* for each code; the scope holds them */
} RankedNames;

GrB_Info names_rank(Scope *scope, const Names *names, RankedNames *ranked);
