/* Threads that share long copies on the host. One core copies more slowly than the bus carries, and starting threads
 * takes longer than a copy of a few megabytes, so they wait between copies. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { MOST_COPIERS = 7 };

typedef struct {
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t has_work, is_done;
    pthread_t threads[MOST_COPIERS];
    size_t thread_count;
    bool has_started, must_stop;
    char *to;
    const char *from;
    size_t length, claimed, copied;
} Copiers;

void copiers_init(Copiers *copiers);
void copiers_destroy(Copiers *copiers);
/* As memcpy, for one caller at a time. */
void copy_on_host(Copiers *copiers, void *to, const void *from, size_t length);
