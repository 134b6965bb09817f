/* Where one short list bounds a call's result, that list is its frame. The operands and the mask become dense vectors
 * over its slots, whose steps fuse and need no count, and the result is flagged (storage/flagged.h). */
#pragma once

#include "ops/write.h"
#include "storage/flagged.h"

/* An object's entries at the slots of a frame: a dense vector, or an empty one. */
GrB_Info values_in_frame(Scope *scope, Container *object, const Entries *frame, Entries *values);

/* `values` is room for what the mask points to. */
GrB_Info mask_in_frame(Scope *scope, const Target *target, const Entries *frame, Entries *values, Mask *mask);
/* Takes the flags from those entries of a list that the mask shuts out. */
GrB_Info flag_admitted(Scope *scope, const Target *target, Entries *list);
