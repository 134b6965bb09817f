/* The products x * A that visit less than the whole matrix (Beamer; Yang, Buluc and Owens). */
#pragma once

#include "ops/write.h"
#include "primitives/expand.h"

/* The rows of `a` that x lists, as slots for their terms. */
typedef struct {
    Entries a, x;
    uint64_t slots;
    uint64_t stride; /* each row has this many slots; or 0, and `spans` has one for each term */
    Spans spans;
    bool may_chain; /* its terms, as below */
} Frontier;

/* With a `stride`, which no row of the CSR matrix exceeds, the terms are not counted, which spares a wait; and x may
 * then be a flagged vector. */
GrB_Info frontier_open(Scope *scope, const Entries *a, const Entries *x, uint64_t stride, Frontier *frontier);

/* Lists the terms, sorts them by column and folds them. If x is a matrix, `t` is the product flattened, whose size must
 * fit the indices. Its count may be late. */
GrB_Info spmspv(Scope *scope, Semiring semiring, const Frontier *frontier, const StoredMask *stored_mask, Entries *t);
/* The same for an operator on the host, and a frontier with no stride. */
GrB_Info push_on_host(Scope *scope, Semiring semiring, const Frontier *frontier, const StoredMask *mask, Entries *t);

/* Whether a push with a stride could do without the sort. It counts as one of those that `pattern`, the matrix's,
 * waits out after a position has had too many terms. */
bool may_chain_terms(const Tuning *tuning, Semiring semiring, Pattern *pattern, uint64_t outputs);
/* Whether rows may be padded to the longest. Padding costs a chained push little. */
static inline bool suits_stride(const Tuning *tuning, uint64_t longest, uint64_t mean, bool may_chain) {
    return longest <= larger(tuning->longest_padded_row, may_chain ? tuning->chained_padding * mean : 0);
}
/* By chains or else by spmspv, for operators on the device. `t` comes with its shape and no entries, and may get a late
 * count. */
GrB_Info push(Scope *scope, Semiring semiring, Pattern *pattern, const Frontier *frontier, const StoredMask *mask,
              Entries *t);

typedef struct {
    Semiring semiring;
    Store *x;
    uint64_t x_count; /* known if there is a `forward` */
    StoredMask mask;
    Store *forward;  /* has a row for each position of x; NULL if the step does not push */
    Store *backward; /* its transpose; NULL if the step does not pull */
    uint64_t budget; /* the most terms that are worth pushing */
} Search;

/* Whether an entry's first term decides it, so that a pull can stop there. */
bool first_term_decides(Semiring semiring, const Entries *a, const Entries *x);
/* Whether that term is the same for every entry. */
bool gives_one_value(Semiring semiring, const Entries *a, const Entries *x);
/* For such products of CSR matrices with 32-bit indices. Given both matrices, the device chooses the direction. The
 * result is dense. */
GrB_Info direction_optimising_step(Scope *scope, const Search *step, Entries *t);
