/* Buffers that come from the program's own OpenCL code, or go to it. */
#pragma once

#include "runtime/buffer.h"

struct _cl_mem; /* NOLINT(bugprone-reserved-identifier): OpenCL's own name */
typedef struct _cl_mem *ForeignMemory;

/* Checks that the program's memory, named `what` in messages, can serve as `count` items in the scope's context. The
 * result is held by the scope, and must never be written. */
GrB_Info buffer_borrow(Scope *scope, ForeignMemory memory, uint64_t count, size_t item_size, const char *what,
                       Buffer **buffer);
/* False for NULL. */
bool is_borrowed(const Buffer *buffer);

/* Gives the program a buffer that has been forced, and that nothing will use again. NULL gives NULL. It cannot fail. */
ForeignMemory buffer_hand_over(Buffer *buffer);
