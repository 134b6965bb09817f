#include "ops/operand.h"

#include "storage/part.h"
#include "storage/transpose.h"

GrB_Info check_dimensions(const Container *object, bool transposed, const char *what, GrB_Index nrows,
                          GrB_Index ncols) {
    const GrB_Index rows = rows_of(object, transposed);
    const GrB_Index cols = cols_of(object, transposed);
    if (rows == nrows && cols == ncols) return GrB_SUCCESS;
    if (is_vector(&object->shape))
        return FAIL(GrB_DIMENSION_MISMATCH, "%s has size %" PRIu64 ", and must have size %" PRIu64, what, cols, ncols);
    return FAIL(GrB_DIMENSION_MISMATCH, "%s is %" PRIu64 " x %" PRIu64 "%s, and must be %" PRIu64 " x %" PRIu64, what,
                rows, cols, transposed ? " once transposed" : "", nrows, ncols);
}

GrB_Info check_line(const Container *matrix, bool is_row, GrB_Index line) {
    if (line < cols_of(matrix, is_row)) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_INDEX, "there is no %s %" PRIu64 " in a %" PRIu64 " x %" PRIu64 " matrix",
                is_row ? "row" : "column", line, matrix->shape.nrows, matrix->shape.ncols);
}

GrB_Info check_holds_indices(const Container *object, const char *what) {
    const GrB_Type type = object->shape.type;
    if (is_integer(type)) return GrB_SUCCESS;
    return FAIL(GrB_DOMAIN_MISMATCH, "%s has type %s, and must have an integer type", what, type->name);
}

GrB_Info read_operand(Scope *scope, Container *operand, bool transposed, Store **store) {
    TRY(container_read(scope, operand, store));
    return transposed ? store_transpose(scope, store) : GrB_SUCCESS;
}

GrB_Info read_operand_within(Scope *scope, Container *operand, bool transposed, const Store *lead, Store **store) {
    if (lead && dwarfs(scope->context, container_size(operand), lead->entries.count))
        return part_at(scope, operand, transposed, &lead->entries, store);
    TRY(container_read_stored(scope, operand, store));
    return transposed ? store_transpose(scope, store) : GrB_SUCCESS;
}

GrB_Info check_operands(Scope *scope, const Operator **op, const Container *first, const Container *second) {
    REQUIRE(*op, "the operator");
    TRY(container_use(scope, first, "the first input"));
    TRY(container_use(scope, second, "the second input"));
    TRY(fit_operands(scope, op, first->shape.type, second->shape.type));
    TRY(check_cast((*op)->xtype, first->shape.type, "the first input"));
    return check_cast((*op)->ytype, second->shape.type, "the second input");
}
