/* Some drivers compile a kernel wrongly and say nothing, so one that the tests have not run on must first get a few
 * known results right. */
#pragma once

#include "runtime/context.h"

/* Fails with GrB_PANIC, naming the device, unless the context is known to be right. The verdict is kept on disk. */
GrB_Info verify_context(Scope *scope, clgb_Context context);

typedef void CheckReport(const char *operation, const char *problem);

/* Runs in the thread's context, and sets `wrong` to the first operation that was, or NULL. A short check stops there.
 * It is in io/self_check.c, since it needs the whole library. */
GrB_Info run_self_check(bool thorough, CheckReport *report, const char **wrong);
