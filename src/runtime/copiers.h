/* Threads that share long copies on the host. One core copies more slowly than the bus carries, and starting threads
 * takes longer than a copy of a few megabytes, so they wait between copies. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { MOST_COPIERS = 15, DOWNLOAD_COPIERS = 7 }; /* more slow a download */

/* Indices cross the bus in 32 bits where they fit, since the host copies them anyway. */
typedef enum { AS_THEY_ARE, NARROWED, WIDENED } Conversion;

/* What a long copy leaves in the host's caches: see host_caches.h. */
typedef enum { BOTH_CACHED, SOURCE_CACHED, NEITHER_CACHED } Caching;

typedef struct {
    char *to;
    const char *from;
    size_t length; /* in bytes, on the narrow side */
    Conversion conversion;
    Caching caching;
    bool is_upload;
} Copy;

typedef struct {
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t has_work, is_done;
    pthread_t threads[MOST_COPIERS];
    size_t thread_count;
    bool has_started, must_stop;
    Copy copy;
    size_t claimed, copied;
    bool fits;
} Copiers;

void copiers_init(Copiers *copiers);
void copiers_destroy(Copiers *copiers);
/* For one caller at a time. False if an index that it has narrowed is not below 2^31. */
bool copy_on_host(Copiers *copiers, Copy copy);
