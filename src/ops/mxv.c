#include "ops/spmv/spmv.h"

/* w<mask> = accum(w, A * u). With `flipped` it is u * A, which is A' * u with the multiplication's operands swapped. */
static GrB_Info mxv(Scope *scope, Target target, GrB_Semiring semiring, Container *A, Container *u, bool flipped) {
    REQUIRE(semiring, "the semiring");
    TRY(container_use(scope, A, "the matrix"));
    TRY(container_use(scope, u, "the input vector"));
    const bool transposed = flipped ? !target.options.transpose_second : target.options.transpose_first;
    const Operator *multiply = semiring->multiply;
    TRY(fit_operands(scope, &multiply, (flipped ? u : A)->shape.type, (flipped ? A : u)->shape.type));
    TRY(check_cast(flipped ? multiply->ytype : multiply->xtype, A->shape.type, "the matrix"));
    TRY(check_cast(flipped ? multiply->xtype : multiply->ytype, u->shape.type, "the input vector"));
    TRY(target_check(scope, &target, multiply->ztype, 1, rows_of(A, transposed)));
    TRY(check_dimensions(u, false, "the input vector", 1, cols_of(A, transposed)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    return spmv_of(scope, &target, (Semiring){semiring->add->op, multiply, flipped, semiring->add->identity}, A,
                   transposed, u);
}

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor desc) {
    RETURN_SCOPED(w, mxv(&scope, TARGET(w, mask, accum, desc), semiring, CONTAINER(A), CONTAINER(u), false));
}

GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor desc) {
    RETURN_SCOPED(w, mxv(&scope, TARGET(w, mask, accum, desc), semiring, CONTAINER(A), CONTAINER(u), true));
}
