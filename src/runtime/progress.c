#include "runtime/progress.h"

static _Thread_local Listener listener;

Listener progress_listener(void) { return listener; }

void clgb_Progress_listen(clgb_ProgressFunction function, void *state) { listener = (Listener){function, state}; }

void clgb_Progress_report(uint64_t done, uint64_t total) { progress_tell(listener, done, total); }
