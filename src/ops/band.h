/* The selections that keep one stretch of each row, as a triangle does. They need no pass that tests every entry. */
#pragma once

#include "algebra/operator.h"
#include "primitives/entries.h"

bool selects_band(clgb_Context context, const Operator *op, const Entries *entries);
/* Rewrites the description. `scalar` holds the operator's. */
GrB_Info select_band(Scope *scope, const Operator *op, const Buffer *scalar, Entries *entries);
