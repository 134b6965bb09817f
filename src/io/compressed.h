/* What the ways in and out for a program's sparse arrays share. */
#pragma once

#include "algebra/operator.h"
#include "storage/container.h"

GrB_Info check_format(GrB_Format format);
/* Sets the width of the entries' indices. */
GrB_Info take_index_type(GrB_Type index, Entries *e);

/* Fails unless kernels can trust a user's offsets and columns; as an unsigned number, a negative one is out of range.
 * They are in order if each row's columns rise. */
GrB_Info check_csr(Scope *scope, const Entries *csr, bool *in_order);
/* Checks a matrix in CSR or CSC, and makes entries of it. A line may be in any order; repeats need `dup`. */
GrB_Info accept_compressed(Scope *scope, Entries *e, bool by_col, const Operator *dup);

/* Into arrays that are known to suit the matrix. */
GrB_Info download_arrays(Scope *scope, Container *A, const clgb_Arrays *arrays);
