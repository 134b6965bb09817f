#include "ops/spmv/spmv.h"
#include "ops/write.h"
#include "primitives/fold.h"
#include "runtime/loss.h"
#include "runtime/status.h"
#include "storage/convert.h"
#include "storage/flagged.h"
#include "storage/format.h"
#include "storage/scalar.h"

static GrB_Info check_input(Scope *scope, const Operator *op, const Container *A) {
    REQUIRE(op, "the operator");
    TRY(container_use(scope, A, "the input"));
    TRY(check_folds(op));
    return check_cast(op->ztype, A->shape.type, "the input");
}

/* w<mask> = accum(w, the fold of each row of A): a product with a full vector whose values are never read. */
static GrB_Info reduce_rows(Scope *scope, Target target, const Operator *op, Container *A) {
    const bool transposed = target.options.transpose_first;
    TRY(check_input(scope, op, A));
    TRY(target_check(scope, &target, op->ztype, 1, rows_of(A, transposed)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    const Operator first = first_of(op->ztype);
    const GrB_Index ncols = cols_of(A, transposed);
    Store *ones;
    Entries unread = full_vector(&type_BOOL, ncols, needs_wide(scope, ncols), NULL);
    unread.iso = true;
    TRY(buffer_new(scope, 1, 1, &unread.values));
    TRY(store_new(scope, &unread, &ones));
    target.options.method = CLGB_CHOSEN;
    target.options.direction = CLGB_PULL;
    return spmv(scope, &target, (Semiring){op, &first, .flipped = false}, A, transposed, ones);
}

/* Whether a list has been compacted yet must not show in the bits. */
static GrB_Info read_folded(Scope *scope, const Operator *op, Container *A, Entries *e) {
    Snapshot now;
    if (folds_in_any_order(op) && container_is_flagged(A)) {
        TRY(container_read_flagged(scope, A, &now, e));
        if (is_flagged(e)) *e = slot_values(e);
        return GrB_SUCCESS;
    }
    TRY(container_read_stored(scope, A, &now.base));
    *e = now.base->entries;
    return GrB_SUCCESS;
}

static GrB_Info fold_entries(Scope *scope, const Operator *op, Container *A, bool for_host, Entries *result) {
    Entries e;
    TRY(read_folded(scope, op, A, &e));
    if (is_dense_matrix(&e)) TRY(flatten(scope, &e));
    if (e.iso) TRY(count_entries(scope, &e));
    if (e.layout == LAYOUT_BITMAP && runs_on_host(op)) TRY(convert_layout(scope, &e, LAYOUT_SPARSE));
    *result = (Entries){op->ztype, LAYOUT_SPARSE, 1, 1, .wide = needs_wide(scope, 1)};
    return e.count == 0 ? GrB_SUCCESS : fold_all(scope, op, &e, for_host, result);
}

/* s = accum(s, the fold of A), which has no value if A has no entries */
static GrB_Info reduce_to_scalar(Scope *scope, GrB_Scalar s, const Operator *accum, const Operator *op, Container *A) {
    REQUIRE(s, "the output");
    Entries result;
    TRY(check_input(scope, op, A));
    TRY(check_written_type(s->type, accum, op->ztype));
    TRY(fold_entries(scope, op, A, false, &result));
    return scalar_write(scope, s, accum, &result);
}

/* *value = accum(*value, the fold of A), which is the identity if A has no entries */
static GrB_Info reduce_to_value(Scope *scope, GrB_Type type, void *value, const Operator *accum, GrB_Monoid monoid,
                                Container *A) {
    REQUIRE(value, "the output");
    const Operator *op = add_of_Monoid(monoid);
    TRY(check_input(scope, op, A));
    TRY(resolve_value_type(&type, accum ? accum->ztype : op->ztype));
    TRY(check_written_type(type, accum, op->ztype));
    GrB_Scalar sum;
    Entries folded;
    TRY(scalar_scratch(scope, op->ztype, NULL, &sum));
    TRY(fold_entries(scope, op, A, true, &folded));
    sum->has_value = folded.count != 0;
    if (folded.count == COUNT_UNKNOWN) TRY(answer_read(folded.present, &sum->has_value, 1));
    if (folded.count != 0) TRY(answer_read(folded.values, sum->value, op->ztype->size));
    TRY(check_no_loss(scope));
    if (!sum->has_value) scalar_store(sum, monoid->identity);
    if (accum) {
        Store *result;
        TRY(scalar_read(scope, sum, &result));
        TRY(scalar_scratch(scope, type, value, &sum));
        TRY(scalar_write(scope, sum, accum, &result->entries));
        TRY(scalar_fetch(sum));
    }
    cast_value(type, value, sum->type, sum->value);
    return GrB_SUCCESS;
}

#define BY_OPERATOR(Algebra)                                                                                           \
    GrB_Info GrB_Matrix_reduce_##Algebra(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_##Algebra op,          \
                                         GrB_Matrix A, GrB_Descriptor desc) {                                          \
        RETURN_SCOPED(w, reduce_rows(&scope, TARGET(w, mask, accum, desc), add_of_##Algebra(op), CONTAINER(A)));       \
    }                                                                                                                  \
    TO_SCALAR(Vector, Algebra) TO_SCALAR(Matrix, Algebra)
#define TO_SCALAR(Kind, Algebra)                                                                                       \
    GrB_Info GrB_##Kind##_reduce_##Algebra##_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_##Algebra op, GrB_##Kind A,  \
                                                    GrB_Descriptor desc) {                                             \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(s, reduce_to_scalar(&scope, s, OPERATOR(accum), add_of_##Algebra(op), CONTAINER(A)));            \
    }
BY_OPERATOR(Monoid)
BY_OPERATOR(BinaryOp)

#define TO_VALUE(P, Kind, T, ctype)                                                                                    \
    GrB_Info P##_##Kind##_reduce_##T(ctype *value, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_##Kind A,                \
                                     GrB_Descriptor desc) {                                                            \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(NULL, reduce_to_value(&scope, P##_##T, value, OPERATOR(accum), monoid, CONTAINER(A)));           \
    }
#define BOTH_TO_VALUE(P, T, ctype) TO_VALUE(P, Vector, T, ctype) TO_VALUE(P, Matrix, T, ctype)
CLGB_WITH_COMPLEX(CLGB_VALUE_TYPES, BOTH_TO_VALUE)
