/* Vectors of a padded struct: xs[i] * ys[xs[i].b - 1], field by field, with the indices never leaving the device. */
#include "check.h"

/* clang-format off */
CLGB_DEFINE(tuple_text, typedef struct { uint32_t a; int64_t b; uint32_t c; } Tuple;)
CLGB_DEFINE(index_text, void index_of(int64_t *z, const Tuple *x) { *z = x->b - 1; })
CLGB_DEFINE(times_text,
    void times(Tuple *z, const Tuple *x, const Tuple *y) { *z = (Tuple){x->a * y->a, x->b * y->b, x->c * y->c}; })
/* clang-format on */

enum { SIZE = 10 };

int main(void) {
    GrB_Type tuple;
    GrB_UnaryOp index_op;
    GrB_BinaryOp times_op;
    GrB_Vector xs;
    GrB_Vector ys;
    GrB_Vector indices;
    check(GrB_init(GrB_NONBLOCKING));
    check(GxB_Type_new(&tuple, sizeof(Tuple), "Tuple", tuple_text));
    check(GxB_UnaryOp_new(&index_op, NULL, GrB_INT64, tuple, "index_of", index_text));
    check(GxB_BinaryOp_new(&times_op, NULL, tuple, tuple, tuple, "times", times_text));
    check(GrB_Vector_new(&xs, tuple, SIZE));
    check(GrB_Vector_new(&ys, tuple, SIZE));
    check(GrB_Vector_new(&indices, GrB_INT64, SIZE));
    for (uint32_t i = 0; i < SIZE; i++) {
        check(GrB_Vector_setElement_UDT(xs, &(Tuple){i, i + 1, i + 2}, i));
        check(GrB_Vector_setElement_UDT(ys, &(Tuple){100 + i, 1000 + i, 10000 + i}, i));
    }

    check(GrB_apply(indices, NULL, NULL, index_op, xs, NULL));
    check(clgb_Vector_gather(ys, NULL, NULL, ys, indices, NULL));
    check(GrB_eWiseMult(xs, NULL, NULL, times_op, xs, ys, NULL));

    for (GrB_Index i = 0; i < SIZE; i++) {
        Tuple t;
        check(GrB_Vector_extractElement(&t, xs, i));
        printf("(%" PRIu32 ",%" PRId64 ",%" PRIu32 ")\n", t.a, t.b, t.c);
    }
    GrB_free(&indices);
    GrB_free(&ys);
    GrB_free(&xs);
    GrB_free(&times_op);
    GrB_free(&index_op);
    GrB_free(&tuple);
    check(GrB_finalize());
    return 0;
}
