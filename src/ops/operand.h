/* Checking and reading an operation's inputs. */
#pragma once

#include "algebra/operator.h"
#include "storage/container.h"

/* An operand's entries, or those of its transpose. A matrix is sparse. */
GrB_Info read_operand(Scope *scope, Container *operand, bool transposed, Store **store);
/* The same, but a matrix may be dense. If `lead` is not NULL, only the entries at its positions are wanted, and they
 * are looked up if the operand dwarfs it. */
GrB_Info read_operand_within(Scope *scope, Container *operand, bool transposed, const Store *lead, Store **store);

static inline GrB_Index rows_of(const Container *c, bool transposed) {
    return transposed ? c->shape.ncols : c->shape.nrows;
}
static inline GrB_Index cols_of(const Container *c, bool transposed) { return rows_of(c, !transposed); }

/* Fails with GrB_DIMENSION_MISMATCH unless the object, named `what`, has these dimensions once transposed. */
GrB_Info check_dimensions(const Container *object, bool transposed, const char *what, GrB_Index nrows, GrB_Index ncols);
/* Fails with GrB_DOMAIN_MISMATCH unless the object has an integer type. */
GrB_Info check_holds_indices(const Container *object, const char *what);
/* Fails with GrB_INVALID_INDEX unless the matrix has that row, or that column. */
GrB_Info check_line(const Container *matrix, bool is_row, GrB_Index line);
/* Checks an operator, and two inputs as its operands. It may replace the operator, as fit_operands does. */
GrB_Info check_operands(Scope *scope, const Operator **op, const Container *first, const Container *second);
