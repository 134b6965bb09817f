#include "algebra/prelude.h"

#include "algebra/prelude_text.h"

#include <string.h>

static uint64_t hash_string(const char *text) { return hash_bytes(0, text, strlen(text)); }

static inline uint64_t and_then(uint64_t first, uint64_t second) { return mix_bits(first) + second; }

/* A user's object may come to have the address of another, but its name in kernels stands for its text. */
static inline uint64_t identity_of_type(GrB_Type type) {
    return type && type->class == CLASS_USER ? hash_string(type->device_name) : (uintptr_t)type;
}

static inline uint64_t identity_of_types(GrB_Type first, GrB_Type second) {
    return and_then(identity_of_type(first), identity_of_type(second));
}

static uint64_t identity_of_operator(const Operator *op) {
    const uint64_t manner = 4 * (uint64_t)op->kind + 2 * (uint64_t)op->can_fail + op->always_gives;
    uint64_t identity = (op->formula ? (uintptr_t)op->formula : hash_string(op->definition->symbol)) * 32 + manner;
    identity = and_then(identity, identity_of_types(op->xtype, op->ytype));
    identity = and_then(identity, identity_of_types(op->ztype, op->ptype));
    return op->theta ? hash_bytes(identity, op->theta, op->ptype->size) : identity;
}

static void macro_clause(PreludeText *text, const Clause *clause) {
    text_join(text->settings, "#define ", clause->name, " ", clause->subjects[0], "\n", NULL);
}

void prelude_define(Prelude *prelude, const char *name, const char *value) {
    prelude_add(prelude, (Clause){macro_clause, name, {value}, (uintptr_t)value});
}

static void number_clause(PreludeText *text, const Clause *clause) {
    text_printf(text->settings, "#define %s %" PRIu64 "\n", clause->name, clause->identity);
}

void prelude_number(Prelude *prelude, const char *name, uint64_t value) {
    prelude_add(prelude, (Clause){number_clause, name, .identity = value});
}

static void type_clause(PreludeText *text, const Clause *clause) {
    write_typedef(text, clause->name, (GrB_Type)clause->subjects[0]);
}

void prelude_type(Prelude *prelude, const char *alias, GrB_Type type) {
    prelude_add(prelude, (Clause){type_clause, alias, {type}, identity_of_type(type)});
}

static void bytes_clause(PreludeText *text, const Clause *clause) {
    write_bytes_typedef(text, clause->name, clause->identity);
}

void prelude_bytes(Prelude *prelude, const char *alias, size_t size) {
    prelude_add(prelude, (Clause){bytes_clause, alias, .identity = size});
}

static void cast_clause(PreludeText *text, const Clause *clause) {
    write_cast(text, clause->name, (GrB_Type)clause->subjects[0], (GrB_Type)clause->subjects[1]);
}

void prelude_cast(Prelude *prelude, const char *name, GrB_Type to, GrB_Type from) {
    prelude_add(prelude, (Clause){cast_clause, name, {to, from}, 2 * identity_of_types(to, from) + (to == from)});
}

static void operator_clause(PreludeText *text, const Clause *clause) {
    write_operator(text, clause->name, clause->subjects[0]);
}

void prelude_operator(Prelude *prelude, const char *name, const Operator *op) {
    prelude_add(prelude, (Clause){operator_clause, name, {op}, identity_of_operator(op)});
}

static void verbatim_clause(PreludeText *text, const Clause *clause) {
    text_join(text->user_code, clause->subjects[0], NULL);
    text_join(text->settings, clause->subjects[1], NULL);
}

void prelude_verbatim(Prelude *prelude, const char *user_code, const char *settings) {
    prelude_add(
        prelude,
        (Clause){verbatim_clause, "", {user_code, settings}, mix_bits(hash_string(user_code)) + hash_string(settings)});
}

static void write_semiring(PreludeText *text, const Clause *clause, bool flipped) {
    const Operator *multiply = clause->subjects[0];
    const GrB_Type a = (GrB_Type)clause->subjects[2];
    const GrB_Type x = (GrB_Type)clause->subjects[3];
    write_typedef(text, "AValue", a);
    write_typedef(text, "XValue", x);
    write_typedef(text, "TValue", multiply->ztype);
    write_cast(text, "cast_a", flipped ? multiply->ytype : multiply->xtype, a);
    write_cast(text, "cast_x", flipped ? multiply->xtype : multiply->ytype, x);
    write_operator(text, "multiply", multiply);
    write_operator(text, "add", clause->subjects[1]);
    text_printf(text->settings, "#define FLIPPED %d\n", flipped);
}

static void semiring_clause(PreludeText *text, const Clause *clause) { write_semiring(text, clause, false); }
static void flipped_clause(PreludeText *text, const Clause *clause) { write_semiring(text, clause, true); }

/* Two users' types may have one name, and yet need a cast between them. */
uint64_t identity_of_semiring(Semiring semiring, GrB_Type a, GrB_Type x) {
    const Operator *multiply = semiring.multiply;
    const uint64_t operators = and_then(identity_of_operator(multiply), identity_of_operator(semiring.add));
    const uint64_t manner = 16U * semiring.flipped + 8U * (a == multiply->xtype) + 4U * (a == multiply->ytype) +
                            2U * (x == multiply->xtype) + (x == multiply->ytype);
    return and_then(and_then(operators, identity_of_types(a, x)), manner);
}

/* One clause for eight, since a small product's time is mostly the host's. */
void prelude_semiring(Prelude *prelude, Semiring semiring, GrB_Type a, GrB_Type x) {
    prelude_add(prelude, (Clause){semiring.flipped ? flipped_clause : semiring_clause,
                                  "",
                                  {semiring.multiply, semiring.add, a, x},
                                  identity_of_semiring(semiring, a, x)});
}

GrB_Info compile_definition(Scope *scope, const char *source, const Prelude *prelude, const char *name,
                            Program **program) {
    const GrB_Info info = program_get(scope, source, prelude, program);
    if (info == GrB_INVALID_VALUE) error_prefix("the definition of %s does not compile", name);
    return info;
}
