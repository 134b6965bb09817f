/* A part of a sparse matrix that is known to be short, so that it needs no count. */
#pragma once

#include "storage/part.h"

/* As part_extract, with no positions, but the result is flagged or has a late count. With `as_vector`, one of the lists
 * has one index, and the result lies along the other. `is_done` comes back false where the part may be long. */
GrB_Info part_if_short(Scope *scope, Container *matrix, const LookUp *wanted, bool as_vector, Entries *part,
                       bool *is_done);
