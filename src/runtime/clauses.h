/* A prelude gives a kernel file its types and operators. Every call describes one, and writing its text would be much
 * of a small call. So it is a list of clauses with a fingerprint, and is written out only if that is new. */
#pragma once

#include "runtime/text.h"

typedef struct {
    Text *user_code; /* users' definitions, which come first so that none of our macros touches them */
    Text *settings;  /* typedefs and macros for the kernel file */
    bool needs_fp64;
    unsigned operators; /* how many have been written */
} PreludeText;

typedef struct Clause {
    void (*write)(PreludeText *text, const struct Clause *clause);
    const char *name;        /* a string literal */
    const void *subjects[4]; /* which must last until program_get */
    uint64_t identity;       /* with the first two fields, it decides what is written */
} Clause;

enum { MOST_CLAUSES = 48 };

typedef struct {
    bool wide;         /* Index is 64 bits, not 32 */
    size_t work_group; /* for a kernel that needs a size of its own; 0 takes the context's */
    uint64_t fingerprint;
    size_t count;
    Clause clauses[MOST_CLAUSES];
} Prelude;

static inline void prelude_open(Prelude *prelude, bool wide) {
    prelude->wide = wide;
    prelude->work_group = prelude->count = prelude->fingerprint = 0;
}

/* Only the last step waits for the clause before. */
static inline void prelude_add(Prelude *prelude, Clause clause) {
    const uint64_t own = mix_bits((uintptr_t)clause.write * 0x9e3779b97f4a7c15U +
                                  (uintptr_t)clause.name * 0xc2b2ae3d27d4eb4fU + clause.identity);
    prelude->fingerprint = prelude->fingerprint * 0xd1342543de82ef95U + own;
    if (prelude->count++ < MOST_CLAUSES) prelude->clauses[prelude->count - 1] = clause;
}
