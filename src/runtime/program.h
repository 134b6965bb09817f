/* A program is a kernel file built after a prelude that names its types and operators. */
#pragma once

#include "runtime/buffer.h"
#include "runtime/clauses.h"
#include "runtime/context.h"

typedef struct Program Program;

/* Finds the program in memory or on disk, or compiles it. The scope holds it. `source` is one of the arrays of
 * kernel_sources.h. A compile error gives GrB_INVALID_VALUE if there is user code, with the log in the message. */
GrB_Info program_get(Scope *scope, const char *source, const Prelude *prelude, Program **program);

/* What a program was built from. The strings last as long as it does, and no other has its serial. */
typedef struct {
    uint64_t serial;
    const char *source, *user_code, *settings;
    bool wide;
} ProgramText;

ProgramText program_text(const Program *program);

/* For kernels that depend on the index width alone. */
static inline GrB_Info program_for_width(Scope *scope, const char *source, bool wide, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, wide);
    return program_get(scope, source, &prelude, program);
}

typedef struct {
    enum { ARG_BUFFER, ARG_UINT, ARG_ULONG, ARG_INDEX } kind;
    const Buffer *buffer; /* NULL reaches the kernel as a null pointer */
    uint64_t number;
} Arg;

#define BUF(b) ((Arg){ARG_BUFFER, (b), 0})
#define U32(n) ((Arg){ARG_UINT, NULL, (n)})
#define U64(n) ((Arg){ARG_ULONG, NULL, (n)})
#define IDX(n) ((Arg){ARG_INDEX, NULL, (n)})
#define ARGS(...) (const Arg[]){__VA_ARGS__}, sizeof((const Arg[]){__VA_ARGS__}) / sizeof(Arg)

/* For a kernel whose parameters depend on its prelude. */
enum { MOST_ARGS = 40 };
typedef struct {
    size_t count;
    Arg items[MOST_ARGS];
} ArgList;

static inline void args_append(ArgList *list, const Arg *args, size_t count) {
    for (size_t i = 0; i < count && list->count < MOST_ARGS; i++) list->items[list->count++] = args[i];
}

static inline void args_begin(ArgList *list, const Arg *args, size_t count) {
    list->count = 0;
    args_append(list, args, count);
}

/* One that is described now and made later. */
typedef struct {
    Program *program;
    const char *kernel;
    uint64_t groups;
    const Arg *args;
    size_t count;
} Launch;

/* It may be smaller than what the prelude asked for, but is then a power of two and at least 32. */
size_t group_size_of(const Scope *scope, const Program *program);
/* The work-groups of a program that hold this many work-items. */
uint64_t groups_for_items(const Scope *scope, const Program *program, uint64_t items);
/* The same for a kernel's FOR_SPREAD, which takes tiles once those fill the device. */
uint64_t groups_to_spread(const Scope *scope, const Program *program, uint64_t items);

/* Queues `groups` work-groups; none is fine. `kernel` must be a string literal. */
GrB_Info launch(Scope *scope, Program *program, const char *kernel, uint64_t groups, const Arg *args, size_t count);

static inline uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static inline uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t divide_up(uint64_t count, uint64_t size) { return count / size + (count % size != 0); }
/* That hold every number below `bound`; at least one. */
static inline unsigned bits_for(uint64_t bound) { return bound > 2 ? 64 - (unsigned)__builtin_clzll(bound - 1) : 1; }
static inline uint64_t tiles_of(uint64_t count) { return divide_up(count, TILE); }
