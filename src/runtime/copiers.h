/* Threads that share long copies on the host. One core copies more slowly than the bus carries, and starting threads
 * takes longer than a copy of a few megabytes, so they wait between copies. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MOST_COPIERS = 15 };

/* Indices cross the bus in 32 bits where they fit, since the host copies them anyway. The last copies nothing: indices
 * fit it if they are 0, 1, 2 and so on. */
typedef enum { AS_THEY_ARE, NARROWED, WIDENED, COUNTED_UP } Conversion;

typedef struct {
    char *to;
    const char *from;
    size_t length; /* in bytes, on the narrow side */
    Conversion conversion;
    bool passes_caches, evicts_source; /* host_caches.h; only a long copy heeds them */
    size_t threads;                    /* the most that may work on it at once */
} Copy;

typedef struct {
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t has_work, is_done;
    pthread_t threads[MOST_COPIERS];
    size_t thread_count;
    bool lingers, has_started, must_stop;
    Copy copy;
    size_t claimed, working;
    atomic_size_t copies, copied; /* these two are watched without the lock */
    bool fits;
} Copiers;

/* Runs the work on each of the program's own threads, and waits; or gives false. Threads that spin between the
 * program's loops would keep the copiers from the cores. It is mostly NULL. */
typedef bool ThreadLender(void (*work)(void *argument), void *argument);
extern ThreadLender *program_threads;

/* With `lingers`, a thread that has nothing to do stays awake for a moment. The device must not need the cores. */
void copiers_init(Copiers *copiers, bool lingers);
void copiers_destroy(Copiers *copiers);
/* For one caller at a time. False if an index does not fit; a narrowed one must be below 2^31. */
bool copy_on_host(Copiers *copiers, Copy copy);
