#include "runtime/progress.h"

#include "runtime/error.h"

static _Thread_local Listener listener;
static _Thread_local bool is_cancelled;

Listener progress_listener(void) { return listener; }

void clgb_Progress_listen(clgb_ProgressFunction function, void *state) { listener = (Listener){function, state}; }

void clgb_Progress_report(uint64_t done, uint64_t total) { progress_tell(listener, done, total); }

void clgb_Progress_cancel(void) { is_cancelled = true; }

GrB_Info clgb_Progress_step(uint64_t done, uint64_t total) {
    is_cancelled = false;
    progress_tell(listener, done, total);
    return is_cancelled ? FAIL(GrB_INVALID_VALUE, "the job was cancelled") : GrB_SUCCESS;
}
