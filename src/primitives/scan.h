#pragma once

#include "primitives/entries.h"

/* Replaces `count` indices by their exclusive prefix sums, and stores the total after them, where there must be
 * room for it. The total also goes to `answer`, which may be a status, or NULL. */
GrB_Info scan(Scope *scope, bool wide, Buffer *numbers, uint64_t count, Buffer *answer);
/* The same, for a caller that waits for the total. */
GrB_Info scan_and_read(Scope *scope, bool wide, Buffer *numbers, uint64_t count, uint64_t *total);
