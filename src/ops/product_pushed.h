/* A product that visits only the matrix's entries that the vector reaches (Beamer; Yang, Buluc and Owens). */
#pragma once

#include "ops/write.h"

/* target = x * A, or x * A' if `transposed`; ring.flipped still says which value the multiplication takes first. If
 * visiting every entry is cheaper, or is asked for, it leaves the target alone and clears `pushed`. */
GrB_Info push_if_cheaper(Scope *scope, const Target *target, Ring ring, Store *matrix, bool transposed, Store *x,
                         bool *pushed);
