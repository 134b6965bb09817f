#pragma once

#include "primitives/entries.h"
#include "primitives/findings.h"

/* Looks at the indices of a COO or SPARSE description, which may be in any order, or out of bounds. */
GrB_Info inspect_tuples(Scope *scope, const Entries *tuples, uint32_t *findings);
