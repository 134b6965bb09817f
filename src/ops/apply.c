/* apply and select: an operator on each entry, with a scalar for its other operand. */
#include "ops/band.h"
#include "ops/frame.h"
#include "primitives/map.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/format.h"
#include "storage/scalar.h"
#include "storage/view.h"

typedef enum { APPLY_UNARY, APPLY_SCALAR_FIRST, APPLY_SCALAR_SECOND, SELECT } Form;

typedef struct {
    Form form;
    const Operator *op;
    ScalarArgument scalar;
} Request;

static bool is_framed(const Scope *scope, const Operator *op, const Entries *e) {
    return is_listed(e) && suits_flags(scope->context, e->count) && !is_guarded(op);
}

/* Gives an array of `type` that runs along the entries, or one value if `*once` comes back true. */
static GrB_Info evaluate(Scope *scope, const Request *request, MapOperand scalar, Entries *e, GrB_Type type, bool *once,
                         Buffer **result) {
    const Operator *op = request->op;
    const bool scalar_first = request->form == APPLY_SCALAR_FIRST;
    MapOperand entry = {e->type, e->values, .iso = e->iso};
    /* One verdict for all would have to be read. */
    const bool flags_each = request->form == SELECT && is_framed(scope, op, e);
    *once = !op->positional && !flags_each && (e->iso || (scalar_first ? op->ytype : op->xtype) == &type_IGNORED);
    if (op->positional && !is_dense(e)) {
        Entries listed = *e;
        TRY(convert_to_list(scope, &listed, false));
        scalar.rows = entry.rows = is_vector(e) ? listed.cols : listed.rows;
        scalar.cols = entry.cols = is_vector(e) ? NULL : listed.cols;
    }
    const Mapping mapping = {op,
                             *once ? 1 : slot_count(e),
                             e->wide,
                             *once ? NULL : e->present,
                             scalar_first ? scalar : entry,
                             scalar_first ? entry : scalar};
    return map_values(scope, &mapping, type, result);
}

static GrB_Info apply_to(Scope *scope, const Request *request, MapOperand scalar, GrB_Type type, Entries *e) {
    bool once;
    Buffer *values;
    TRY(evaluate(scope, request, scalar, e, type, &once, &values));
    e->type = type;
    e->iso = once;
    e->values = values;
    return GrB_SUCCESS;
}

static GrB_Info select_from(Scope *scope, const Request *request, MapOperand scalar, Entries *e) {
    bool once;
    bool keeps_all = true;
    Buffer *flags;
    if (selects_band(scope->context, request->op, e)) return select_band(scope, request->op, scalar.values, e);
    TRY(evaluate(scope, request, scalar, e, &type_BOOL, &once, &flags));
    if (once) TRY(buffer_read(flags, 0, &keeps_all, 1));
    if (!once) set_presence(e, flags);
    if (!keeps_all) *e = no_entries(e, e->type);
    return GrB_SUCCESS;
}

/* The entries that the operator is to see, which may be flagged. `masked` says that the mask admits them all. */
static GrB_Info read_input(Scope *scope, const Target *target, const Operator *op, Container *A, bool transposed,
                           Entries *e, bool *masked) {
    Store *lead;
    Store *input;
    StoredMask mask = {0};
    *masked = false;
    if (!transposed && !is_guarded(op) && container_is_flagged(A)) {
        Snapshot now;
        TRY(container_read_flagged(scope, A, &now, e));
        if (is_flagged(e)) return GrB_SUCCESS; /* unless another thread has just compacted it */
    }
    TRY(target_lead(scope, target, container_size(A), &lead));
    TRY(read_operand_within(scope, A, transposed, lead, &input));
    if (op->positional) TRY(store_sparse_view(scope, &input));
    *e = input->entries;
    if (is_guarded(op) || !is_listed(e)) TRY(target_mask_within(scope, target, is_listed(e) ? input : NULL, &mask));
    *masked = is_guarded(op) || mask_lists_result(&mask);
    if (*masked) TRY(keep_admitted(scope, e, &mask));
    return is_guarded(op) && e->iso ? count_entries(scope, e) : GrB_SUCCESS;
}

/* C<mask> = accum(C, op(A)), or accum(C, the entries of A for which op is true) */
static GrB_Info apply(Scope *scope, Target target, Request request, Container *A) {
    const Operator *op = request.op;
    REQUIRE(op, "the operator");
    TRY(container_use(scope, A, "the input"));
    const bool scalar_first = request.form == APPLY_SCALAR_FIRST;
    const GrB_Type bound = request.scalar.scalar ? request.scalar.scalar->type : NULL;
    TRY(fit_operands(scope, &request.op, scalar_first ? bound : A->shape.type, scalar_first ? A->shape.type : bound));
    op = request.op;
    const bool transposed =
        !is_vector(&A->shape) && (scalar_first ? target.options.transpose_second : target.options.transpose_first);
    const GrB_Type result_type = request.form == SELECT ? A->shape.type : op->ztype;
    MapOperand scalar = {scalar_first ? op->xtype : op->ytype, .iso = true};
    TRY(check_cast(scalar_first ? op->ytype : op->xtype, A->shape.type, "the input"));
    if (request.form == SELECT) TRY(check_cast(&type_BOOL, op->ztype, "the operator's result"));
    TRY(target_check(scope, &target, result_type, rows_of(A, transposed), cols_of(A, transposed)));
    if (request.form != APPLY_UNARY)
        TRY(scalar_operand(scope, request.scalar, scalar.type, "the scalar", &scalar.values));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Entries e;
    bool masked;
    TRY(read_input(scope, &target, op, A, transposed, &e, &masked));
    if (e.count == 0)
        e = no_entries(&e, result_type);
    else if (request.form == SELECT)
        TRY(select_from(scope, &request, scalar, &e));
    else
        TRY(apply_to(scope, &request, scalar, target.accum ? result_type : target.output->shape.type, &e));
    const bool has_flags = is_flagged(&e) || (target.mask && container_is_flagged(target.mask));
    if (masked || !has_flags || !is_framed(scope, op, &e)) return target_write(scope, &target, &e, masked);
    TRY(flag_admitted(scope, &target, &e));
    return target_write(scope, &target, &e, true);
}

#define FORWARD(form, ...)                                                                                             \
    RETURN_SCOPED(                                                                                                     \
        C, apply(&scope, TARGET(C, mask, accum, desc), (Request){form, OPERATOR(op), {__VA_ARGS__}}, CONTAINER(A)))

#define WITH_SCALAR(P, Kind, T, argument, ...)                                                                         \
    GrB_Info P##_##Kind##_apply_BinaryOp1st_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op,    \
                                                argument s, GrB_##Kind A, GrB_Descriptor desc) {                       \
        FORWARD(APPLY_SCALAR_FIRST, __VA_ARGS__);                                                                      \
    }                                                                                                                  \
    GrB_Info P##_##Kind##_apply_BinaryOp2nd_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op,    \
                                                GrB_##Kind A, argument s, GrB_Descriptor desc) {                       \
        FORWARD(APPLY_SCALAR_SECOND, __VA_ARGS__);                                                                     \
    }                                                                                                                  \
    GrB_Info P##_##Kind##_apply_IndexOp_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,    \
                                            GrB_##Kind A, argument s, GrB_Descriptor desc) {                           \
        FORWARD(APPLY_SCALAR_SECOND, __VA_ARGS__);                                                                     \
    }                                                                                                                  \
    GrB_Info P##_##Kind##_select_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,           \
                                     GrB_##Kind A, argument s, GrB_Descriptor desc) {                                  \
        FORWARD(SELECT, __VA_ARGS__);                                                                                  \
    }

#define WITH_VALUE(P, T, argument, ADDRESS)                                                                            \
    WITH_SCALAR(P, Vector, T, argument, NULL, P##_##T, ADDRESS s)                                                      \
    WITH_SCALAR(P, Matrix, T, argument, NULL, P##_##T, ADDRESS s)
FOR_VALUE_ARGUMENTS(WITH_VALUE)
WITH_SCALAR(GrB, Vector, Scalar, GrB_Scalar, .scalar = s)
WITH_SCALAR(GrB, Matrix, Scalar, GrB_Scalar, .scalar = s)

GrB_Info GrB_Vector_apply(GrB_Vector C, GrB_Vector mask, GrB_BinaryOp accum, GrB_UnaryOp op, GrB_Vector A,
                          GrB_Descriptor desc) {
    FORWARD(APPLY_UNARY, .scalar = NULL);
}

GrB_Info GrB_Matrix_apply(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_UnaryOp op, GrB_Matrix A,
                          GrB_Descriptor desc) {
    FORWARD(APPLY_UNARY, .scalar = NULL);
}
