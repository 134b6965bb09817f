/* Exact fractions, with operators that fail instead of giving a wrong answer. */
#include "check.h"

enum { SIZE = 3 };

/* clang-format off */
/* Helpers in a type's text serve all its operators. Products of two parts fit in 64 bits. */
CLGB_DEFINE(rational_text,
    typedef struct { int32_t numerator, denominator; } Rational;
    enum { TOO_LARGE = -1, ZERO_DENOMINATOR = -2 };

    static int in_lowest_terms(Rational *z, int64_t numerator, int64_t denominator) {
        if (denominator == 0) return ZERO_DENOMINATOR;
        int64_t divisor = llabs(numerator);
        for (int64_t rest = llabs(denominator); rest != 0;) {
            const int64_t remainder = divisor % rest;
            divisor = rest;
            rest = remainder;
        }
        if (denominator < 0) divisor = -divisor;
        if (llabs(numerator / divisor) > INT32_MAX || denominator / divisor > INT32_MAX) return TOO_LARGE;
        *z = (Rational){(int32_t)(numerator / divisor), (int32_t)(denominator / divisor)};
        return 0;
    })

#define TOP(x) (int64_t)(x)->numerator
#define BOTTOM(x) (int64_t)(x)->denominator
#define OPERATOR(name, top, bottom) \
    CLGB_DEFINE(name##_text, \
        int name(Rational *z, const Rational *x, const Rational *y) { return in_lowest_terms(z, top, bottom); })
OPERATOR(plus,   TOP(x) * BOTTOM(y) + TOP(y) * BOTTOM(x), BOTTOM(x) * BOTTOM(y))
OPERATOR(minus,  TOP(x) * BOTTOM(y) - TOP(y) * BOTTOM(x), BOTTOM(x) * BOTTOM(y))
OPERATOR(times,  TOP(x) * TOP(y),                         BOTTOM(x) * BOTTOM(y))
OPERATOR(divide, TOP(x) * BOTTOM(y),                      BOTTOM(x) * TOP(y))
CLGB_DEFINE(square_text,
    int square(Rational *z, const Rational *x) { return in_lowest_terms(z, TOP(x) * TOP(x), BOTTOM(x) * BOTTOM(x)); })
/* clang-format on */

static void show(const char *title, GrB_Info info, GrB_Vector w) {
    if (info == GrB_INVALID_VALUE)
        printf("%s\n", clgb_last_error());
    else
        check(info);
    printf("%-8s", title);
    for (GrB_Index i = 0; i < SIZE; i++) {
        Rational value;
        check(GrB_Vector_extractElement(&value, w, i));
        printf(" %" PRId32 "/%" PRId32, value.numerator, value.denominator);
    }
    printf("\n");
}

int main(void) {
    enum { PLUS, MINUS, TIMES, DIVIDE, OPERATORS };
    const char *const names[] = {"plus", "minus", "times", "divide"};
    const char *const texts[] = {plus_text, minus_text, times_text, divide_text};
    const Rational zero = {0, 1};
    const Rational one = {1, 1};
    const Rational two = {2, 1};
    const Rational huge = {INT32_MAX, 1};
    GrB_Type rational;
    GrB_BinaryOp ops[OPERATORS];
    GrB_UnaryOp square_op;
    GrB_Monoid sum;
    GrB_Semiring plus_times;
    check(GrB_init(GrB_NONBLOCKING));
    check(GxB_Type_new(&rational, sizeof(Rational), "Rational", rational_text));
    for (size_t i = 0; i < OPERATORS; i++)
        check(clgb_BinaryOp_new(&ops[i], rational, rational, rational, names[i], texts[i]));
    check(clgb_UnaryOp_new(&square_op, rational, rational, "square", square_text));
    check(GrB_Monoid_new(&sum, ops[PLUS], &zero));
    check(GrB_Semiring_new(&plus_times, sum, ops[TIMES]));

    GrB_Vector v;
    GrB_Vector w;
    GrB_Matrix hilbert;
    check(GrB_Vector_new(&v, rational, SIZE));
    check(GrB_Vector_new(&w, rational, SIZE));
    check(GrB_Matrix_new(&hilbert, rational, SIZE, SIZE));
    for (int32_t i = 0; i < SIZE; i++) {
        check(GrB_Vector_setElement_UDT(v, &(Rational){i + 1, i + 2}, (GrB_Index)i));
        for (int32_t j = 0; j < SIZE; j++)
            check(GrB_Matrix_setElement_UDT(hilbert, &(Rational){1, i + j + 1}, (GrB_Index)i, (GrB_Index)j));
    }

    show("v + v", GrB_eWiseAdd(w, NULL, NULL, ops[PLUS], v, v, NULL), w);
    show("v + 1", GrB_apply(w, NULL, NULL, ops[PLUS], v, &one, NULL), w);
    show("v - 1", GrB_apply(w, NULL, NULL, ops[MINUS], v, &one, NULL), w);
    show("v * 2", GrB_apply(w, NULL, NULL, ops[TIMES], v, &two, NULL), w);
    show("v ^ 2", GrB_apply(w, NULL, NULL, square_op, v, NULL), w);
    show("v / 2", GrB_apply(w, NULL, NULL, ops[DIVIDE], v, &two, NULL), w);
    show("still", GrB_apply(w, NULL, NULL, ops[TIMES], v, &huge, NULL), w);
    show("still", GrB_apply(w, NULL, NULL, ops[DIVIDE], v, &zero, NULL), w);
    show("H * v", GrB_mxv(w, NULL, NULL, plus_times, hilbert, v, NULL), w);

    GrB_free(&hilbert);
    GrB_free(&w);
    GrB_free(&v);
    GrB_free(&plus_times);
    GrB_free(&sum);
    GrB_free(&square_op);
    for (size_t i = 0; i < OPERATORS; i++) GrB_free(&ops[i]);
    GrB_free(&rational);
    check(GrB_finalize());
    return 0;
}
