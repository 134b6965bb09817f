#include "runtime/copiers.h"

#include "runtime/program.h"
#include "runtime/system.h"

#include <signal.h>
#include <string.h>

enum { PIECE_BYTES = 256 << 10, SHORTEST_SHARED = 1 << 20 };

void copiers_init(Copiers *copiers) {
    *copiers = (Copiers){0};
    pthread_mutex_init(&copiers->lock, NULL);
    pthread_cond_init(&copiers->has_work, NULL);
    pthread_cond_init(&copiers->is_done, NULL);
}

void copiers_destroy(Copiers *copiers) {
    pthread_mutex_lock(&copiers->lock);
    copiers->must_stop = true;
    pthread_cond_broadcast(&copiers->has_work);
    pthread_mutex_unlock(&copiers->lock);
    while (copiers->thread_count > 0) pthread_join(copiers->threads[--copiers->thread_count], NULL);
    pthread_cond_destroy(&copiers->is_done);
    pthread_cond_destroy(&copiers->has_work);
    pthread_mutex_destroy(&copiers->lock);
}

/* The caller holds the lock. */
static void copy_pieces(Copiers *copiers) {
    while (copiers->claimed < copiers->length) {
        const size_t first = copiers->claimed;
        const size_t length = smaller(copiers->length - first, PIECE_BYTES);
        copiers->claimed += length;
        pthread_mutex_unlock(&copiers->lock);
        memcpy(copiers->to + first, copiers->from + first, length);
        pthread_mutex_lock(&copiers->lock);
        if ((copiers->copied += length) == copiers->length) pthread_cond_signal(&copiers->is_done);
    }
}

static void *help(void *argument) {
    Copiers *copiers = argument;
    pthread_mutex_lock(&copiers->lock);
    for (copy_pieces(copiers); !copiers->must_stop; copy_pieces(copiers))
        pthread_cond_wait(&copiers->has_work, &copiers->lock);
    pthread_mutex_unlock(&copiers->lock);
    return NULL;
}

/* The program's signals are for its own threads. */
static void start(Copiers *copiers) {
    const size_t wanted = smaller(system_threads() - 1, MOST_COPIERS);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (copiers->thread_count < wanted &&
           pthread_create(&copiers->threads[copiers->thread_count], NULL, help, copiers) == 0)
        copiers->thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    copiers->has_started = true;
}

void copy_on_host(Copiers *copiers, void *to, const void *from, size_t length) {
    if (length < SHORTEST_SHARED) {
        memcpy(to, from, length);
        return;
    }
    pthread_mutex_lock(&copiers->lock);
    if (!copiers->has_started) start(copiers);
    copiers->to = to;
    copiers->from = from;
    copiers->length = length;
    copiers->claimed = copiers->copied = 0;
    pthread_cond_broadcast(&copiers->has_work);
    copy_pieces(copiers);
    while (copiers->copied < length) pthread_cond_wait(&copiers->is_done, &copiers->lock);
    pthread_mutex_unlock(&copiers->lock);
}
