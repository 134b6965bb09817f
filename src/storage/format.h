/* Which layout an object keeps its entries in, by its format and their density. */
#pragma once

#include "storage/store.h"

/* Whether a matrix of this shape is worth keeping dense with `count` entries, if that takes more than one in so many.
 */
bool suits_dense(const Entries *matrix, uint64_t count, uint64_t one_in);
/* As convert_layout takes it. */
Layout layout_for(const Entries *entries, clgb_Format format);
/* The sparse layout for a matrix that nobody has pinned. */
Layout matrix_layout_for(GrB_Index nrows, GrB_Index count);
/* Brings entries into the form in which an object keeps them: its format, and the narrowest indices. */
GrB_Info conform(Scope *scope, Entries *entries, clgb_Format format);
/* The same, but sparse however many there are. */
GrB_Info conform_sparse(Scope *scope, Entries *entries);

/* Counts a bitmap, if that has not been done. */
GrB_Info count_entries(Scope *scope, Entries *entries);
/* The same, and lists the entries if the format wants that for so few. */
GrB_Info count_for_format(Scope *scope, Entries *entries, clgb_Format format);
