/* The product of a dense matrix and a vector. The order of a row's terms changes. */
#pragma once

#include "storage/merge.h"

/* The sums that a group keeps side by side. A core takes several, so that it reads whole cache lines of each row. */
static inline uint64_t dense_slots(clgb_Context context) {
    enum { SERIAL_SLOTS = 64 };
    return is_serial(context) ? SERIAL_SLOTS : context->work_group;
}

/* t<mask> = A * x, or A' * x. Both have entries, and a sparse x costs only the lines that it reaches. */
GrB_Info dense_product(Scope *scope, Semiring semiring, Entries a, bool transposed, Entries x, const StoredMask *mask,
                       Entries *t);
