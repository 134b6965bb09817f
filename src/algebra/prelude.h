/* The clauses that give a kernel file its types, casts and operators. Names are string literals. */
#pragma once

#include "algebra/operator.h"
#include "runtime/program.h"

/* #define name value, where the value is a literal too */
void prelude_define(Prelude *prelude, const char *name, const char *value);
void prelude_number(Prelude *prelude, const char *name, uint64_t value);
static inline void prelude_flag(Prelude *prelude, const char *name, bool value) {
    prelude_number(prelude, name, value);
}
/* typedef type alias; */
void prelude_type(Prelude *prelude, const char *alias, GrB_Type type);
/* The same for kernels that only move values, so that types of one size share a program. */
void prelude_bytes(Prelude *prelude, const char *alias, size_t size);
/* To name(From value) */
void prelude_cast(Prelude *prelude, const char *name, GrB_Type to, GrB_Type from);
/* For an operator that runs on the device: Z name(X x, Y y, Site at). If it can fail, it must be the prelude's first or
 * second. For map2: int name(Z *z, X x, bool has_x, Y y, bool has_y, global const void *param). */
void prelude_operator(Prelude *prelude, const char *name, const Operator *op);
/* Text that the caller has written. */
void prelude_verbatim(Prelude *prelude, const char *user_code, const char *settings);

/* What kernels/ops/product.cl needs, for a matrix of type `a` and a second operand of type `x`. */
void prelude_semiring(Prelude *prelude, Semiring semiring, GrB_Type a, GrB_Type x);

/* It differs wherever that clause would. */
uint64_t identity_of_semiring(Semiring semiring, GrB_Type a, GrB_Type x);

/* As program_get, but a failure names the user's definition. */
GrB_Info compile_definition(Scope *scope, const char *source, const Prelude *prelude, const char *name,
                            Program **program);
