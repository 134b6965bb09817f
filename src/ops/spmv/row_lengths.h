/* A product that only counts its terms, as for the degrees of a graph. With a full vector, it needs no entry. */
#pragma once

#include "algebra/operator.h"
#include "primitives/entries.h"

bool counts_terms(Semiring semiring);
/* For a CSR matrix. `t` comes with its type and size. */
GrB_Info row_lengths(Scope *scope, const Entries *a, Entries *t);
