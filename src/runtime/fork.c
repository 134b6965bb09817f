#include "runtime/fork.h"

#include <pthread.h>

bool is_forked;

static void note_fork(void) { is_forked = true; }

static void watch_for_forks(void) { pthread_atfork(NULL, NULL, note_fork); }

GrB_Info enter_opencl(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    return check_not_forked();
}
