/* w(k) = u(index k), where u has an entry there. */
#pragma once

#include "primitives/index_list.h"

/* Rewrites the description of u. */
GrB_Info look_up_list(Scope *scope, Entries *u, const IndexList *list);
/* The indices are the integer values of a vector. One that is outside u gives GrB_INDEX_OUT_OF_BOUNDS. */
GrB_Info look_up_vector(Scope *scope, Entries *u, const Entries *indices);
