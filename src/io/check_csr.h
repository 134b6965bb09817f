#pragma once

#include "primitives/entries.h"

/* Fails unless kernels can trust a user's offsets and columns; as an unsigned number, a negative one is out of range.
 * They are in order if each row's columns rise. */
GrB_Info check_csr(Scope *scope, const Entries *csr, bool *in_order);
