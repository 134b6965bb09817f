/* The OpenCL C of the types, casts and operators that prelude.h describes. */
#pragma once

#include "algebra/operator.h"
#include "runtime/clauses.h"

void write_typedef(PreludeText *prelude, const char *alias, GrB_Type type);
void write_bytes_typedef(PreludeText *prelude, const char *alias, size_t size);
void write_cast(PreludeText *prelude, const char *name, GrB_Type to, GrB_Type from);
void write_operator(PreludeText *prelude, const char *name, const Operator *op);

/* A typedef for `size` opaque bytes, in the widest units that divide it. */
void append_bytes_typedef(Text *text, const char *alias, size_t size);
