/* Products that visit less than the whole matrix (Beamer; Yang, Buluc and Owens). A push visits only the rows that x
 * lists. A search is for semirings in which an entry's first term decides it, so that a pull can stop there. */
#pragma once

#include "ops/write.h"

/* target = x * A, or x * A' if `transposed`; ring.flipped still says which value the multiplication takes first. If
 * visiting every entry is cheaper, or is asked for, it leaves the target alone and clears `done`. */
GrB_Info multiply_frontier(Scope *scope, const Target *target, Ring ring, Store *matrix, bool transposed, Store *x,
                           bool *done);

typedef struct {
    Ring ring;
    Store *x;
    uint64_t x_count; /* known if there is a `forward` */
    StoredMask mask;
    Store *forward;  /* has a row for each position of x; NULL if the product does not push */
    Store *backward; /* its transpose; NULL if the product does not pull */
    uint64_t budget; /* the most terms that are worth pushing */
} Step;

/* Lists, sorts and folds the terms, unless they are over the budget. With a `stride`, which no row of the CSR matrix
 * exceeds, they are not counted first: each row is padded to that length. */
GrB_Info push_by_sorting(Scope *scope, const Step *step, uint64_t stride, Entries *t, bool *done);

/* Whether the operators and the operands allow a search. */
bool first_term_decides(Ring ring, const Entries *a, const Entries *x);
/* For CSR matrices with 32-bit indices. Given both of them, the device chooses the direction. The result is dense. */
GrB_Info search(Scope *scope, const Step *step, Entries *t);
