/* The same entries in another layout, index width or type. Each function rewrites the description it is given. */
#pragma once

#include "primitives/selection.h"
#include "storage/store.h"

/* LAYOUT_BITMAP asks for a dense layout, of a vector or a matrix, and gives the full one when that is known to hold. A
 * flagged vector may ask for it. */
GrB_Info convert_layout(Scope *scope, Entries *entries, Layout layout);
static inline bool has_layout(const Entries *e, Layout layout) {
    return layout == LAYOUT_BITMAP ? !is_listed(e) : e->layout == layout;
}
/* Lists a bitmap vector whose entries have been selected. */
GrB_Info list_present(Scope *scope, const Selection *present, Entries *entries);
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

/* A length that no row of a matrix exceeds: that of the longest, if it is below 2^32. */
GrB_Info bound_row_length(Scope *scope, Store *matrix, uint64_t *bound);

/* The indices 0, 1, 2 ... */
GrB_Info count_up(Scope *scope, bool wide, uint64_t count, Buffer **numbers);
/* A pattern, without values, that has every position of a matrix. */
GrB_Info every_position(Scope *scope, const Entries *like, Entries *pattern);
