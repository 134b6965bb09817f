/* The complex type is a user's type that comes ready made. So nothing casts to it or from it, and no imaginary part is
 * ever dropped unasked. */
#include "algebra/operator.h"

static const Definition definition = {"clgb_Complex", "clgb_Complex", (char[]){" clgb_Complex "}, (char[]){" "},
                                      (char[]){"#ifndef seen_clgb_Complex\n#define seen_clgb_Complex\n"
                                               "typedef struct { double re, im; } clgb_Complex;\n#endif\n"}};

struct clgb_Type_opaque type_COMPLEX = {{.name = "clgb_COMPLEX"}, sizeof(clgb_Complex), CLASS_USER,
                                        "clgb_Complex",           "clgb_Complex",       &definition};

#define CLOSED(public_name, text)                                                                                      \
    { {.name = #public_name}, OPERATOR_BINARY, &type_COMPLEX, &type_COMPLEX, &type_COMPLEX, .formula = &(text) }
static Operator plus = CLOSED(clgb_PLUS_COMPLEX, formula_PLUS);
static Operator times = CLOSED(clgb_TIMES_COMPLEX, formula_TIMES);
static struct clgb_Monoid_opaque sum = {{.name = "clgb_PLUS_MONOID_COMPLEX"}, &plus, &(const clgb_Complex){0, 0}, NULL};

GrB_Type clgb_COMPLEX = &type_COMPLEX;
GrB_BinaryOp clgb_PLUS_COMPLEX = (GrB_BinaryOp)&plus;
GrB_BinaryOp clgb_TIMES_COMPLEX = (GrB_BinaryOp)&times;
GrB_Monoid clgb_PLUS_MONOID_COMPLEX = &sum;
GrB_Semiring clgb_PLUS_TIMES_SEMIRING_COMPLEX =
    &(struct clgb_Semiring_opaque){{.name = "clgb_PLUS_TIMES_SEMIRING_COMPLEX"}, &sum, &times};
