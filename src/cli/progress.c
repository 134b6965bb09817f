/* A thread of its own draws the bar, so that it moves even while one long kernel runs. */
#include "cli.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, TICK_NANOSECONDS = 125000000, QUIET_TICKS = 2 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    pthread_t thread;
    bool running;
    const char *label;
    double started;
    uint64_t done, total;
} step = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void hear(void *state, uint64_t done, uint64_t total) {
    (void)state;
    pthread_mutex_lock(&step.lock);
    step.done = done;
    step.total = total;
    pthread_mutex_unlock(&step.lock);
}

/* With no total, one mark travels along the bar. */
static void draw(unsigned tick) {
    const double share = step.done < step.total ? (double)step.done / (double)step.total : 1;
    char bar[BAR_WIDTH + 1] = {0};
    char percent[8] = "";
    for (unsigned i = 0; i < BAR_WIDTH; i++)
        bar[i] = (step.total ? i + 1 <= share * BAR_WIDTH : i == tick % BAR_WIDTH) ? '#' : '.';
    if (step.total) snprintf(percent, sizeof percent, " %3d%%", (int)(100 * share));
    fprintf(stderr, "\r%s [%s]%s %.1f s\033[K", step.label, bar, percent, seconds_now() - step.started);
}

static void *animate(void *unused) {
    unsigned tick = 0;
    pthread_mutex_lock(&step.lock);
    for (; step.running; tick++) {
        if (tick >= QUIET_TICKS) draw(tick);
        struct timespec next;
        clock_gettime(CLOCK_REALTIME, &next);
        next.tv_nsec += TICK_NANOSECONDS;
        next.tv_sec += next.tv_nsec / 1000000000;
        next.tv_nsec %= 1000000000;
        pthread_cond_timedwait(&step.stopped, &step.lock, &next);
    }
    pthread_mutex_unlock(&step.lock);
    if (tick > QUIET_TICKS) fputs("\r\033[K", stderr);
    return unused;
}

void step_begin(const char *label) {
    const char *terminal = getenv("TERM");
    step.label = label;
    step.started = seconds_now();
    step.done = step.total = 0;
    if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0)) return;
    clgb_Progress_listen(hear, NULL);
    step.running = true;
    if (pthread_create(&step.thread, NULL, animate, NULL) != 0) step.running = false;
}

void remove_bar(void) {
    if (!step.running) return;
    pthread_mutex_lock(&step.lock);
    step.running = false;
    pthread_cond_signal(&step.stopped);
    pthread_mutex_unlock(&step.lock);
    pthread_join(step.thread, NULL);
}

void step_end(const char *format, ...) {
    va_list arguments;
    remove_bar();
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, " in %.1f ms\n", 1e3 * (seconds_now() - step.started));
}
