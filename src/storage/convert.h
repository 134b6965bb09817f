/* The same entries in another layout, index width or type. Each function rewrites the description it is given. */
#pragma once

#include "storage/store.h"

/* LAYOUT_BITMAP asks for a dense layout, of a vector or a matrix, and gives the full one when that is known to hold. */
GrB_Info convert_layout(Scope *scope, Entries *entries, Layout layout);
/* COO for a matrix and SPARSE for a vector, with 64-bit indices if they have them or `wide` asks for them. */
GrB_Info convert_to_list(Scope *scope, Entries *entries, bool wide);
/* A layout in which a kernel's row_at is quick: the same, but CSR stays if its rows are few. */
GrB_Info convert_for_row_at(Scope *scope, Entries *entries);
/* A matrix as one long vector, row after row; and back to the shape of `like`. Neither changes a vector, and both are
 * free for a dense matrix. */
GrB_Info flatten(Scope *scope, Entries *entries);
GrB_Info unflatten(Scope *scope, Entries *entries, const Entries *like);
/* Gives a CSR matrix offsets that would serve for more rows. */
GrB_Info pad_offsets(Scope *scope, Entries *entries, GrB_Index padded_rows);
/* Gives all of them 64-bit indices if any has them, or if `largest` needs them. A NULL ends the list. */
GrB_Info convert_to_one_width(Scope *scope, Entries *const *all, uint64_t largest);
/* Gives each entry a value of its own. */
GrB_Info spell_out_values(Scope *scope, Entries *entries);
GrB_Info copy_array(Scope *scope, Entries *entries, Array array);
GrB_Info convert_width(Scope *scope, Entries *entries, bool wide);
GrB_Info convert_type(Scope *scope, Entries *entries, GrB_Type type);
/* Counts a bitmap, if that has not been done. */
GrB_Info count_entries(Scope *scope, Entries *entries);
/* The same, and lists the entries if the format wants that for so few. */
GrB_Info count_for_format(Scope *scope, Entries *entries, clgb_Format format);

/* A length that no row of a matrix exceeds: that of the longest, if it is below 2^32. */
GrB_Info bound_row_length(Scope *scope, Store *matrix, uint64_t *bound);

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

/* Replaces the store of a dense matrix by a sparse one, which is cached, and leaves any other. */
GrB_Info store_sparse_view(Scope *scope, Store **store);
/* Replaces a store by one with its entries in a layout, as convert_layout gives them. The conversion is cached. */
GrB_Info store_in_layout(Scope *scope, Store **store, Layout layout);
/* The same, for the entries alone. */
GrB_Info store_view(Scope *scope, Store *store, Layout layout, Entries *view);
/* The same, dense. An empty vector has no dense form worth making, and kernels take it as it is. */
GrB_Info store_dense_view(Scope *scope, Store *vector, Entries *view);

/* The indices 0, 1, 2 ... */
GrB_Info count_up(Scope *scope, bool wide, uint64_t count, Buffer **numbers);
/* A pattern, without values, that has every position of a matrix. */
GrB_Info every_position(Scope *scope, const Entries *like, Entries *pattern);
