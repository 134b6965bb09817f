#include "storage/subject.h"

#include "storage/container.h"

Subject subject_of(ObjectKind kind, void *handle) {
    Subject subject = {kind, .object = handle};
    GrB_Index nrows, ncols;
    switch (handle ? kind : KIND_Global) {
    case KIND_Type: subject.type = handle; break;
    case KIND_Scalar:
    case KIND_Vector:
    case KIND_Matrix: shape_as_matrix(handle, &subject.type, &nrows, &ncols); break;
    case KIND_UnaryOp:
    case KIND_BinaryOp:
    case KIND_IndexBinaryOp:
    case KIND_IndexUnaryOp: subject.op = handle; break;
    case KIND_Monoid: subject.op = add_of_Monoid(handle); break;
    case KIND_Semiring:
        subject.op = multiply_of_Semiring(handle);
        subject.runs_on_host = runs_on_host(add_of_Semiring(handle));
        break;
    default: break;
    }
    subject.runs_on_host |= runs_on_host(subject.op);
    return subject;
}
