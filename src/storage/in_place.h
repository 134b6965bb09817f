/* Writes whose cost follows what they change, and not the object's size. Each is a call's last step: if it fails, the
 * object is as it was. */
#pragma once

#include "storage/container.h"
#include "storage/lines.h"
#include "storage/merge.h"

/* For a RULE_WRITE that keeps every old entry, and whose operator cannot fail halfway. `old` is the output's store,
 * which is dense, and which the scope holds once. Its arrays are copied first if anything else can see them. */
GrB_Info write_in_place(Scope *scope, Container *output, const Rule *rule, Store *old, Entries changes,
                        const StoredMask *mask);

/* Replaces a line of a matrix, which becomes dense if it is not. The scope must not hold the matrix's store. */
GrB_Info write_dense_line(Scope *scope, Container *matrix, Axis axis, GrB_Index line, Store *vector);

/* Removes the entries at the positions of `old`, and sets those of `new`. Both are sparse. If they are few, they join
 * the pending changes. */
GrB_Info replace_part(Scope *scope, Container *object, Entries old, Entries new);
