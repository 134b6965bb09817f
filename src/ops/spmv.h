#pragma once

#include "storage/merge.h"

/* result<mask> = matrix * x over a semiring. With `flipped`, the multiplication takes x's value first.
 * Both operands must have entries. */
GrB_Info spmv(Scope *scope, GrB_Semiring semiring, bool flipped, Store *matrix, Store *x, const StoredMask *mask,
              Entries *result);
