/* Whole-array steps. Each result is held by the scope. */
#pragma once

#include "primitives/selection.h"

/* result[i] = items[positions[i]], or items[0] if there are no positions */
GrB_Info array_gather(Scope *scope, bool wide, const Buffer *items, size_t item_size, const Buffer *positions,
                      uint64_t count, Buffer **result);
/* result[positions[i]] = items[i], and present[positions[i]] = 1, unless there are flags and flags[i] is 0; the other
 * items of the result, `length` in all, are undefined. */
GrB_Info array_scatter(Scope *scope, bool wide, const Buffer *items, size_t item_size, const Buffer *positions,
                       const Buffer *flags, uint64_t count, uint64_t length, Buffer **result, const Buffer *present);
/* Replaces the array, unless it is NULL, by its selected items. If `indices` is given, the same launch does so for that
 * array, where NULL stands for the slots' numbers. */
GrB_Info array_compact(Scope *scope, const Selection *selection, size_t item_size, Buffer **items, Buffer **indices);
/* Gives a list new arrays for its layout and count. An iso list that has its value keeps that. */
GrB_Info list_arrays_new(Scope *scope, Entries *list);
/* Replaces the array by its cast, unless the types are the same. */
GrB_Info array_cast(Scope *scope, GrB_Type to, GrB_Type from, uint64_t count, Buffer **items);
