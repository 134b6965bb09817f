#include "cli.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

GrB_Type type_named(const char *name) {
    if (!name) return NULL;
#define MATCH(unused, T, ctype)                                                                                        \
    if (strcasecmp(name, #T) == 0 || strcmp(name, #ctype) == 0) return GrB_##T;
    CLGB_BUILTIN_TYPES(MATCH, )
#undef MATCH
    if (strcasecmp(name, "complex") == 0 || strcmp(name, "clgb_Complex") == 0) return clgb_COMPLEX;
    quit(EXIT_USAGE, "there is no type \"%s\"; use bool, int8 to int64, uint8 to uint64, fp32, fp64 or complex", name);
}

GrB_Type type_of(GrB_Matrix A) {
    char name[GxB_MAX_NAME_LEN];
    check(GxB_Matrix_type_name(name, A));
    return type_named(name);
}

/* The logical operators work on bool whatever the type. Those before "minus" are also monoids. */
static const char *const operator_names[] = {"or",  "and",   "xor", "plus",  "times",  "min", "max",
                                             "any", "minus", "div", "first", "second", "pair"};
enum { OPERATOR_COUNT = sizeof operator_names / sizeof operator_names[0], LOGICAL_COUNT = 3, MONOID_COUNT = 8 };

static size_t find_operator(const char *name, size_t length, size_t among) {
    if (length > 1 && (name[0] | ' ') == 'l') name++, length--; /* lor, land and lxor, as the standard spells them */
    for (size_t i = 0; i < among; i++)
        if (strlen(operator_names[i]) == length && strncasecmp(operator_names[i], name, length) == 0) return i;
    fprintf(stderr, "clgb: the choices are:");
    for (size_t i = 0; i < among; i++) fprintf(stderr, " %s", operator_names[i]);
    fputc('\n', stderr);
    quit(EXIT_USAGE, "\"%.*s\" is not %s", (int)length, name,
         among == MONOID_COUNT ? "a semiring's addition" : "an operator");
}

static GrB_BinaryOp operator_at(size_t index, GrB_Type type) {
#define MATCH(unused, T, ctype)                                                                                        \
    if (type == GrB_##T)                                                                                               \
        return (const GrB_BinaryOp[OPERATOR_COUNT]){                                                                   \
            GrB_LOR,     GrB_LAND,      GrB_LXOR,    GrB_PLUS_##T,  GrB_TIMES_##T,  GrB_MIN_##T, GrB_MAX_##T,          \
            GxB_ANY_##T, GrB_MINUS_##T, GrB_DIV_##T, GrB_FIRST_##T, GrB_SECOND_##T, GrB_ONEB_##T}[index];
    CLGB_BUILTIN_TYPES(MATCH, )
#undef MATCH
    if (strcmp(operator_names[index], "plus") == 0) return clgb_PLUS_COMPLEX;
    if (strcmp(operator_names[index], "times") == 0) return clgb_TIMES_COMPLEX;
    quit(EXIT_USAGE, "complex numbers have plus and times, and no %s", operator_names[index]);
}

/* The logical monoids come with bool alone, where plus and max are or, and times and min are and. */
static GrB_Monoid monoid_at(size_t index, GrB_Type type) {
    if (type == clgb_COMPLEX && operator_at(index, type) == clgb_PLUS_COMPLEX) return clgb_PLUS_MONOID_COMPLEX;
    if (type == clgb_COMPLEX) quit(EXIT_USAGE, "the addition of a complex semiring is plus");
#define MATCH(unused, T, ctype)                                                                                        \
    if (type == GrB_##T)                                                                                               \
        return (const GrB_Monoid[MONOID_COUNT]){[LOGICAL_COUNT] = GrB_PLUS_MONOID_##T,                                 \
                                                GrB_TIMES_MONOID_##T,                                                  \
                                                GrB_MIN_MONOID_##T,                                                    \
                                                GrB_MAX_MONOID_##T,                                                    \
                                                GxB_ANY_##T##_MONOID}[index];
    CLGB_NUMERIC_TYPES(MATCH, )
#undef MATCH
    return (const GrB_Monoid[MONOID_COUNT]){GrB_LOR_MONOID_BOOL, GrB_LAND_MONOID_BOOL, GrB_LXOR_MONOID_BOOL,
                                            GrB_LOR_MONOID_BOOL, GrB_LAND_MONOID_BOOL, GrB_LAND_MONOID_BOOL,
                                            GrB_LOR_MONOID_BOOL, GxB_ANY_BOOL_MONOID}[index];
}

GrB_BinaryOp operator_named(const char *name, GrB_Type type) {
    return operator_at(find_operator(name, strlen(name), OPERATOR_COUNT), type);
}

GrB_Semiring semiring_named(const char *name, GrB_Type type) {
    const size_t split = strcspn(name, "-_.");
    if (!name[split]) quit(EXIT_USAGE, "a semiring is two operators, as in plus-times or min-plus, not \"%s\"", name);
    const size_t add = find_operator(name, split, MONOID_COUNT);
    const size_t multiply = find_operator(name + split + 1, strlen(name + split + 1), OPERATOR_COUNT);
    if (add < LOGICAL_COUNT) type = GrB_BOOL;
    if (multiply < LOGICAL_COUNT && type != GrB_BOOL)
        quit(EXIT_USAGE, "%s gives a bool, so it needs or, and or xor as the addition", operator_names[multiply]);
    GrB_Semiring semiring;
    check(GrB_Semiring_new(&semiring, monoid_at(add, type), operator_at(multiply, type)));
    return semiring;
}
