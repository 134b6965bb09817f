#include "storage/transpose.h"
#include "ops/write.h"

/* C<Mask> = accum(C, A') */
static GrB_Info transpose(Scope *scope, Target target, Container *A) {
    const bool transposed = !target.options.transpose_first;
    TRY(container_use(scope, A, "the input"));
    TRY(target_check(scope, &target, A->shape.type, rows_of(A, transposed), cols_of(A, transposed)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);
    Store *result;
    Store *lead;
    TRY(target_lead(scope, &target, container_size(A), &lead));
    TRY(read_operand_within(scope, A, lead && transposed, lead, &result));
    if (transposed && !lead) TRY(store_transpose_by(scope, target.options.method, &result));
    return target_write(scope, &target, &result->entries, false);
}

GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Descriptor desc) {
    RETURN_SCOPED(C, transpose(&scope, TARGET(C, mask, accum, desc), CONTAINER(A)));
}
