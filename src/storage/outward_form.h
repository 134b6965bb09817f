#pragma once

#include "storage/container.h"

/* Whether the object is handed out with one value for all entries: it came so, or else they all have the same bits. */
GrB_Info container_is_iso(Scope *scope, Container *container, bool *is_iso);
/* The format in which it is handed out if none is named: GxB_SPARSITY_STATUS. */
GrB_Info container_hinted_format(Scope *scope, Container *container, int32_t *format);
