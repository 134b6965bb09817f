/* A bit for each slot of a matrix, or of its sliced COO form, set where a change meets the entry. A product leaves
 * those terms out, so a long row that has lost an entry need not be folded again. */
#pragma once

#include "ops/spmv/plan.h"
#include "ops/spmv/scoo.h"
#include "storage/delta.h"

typedef struct Holes Holes;

/* The changes that make a product's holes. Their rows are the positions of its result. */
typedef struct {
    Delta *delta;
    Pending latest; /* those that have yet to join it, in any order; often none */
    Holes *made;    /* a reference that the caller must release, once the product has made them */
} LeftOut;

/* Both give NULL if nothing is left out. The matrix is in CSR, with 32-bit indices. */
GrB_Info holes_in_rows(Scope *scope, LeftOut *left_out, const Entries *a, const SpmvPlan *plan, const Buffer **bits);
GrB_Info holes_in_rounds(Scope *scope, LeftOut *left_out, const Scoo *scoo, const Buffer **bits);

/* Caches them with the delta that has all those changes, so that the next product adds only its own. */
static inline GrB_Info keep_holes(const Scope *scope, Holes *holes, Delta *delta) {
    return holes ? caches_keep(scope, &delta->caches, CACHE_HOLES, holes) : GrB_SUCCESS;
}

/* For a kernel's HOLES_PARAMETERS. */
#define HOLES_ARGS(bits, identity) BUF(bits), U64((identity).words[0]), U64((identity).words[1])
